"""The census, generation and batch solving on a Dask cluster.

Each job writes the file that the `fewest` command would. Its shards are kept in a folder beside
that file, named OUTPUT.shards, so running a job again does only what is missing. Only the process
that calls needs the files; the workers need this package.

`client` is a `distributed.Client`, a scheduler's address, or the count of local workers to start.
By default there is one for each core. As always with Dask's processes, a script must keep its
calls under `if __name__ == "__main__":`.
"""

from importlib.util import find_spec as _find_spec

if not (_find_spec("distributed") and _find_spec("tqdm")):
    raise ImportError("fewest.distributed needs the dask extra: pip install 'fewest[dask]'")

from fewest.distributed._jobs import census, generate, solve

__all__ = ["census", "generate", "solve"]
