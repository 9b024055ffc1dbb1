"""The puzzles of some files, on the disk as a line for each, so that none need be held."""

import hashlib
import itertools
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from fewest import _native
from fewest._options import encode

_BLOCK = 1 << 20


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            digest.update(block)
    return digest.hexdigest()


class Spool(ExitStack):
    """It lies beside the output, since the usual place for such files may be memory."""

    def __init__(self, output: Path) -> None:
        super().__init__()
        self._output = output
        folder = tempfile.TemporaryDirectory(".unfinished", "fewest-", output.parent)
        self._folder = Path(self.enter_context(folder))
        self._lines = self._folder / "puzzles"
        self._lines.touch()
        self.count = 0
        # Each file's name and hash.
        self.inputs: list[list[str]] = []

    def add(self, path: Path, options: Mapping[str, Any]) -> None:
        if self._output.exists() and path.samefile(self._output):
            raise ValueError(f"{path} is both an input and the output")
        name = path.name
        if not path.is_file():
            # A pipe can be read only once.
            with path.open("rb") as pipe, (self._folder / "copy").open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
            path = self._folder / "copy"
        self.inputs.append([name, _digest(path)])
        asked = encode({**options, "file_name": name})
        self.count += _native.pack(path, options.get("encoding"), asked, self._lines)

    def texts(self, spans: Iterable[tuple[int, int]]) -> Iterator[str]:
        """The spans must follow each other from the start."""
        lines = self.enter_context(self._lines.open("rb"))
        return (b"".join(itertools.islice(lines, end - start)).decode() for start, end in spans)
