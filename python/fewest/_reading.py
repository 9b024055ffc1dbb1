"""From texts and files to puzzles."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from fewest import _native
from fewest._native import Puzzle
from fewest._options import File, ParseOptions, file_text, request

if TYPE_CHECKING:
    from typing_extensions import Unpack


def parse(text: str, **options: Unpack[ParseOptions]) -> Puzzle:
    """Reads the one puzzle in a text, in any format. See `ParseOptions`.

    Raises `ParseError` if the text is not a valid puzzle, or holds more than one.
    """
    return _native.parse(text, request(options, ParseOptions))


def parse_all(text: str | bytes, **options: Unpack[ParseOptions]) -> list[Puzzle]:
    """Reads every puzzle in a text, such as a level pack. Raises `ParseError` at a bad one."""
    asked = request(options, ParseOptions)
    decoded = text if isinstance(text, str) else _native.decode(text, options.get("encoding"))
    return _native.read(decoded, asked)


def read(path: File, **options: Unpack[ParseOptions]) -> list[Puzzle]:
    """Reads every puzzle in a file. Raises `ParseError` at a bad one."""
    asked = request(options, ParseOptions, file_name=Path(path).name)
    return _native.read(file_text(path, options), asked)
