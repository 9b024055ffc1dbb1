"""Making levels, and exploring their state spaces."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from fewest import _native
from fewest._errors import ExhaustedError, LimitError
from fewest._native import Puzzle, StateSpace
from fewest._options import (
    File,
    Limits,
    Metric,
    Options,
    Range,
    Side,
    Size,
    budget,
    check_options,
    encode,
    file_text,
    pair,
    request,
    text_of,
)
from fewest._results import Level, Scramble
from fewest._search import listed

if TYPE_CHECKING:
    from typing_extensions import Unpack

LEVEL_SECONDS = 120
_SEEDS = 10**9


class Order(TypedDict, total=False):
    seed: int
    size: Size | None
    pieces: Range | None
    walls: Range | None
    exit: Side | None
    like: Puzzle | str | None
    metric: Metric | None
    rules: Literal["lanes", "tiles", "sokoban"] | None
    keep_pieces: bool
    curve: Literal["even"] | None
    avoid: Iterable[Level | Puzzle | str] | File | None


class GenerateOptions(Order, Limits, total=False):
    pass


class ScrambleOptions(Limits, total=False):
    seed: int | None
    keep: File | None
    metric: Metric | None


def order(length: Range, options: Mapping[str, Any]) -> tuple[str, Puzzle | None]:
    fields = {name: pair(options.get(name)) for name in ("size", "pieces", "walls")}
    rest = {
        "seed": options.get("seed") or 0,
        "exit": options.get("exit"),
        "metric": options.get("metric"),
    }
    # A stored job has these only if they were given.
    rest |= {name: options[name] for name in ("rules", "keep_pieces", "curve") if options.get(name)}
    like = options.get("like")
    model = _native.parse(like, "{}") if isinstance(like, str) else like
    return encode({"length": pair(length), **fields, **rest}), model


def avoided(options: Mapping[str, Any], like: Puzzle | None) -> list[Puzzle]:
    given = options.get("avoid") or []
    if isinstance(given, str | os.PathLike):
        return _native.read_like(file_text(given, {}), like)
    puzzles = (each.puzzle if isinstance(each, Level) else each for each in given)
    return [
        each if isinstance(each, Puzzle) else _native.read_like(each, like)[0] for each in puzzles
    ]


def check_count(count: int) -> None:
    if not 0 <= count < 2**32:
        raise ValueError(f"count is from 0 to {2**32 - 1}, but not {count}")


def generate(length: Range, count: int = 1, **options: Unpack[GenerateOptions]) -> list[Level]:
    """Makes levels whose shortest solutions have a length in a range. No two are alike.

    A range is a number, a pair whose ends are both included, or a `range`.

    seed: the same seed gives the same levels, as it does in the command. The default is 0.
    size, pieces, walls, exit: for lanes. The default is 6 by 6, with no walls and the exit right.
    rules: "tiles" makes those instead, by default 4 by 4.
    like: a blocks, tiles or permutation puzzle, of which to make other positions instead.
    keep_pieces: whether blocks levels have just its pieces. By default they have others too.
    curve: "even" spreads the lengths evenly over their range, in rising order.
    avoid: levels that none may repeat, or a file of them. No level of tiles or of a permutation
        puzzle lies on their shortest solutions either.
    metric: by default that of `like`. Each level's puzzle keeps it.
    memory, threads, cache: see `Options`.
    time_limit: seconds for each level; by default 120.

    Raises `LimitError`, with the levels that it made, rather than settle for less than was asked.
    """
    check_options(options, GenerateOptions)
    check_count(count)
    limits = budget({"time_limit": LEVEL_SECONDS, **options})
    ordered, like = order(length, options)
    shunned = avoided(options, like)
    made, shortfall, is_limited = _native.generate(ordered, like, shunned, count, limits)
    levels = [Level(puzzle=puzzle, length=moves, states=states) for puzzle, moves, states in made]
    if shortfall is not None:
        error = (LimitError if is_limited else ExhaustedError)(shortfall)
        error.levels = levels
        raise error
    return levels


def scrambles(puzzle: Puzzle, count: int = 1, **options: Unpack[ScrambleOptions]) -> list[Scramble]:
    """Makes random positions of a permutation puzzle. All that can be reached are equally likely.

    puzzle: any position of it, such as `parse("", definition="cube:3")`.
    keep: a goal that each position meets, such as "f2l".
    seed: the same seed gives the same positions. By default it is new, and each scramble has it.
    time_limit and the rest: as for `generate`.
    """
    check_options(options, ScrambleOptions)
    check_count(count)
    seed = secrets.randbelow(_SEEDS) if (given := options.get("seed")) is None else given
    keep = text_of(options.get("keep"), options)
    asked = encode({"seed": seed, "keep": keep, "metric": options.get("metric")})
    made = _native.scrambles(asked, puzzle, count, budget({"time_limit": LEVEL_SECONDS, **options}))
    return [Scramble(puzzle=position, moves=moves, seed=seed) for position, moves in made]


def explore(puzzle: Puzzle | str, **options: Unpack[Options]) -> StateSpace:
    """Visits every position that a puzzle can reach, and keeps each one's distance from a goal.

    See `Options`. Raises `LimitError` if there are too many for the time or the memory.
    """
    asked = request(options)
    listed([puzzle], options)
    start = puzzle if isinstance(puzzle, Puzzle) else _native.parse(puzzle, asked)
    return _native.explore(start, asked)
