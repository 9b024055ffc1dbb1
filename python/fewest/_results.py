"""What searches give. The fields are those of the command's JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypedDict

from fewest._native import Puzzle
from fewest._options import Metric

Status = Literal["solved", "unsolvable", "limit", "found"]

_LATER = (
    "stats",
    "blank",
    "score",
    "progress",
    "difficulty_checked",
    "best_known",
    "lurd",
    "losing_move",
    "solutions",
    "complete",
    "seed",
)


class _Noted:
    __slots__ = ()

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> list[str] | None:
            """A result that was pickled without a field has its default."""
            later: dict[str, list[str] | None] = {"notes": [], **dict.fromkeys(_LATER)}
            return later[name] if name in later else object.__getattribute__(self, name)


class Stats(TypedDict):
    """What a search cost. `method` is the algorithm that gave the result."""

    method: str
    expanded: int
    generated: int
    seconds: float
    peak_bytes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution(_Noted):
    """The result of a search. It is true if it has `moves`.

    status: "solved" is proved shortest, and "unsolvable" is proved. "limit" says neither.
        "found" comes only with `good_enough`: the solution will do, but may not be the shortest.
    length, moves: if solved or found, the solution, with a move for each unit of the metric.
    lower_bound: if found or after a limit, no solution is shorter.
    best: after a limit, the moves of the best solution that was found, if any.
    symbol: in the Rotation Game, what `moves` bring to the centre.
    notes: what was guessed in reading the puzzle, and whatever else bears on the result.
    stats: what the search cost, if that was asked for.
    blank: for tiles, the way that the blank goes in `moves`, such as "LURD".
    lurd: for Sokoban, every step of `moves`, or else of `best`, with a capital for each push.
    solutions, complete: from `solve_all`, the list and whether there are no more. The status is
        "limit" with an empty list that is complete if no solution is as short as `up_to`.
    """

    status: Status
    metric: Metric
    length: int | None = None
    moves: list[str] | None = None
    lower_bound: int | None = None
    best: list[str] | None = None
    symbol: int | None = None
    name: str | None = None
    notes: list[str] = field(default_factory=list, compare=False)
    stats: Stats | None = field(default=None, compare=False)
    blank: str | None = None
    lurd: str | None = None
    solutions: list[list[str]] | None = None
    complete: bool | None = None

    def __bool__(self) -> bool:
        return self.status in ("solved", "found")


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict(_Noted):
    """What an answer is worth. It is true if it solves the puzzle, or rightly says none can.

    verdict: "optimal", "longer" or "unproved" if it does; else "unfinished" or "illegal".
        With `extract` also "unreadable", and for a claim that there is no solution "unsolvable"
        if that is right, "solvable" if it is wrong, and "unproved" with no length.
    length: the answer's, with each move counted as it is written.
    optimum: the shortest length, if it was proved; else `lower_bound` may have a bound.
    remaining: if unfinished, how far its end is from a goal.
    first_illegal, reason: if illegal, which move that is, counted from 1, and why.
    score: the optimum over the length for a solution, 1 for a true claim, else 0.
    best_known: if the optimum is not proved, the best length known, on which the score then rests.
    progress: the share of the optimum that the legal moves have removed.
    losing_move: if unfinished, the move after which there was no solution, counted from 1.
        In Sokoban every step is counted, whatever the metric.
    """

    verdict: Literal[
        "optimal",
        "longer",
        "unproved",
        "unfinished",
        "illegal",
        "unreadable",
        "unsolvable",
        "solvable",
    ]
    metric: Metric
    length: int | None = None
    optimum: int | None = None
    lower_bound: int | None = None
    remaining: int | None = None
    first_illegal: int | None = None
    reason: str | None = None
    name: str | None = None
    notes: list[str] = field(default_factory=list, compare=False)
    score: float | None = field(default=None, compare=False)
    progress: float | None = field(default=None, compare=False)
    best_known: int | None = field(default=None, compare=False)
    losing_move: int | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        has_solved = self.length is not None and self.verdict != "unfinished"
        return has_solved or self.verdict == "unsolvable"


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis(_Noted):
    """A whole state space. After the status "limit", nothing more is known.

    states: how many positions can be reached.
    distances: how many of them are 0, 1, 2 and more units from a goal.
    length, lengths: the optimum in `metric`, and by the name of each metric.
    solutions: for a sliding puzzle, how many shortest solutions there are.
    hardest: for a sliding puzzle, the cells of a position that is as far from a goal as any.
    idle_pieces: those that could each be taken away without shortening the solution.
    difficulty: for a sliding puzzle, a score that grows with the time that people take.
    difficulty_checked: whether it has been checked against people, as only that of lanes has.
    """

    status: Status
    metric: Metric
    states: int | None = None
    distances: list[int] | None = None
    length: int | None = None
    lengths: dict[Metric, int] = field(default_factory=dict)
    solutions: int | None = None
    hardest: str | None = None
    idle_pieces: list[str] | None = None
    difficulty: float | None = None
    name: str | None = None
    notes: list[str] = field(default_factory=list, compare=False)
    difficulty_checked: bool | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Level:
    """A puzzle with its proved optimum and, if it is a sliding one, its count of positions."""

    puzzle: Puzzle
    length: int
    states: int | None

    def _repr_svg_(self) -> str:
        return self.puzzle.svg()


@dataclass(frozen=True, slots=True, kw_only=True)
class Scramble(_Noted):
    """A random position, with moves that make it from the solved one, and the call's seed."""

    puzzle: Puzzle
    moves: list[str]
    seed: int | None = field(default=None, compare=False)

    def _repr_svg_(self) -> str:
        return self.puzzle.svg()
