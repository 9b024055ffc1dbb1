"""The `fewest-dask` script, which is installed with or without the extra that it needs."""

import sys


def main() -> int:
    try:
        from fewest.distributed._command import run
    except ImportError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return run()
