"""Making levels, and exploring their state spaces."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from fewest import _native
from fewest._errors import LimitError
from fewest._native import Puzzle, StateSpace
from fewest._options import (
    Limits,
    Metric,
    Options,
    Range,
    Side,
    Size,
    budget,
    check_options,
    encode,
    pair,
    request,
)
from fewest._results import Level, Scramble
from fewest._search import listed

if TYPE_CHECKING:
    from typing_extensions import Unpack

LEVEL_SECONDS = 120


class Order(TypedDict, total=False):
    seed: int
    size: Size | None
    pieces: Range | None
    walls: Range | None
    exit: Side | None
    like: Puzzle | str | None
    metric: Metric | None


class GenerateOptions(Order, Limits, total=False):
    pass


class ScrambleOptions(Limits, total=False):
    seed: int
    metric: Metric | None


def order(length: Range, options: Mapping[str, Any]) -> tuple[str, Puzzle | None]:
    fields = {name: pair(options.get(name)) for name in ("size", "pieces", "walls")}
    rest = {
        "seed": options.get("seed") or 0,
        "exit": options.get("exit"),
        "metric": options.get("metric"),
    }
    like = options.get("like")
    model = _native.parse(like, "{}") if isinstance(like, str) else like
    return encode({"length": pair(length), **fields, **rest}), model


def check_count(count: int) -> None:
    if not 0 <= count < 2**32:
        raise ValueError(f"count is from 0 to {2**32 - 1}, but not {count}")


def generate(length: Range, count: int = 1, **options: Unpack[GenerateOptions]) -> list[Level]:
    """Makes levels whose shortest solutions have a length in a range. No two are alike.

    A range is a number, a pair whose ends are both included, or a `range`.

    seed: the same seed gives the same levels, as it does in the command. The default is 0.
    size, pieces, walls, exit: for lanes. The default is 6 by 6, with no walls and the exit right.
    like: a blocks or permutation puzzle, of which to make other positions instead.
    metric, memory, threads, cache: see `Options`.
    time_limit: seconds for each level; by default 120.

    Raises `LimitError`, with the levels so far, rather than settle for less than was asked.
    """
    check_options(options, GenerateOptions)
    check_count(count)
    limits = budget({"time_limit": LEVEL_SECONDS, **options})
    made, shortfall = _native.generate(*order(length, options), count, limits)
    levels = [Level(puzzle=puzzle, length=moves, states=states) for puzzle, moves, states in made]
    if shortfall is not None:
        error = LimitError(f"made {len(levels)} of {count} levels: {shortfall}")
        error.levels = levels
        raise error
    return levels


def scrambles(puzzle: Puzzle, count: int = 1, **options: Unpack[ScrambleOptions]) -> list[Scramble]:
    """Makes random positions of a permutation puzzle. All that can be reached are equally likely.

    puzzle: any position of it, such as `parse("", definition="cube:3")`.
    seed, time_limit and the rest: as for `generate`.
    """
    check_options(options, ScrambleOptions)
    check_count(count)
    asked = encode({"seed": options.get("seed") or 0, "metric": options.get("metric")})
    made = _native.scrambles(asked, puzzle, count, budget({"time_limit": LEVEL_SECONDS, **options}))
    return [Scramble(puzzle=position, moves=moves) for position, moves in made]


def explore(puzzle: Puzzle | str, **options: Unpack[Options]) -> StateSpace:
    """Visits every position that a puzzle can reach, and keeps each one's distance from a goal.

    See `Options`. Raises `LimitError` if there are too many for the time or the memory.
    """
    asked = request(options)
    listed([puzzle], options)
    start = puzzle if isinstance(puzzle, Puzzle) else _native.parse(puzzle, asked)
    return _native.explore(start, asked)
