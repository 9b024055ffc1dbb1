from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, final

from fewest._arrays import Arrays
from fewest._options import File, Metric

__all__ = [
    "PATIENCE",
    "SOURCE",
    "VERSION",
    "Draft",
    "Episodes",
    "Puzzle",
    "StateSpace",
    "analyze",
    "candidates",
    "census_lines",
    "census_parts",
    "dask_flags",
    "decode",
    "explore",
    "generate",
    "improve",
    "link",
    "ordered_tiles",
    "output_file",
    "pack",
    "parse",
    "pixels",
    "read",
    "read_like",
    "scrambles",
    "shares",
    "solve",
    "solve_all",
    "solve_packed",
    "summarize_levels",
    "summarize_verdicts",
    "verify",
]

VERSION: str
SOURCE: str
PATIENCE: int

@final
class Puzzle:
    """A position of any puzzle: immutable, hashable and picklable. Get one with `parse`."""

    @property
    def family(
        self,
    ) -> Literal["lanes", "blocks", "tiles", "rotation", "permutation", "sokoban"]: ...
    @property
    def name(self) -> str | None: ...
    @property
    def notes(self) -> list[str]:
        """What was guessed or passed over in its text."""
    @property
    def metric(self) -> Metric:
        """The metric that is used when none is given."""
    @property
    def is_solved(self) -> bool: ...
    @property
    def cells(self) -> list[list[str]]:
        """Row by row: a label, "." if empty, "#" for a wall or "-" for a gate."""
    def legal_moves(self, metric: Metric | None = None) -> list[str]:
        """Every move that counts as one."""
    def apply(self, moves: str | Iterable[str]) -> Puzzle:
        """The position after one move or several. Raises `IllegalMoveError`."""
    def text(self, format: str | None = None) -> str:
        """Text that `parse` reads back, given the same `definition` if it had one."""
    def describe(self, metric: Metric | None = None) -> str:
        """The position, the rules, the goal and the form of an answer, in plain words."""
    def svg(self, moves: str | Iterable[str] | None = None) -> str:
        """A picture, which with moves is in motion."""
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class StateSpace:
    """Every position that a puzzle can reach, with its distance. Get one with `explore`."""

    @property
    def metric(self) -> Metric: ...
    def distance(self, position: Puzzle) -> int | None:
        """The length of its shortest solution, if any. Raises `ValueError` if it is not here."""
    def best_moves(self, position: Puzzle) -> list[str]:
        """Every move that begins a shortest solution."""
    def arrays(self) -> Arrays:
        """Every position with its distance and its best moves. It needs NumPy."""
    def __len__(self) -> int: ...
    def __contains__(self, key: Puzzle, /) -> bool: ...

@final
class Episodes:
    def __new__(cls, levels: Sequence[Puzzle], count: int, metric: str | None) -> Episodes: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def bounds(self) -> tuple[int, int]: ...
    @property
    def actions(self) -> int: ...
    def step(self, actions: bytes, levels: bytes) -> bytearray: ...
    def observations(self) -> bytearray: ...
    def masks(self) -> bytearray: ...
    def tabulate(self, options: str) -> None: ...
    def distances(self, options: str) -> bytearray: ...
    def puzzle(self, number: int) -> Puzzle: ...
    def moves(self, number: int) -> list[tuple[int, str]]: ...

@final
class Draft:
    def __new__(cls, path: File) -> Draft: ...
    def write(self, text: str) -> None: ...
    def finish(self, ending: Literal["whole", "cut short", "nothing read"]) -> Path | None: ...

def output_file(output: File, inputs: Sequence[File]) -> Path: ...
def dask_flags(arguments: Sequence[str]) -> tuple[str, dict[str, Any]]: ...
def ordered_tiles(order: str, goal: str) -> Puzzle | None: ...
def pixels(puzzle: Puzzle) -> tuple[int, int, bytes]: ...
def summarize_levels(puzzles: Sequence[Puzzle | str], options: str) -> tuple[str, str]: ...
def summarize_verdicts(rows: str, by: Sequence[str]) -> tuple[str, str]: ...
def shares(order: str, like: Puzzle | None, count: int) -> list[tuple[int, int]]: ...
def read_like(text: str, model: Puzzle | None) -> list[Puzzle]: ...
def decode(data: bytes, label: str | None) -> str: ...
def parse(text: str, options: str) -> Puzzle: ...
def read(text: str, options: str) -> list[Puzzle]: ...
def pack(
    read: Callable[[int], bytes], write: Callable[[bytes], object], label: str | None, options: str
) -> int: ...
def solve(puzzles: Sequence[Puzzle | str], options: str) -> dict[str, list[object]]: ...
def improve(
    puzzle: Puzzle | str,
    known: str | None,
    on_better: Callable[[list[str]], object] | None,
    options: str,
) -> dict[str, list[object]]: ...
def solve_all(
    puzzle: Puzzle | str, on_solution: Callable[[list[str]], object] | None, options: str
) -> tuple[dict[str, list[object]], list[list[str]], bool]: ...
def link(puzzle: Puzzle | str, moves: str, options: str) -> str: ...
def solve_packed(lines: str, options: str) -> str: ...
def verify(pairs: Sequence[tuple[Puzzle | str, str]], options: str) -> list[str]: ...
def analyze(puzzles: Sequence[Puzzle | str], options: str) -> list[str]: ...
def explore(puzzle: Puzzle, options: str) -> StateSpace: ...
def generate(
    order: str, like: Puzzle | None, avoided: Sequence[Puzzle], count: int, options: str
) -> tuple[list[tuple[Puzzle, int, int | None]], str | None, bool]: ...
def scrambles(
    order: str, model: Puzzle, count: int, options: str
) -> list[tuple[Puzzle, list[str]]]: ...
def candidates(
    order: str, like: Puzzle | None, avoided: Sequence[Puzzle], tries: tuple[int, int], options: str
) -> list[tuple[int, str, str]]: ...
def census_parts(size: int, walls: tuple[int, int]) -> int: ...
def census_lines(
    size: int, walls: tuple[int, int], parts: tuple[int, int], options: str
) -> str: ...
