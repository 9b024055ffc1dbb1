"""The puzzles of some files, on the disk as a line for each, so that none need be held."""

import hashlib
import itertools
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from fewest import _native
from fewest._options import encode

_BLOCK = 1 << 20


class Spool(ExitStack):
    """Its file has no name, so a kill leaves nothing. It lies in the output's folder, since the
    usual place for temporary files may be memory."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._lines = self.enter_context(tempfile.TemporaryFile(dir=folder))  # noqa: SIM115
        self.count = 0
        # Each file's name and hash.
        self.inputs: list[list[str]] = []

    def add(self, path: Path, options: Mapping[str, Any]) -> None:
        """Reads the file only once, since it may be a pipe."""
        digest, asked = hashlib.sha256(), encode({**options, "file_name": path.name})
        with path.open("rb") as file:

            def read(size: int) -> bytes:
                block = file.read(size)
                digest.update(block)
                return block

            self.count += _native.pack(read, self._lines.write, options.get("encoding"), asked)
            # A reader stops early at a fault that it cannot get past.
            while path.is_file() and read(_BLOCK):
                pass
        self.inputs.append([path.name, digest.hexdigest()])

    def texts(self, spans: Iterable[tuple[int, int]]) -> Iterator[str]:
        """The spans must follow each other from the start."""
        self._lines.seek(0)
        for start, end in spans:
            yield b"".join(itertools.islice(self._lines, end - start)).decode()
