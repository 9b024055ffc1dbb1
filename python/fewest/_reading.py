"""From texts and files to puzzles."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from fewest import _native
from fewest._native import Puzzle
from fewest._options import File, ParseOptions, check_options, file_text, reading

if TYPE_CHECKING:
    from typing_extensions import Unpack


def parse(text: str, **options: Unpack[ParseOptions]) -> Puzzle:
    """Reads the one puzzle in a text, in any format. See `ParseOptions`.

    Raises `ParseError` if the text is not a valid puzzle, or holds more than one.
    """
    check_options(options, ParseOptions)
    return _native.parse(text, reading(options))


def parse_all(text: str | bytes, **options: Unpack[ParseOptions]) -> list[Puzzle]:
    """Reads every puzzle in a text, such as a level pack. Raises `ParseError` at a bad one."""
    check_options(options, ParseOptions)
    decoded = text if isinstance(text, str) else _native.decode(text, options.get("encoding"))
    return _native.read(decoded, reading(options))


def read(path: File, **options: Unpack[ParseOptions]) -> list[Puzzle]:
    """Reads every puzzle in a file. Raises `ParseError` at a bad one."""
    check_options(options, ParseOptions)
    return _native.read(file_text(path, options), reading(options, Path(path).name))
