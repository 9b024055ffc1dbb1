"""Keyword options, and their passage to the native module as JSON."""

import json
import math
import operator
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

Metric = Literal["moves", "slides", "steps"]
Side = Literal["top", "bottom", "left", "right"]
Range = int | tuple[int, int] | range
Size = int | tuple[int, int]

_LARGEST = 2**32 - 1


class ParseOptions(TypedDict, total=False):
    """How to read a text. Each overrides what would be detected.

    format: "line", "grid", "csv", "toml" or any other name that `fewest convert` knows.
    rules: how pieces move.
    target: the label of the piece that must reach the exit.
    exit: the side that has the exit.
    finish: whether the target must touch the edge, or slide wholly out.
    size: the side, or the rows and columns.
    definition: a built-in permutation puzzle such as "cube:2", or the text of a definition. The
        text that is read is then a position or a scramble, or "" for the solved position.
    generators: the definition's moves to use, such as "U,R".
    goal: a position to reach in place of the definition's goal.
    """

    format: str | None
    rules: Literal["lanes", "blocks"] | None
    target: str | None
    exit: Side | None
    finish: Literal["edge", "out"] | None
    size: Size | None
    definition: str | None
    generators: str | None
    goal: str | None


class Limits(TypedDict, total=False):
    time_limit: float | None
    memory: float | None
    threads: int | None
    cache: bool


class Options(ParseOptions, Limits, total=False):
    """How to search. `ParseOptions` may be given too, where puzzles are given as text.

    metric: what counts as one. By default it is the puzzle's own.
    time_limit: seconds for each puzzle. By default there is none, but 10 for verifying.
    memory: bytes for all of the call's searches together. By default, half of what is available.
    threads: by default, all cores. No result depends on it, unless a time limit ends the search.
    cache: whether large tables of permutation puzzles are kept on disk. By default they are.
    """

    metric: Metric | None


def check_names(options: Mapping[str, Any], allowed: Any) -> None:
    for name in options.keys() - allowed.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")


def encode(fields: Mapping[str, Any]) -> str:
    # NumPy's numbers are not JSON's, but give them by item().
    return json.dumps(fields, allow_nan=False, default=_plain)


def _plain(value: Any) -> Any:
    if not hasattr(value, "item"):
        raise TypeError(f"an option cannot be a {type(value).__name__}")
    return value.item()


def pair(given: Range | None) -> tuple[int, int] | None:
    """The least and the most, or the rows and the columns."""
    if given is None:
        return None
    if isinstance(given, range):
        if given.step != 1 or not given:
            raise ValueError(f"{given} is empty or has gaps")
        given = (given[0], given[-1])
    first, second = given if isinstance(given, tuple | list) else (given, given)
    ends = [_LARGEST if end >= _LARGEST else operator.index(end) for end in (first, second)]
    if min(ends) < 0:
        raise ValueError(f"{given} cannot be negative")
    return ends[0], ends[1]


def reading(options: Mapping[str, Any], file_name: str | None = None) -> str:
    fields = {name: options[name] for name in options if name in ParseOptions.__annotations__}
    return encode({**fields, "size": pair(options.get("size")), "file_name": file_name})


def spending(options: Mapping[str, Any]) -> str:
    names = Limits.__annotations__
    return encode(
        {name: options[name] for name in names if options.get(name, math.inf) != math.inf}
    )


def settings(options: Mapping[str, Any]) -> tuple[str, str, str | None]:
    check_names(options, Options)
    return reading(options), spending(options), options.get("metric")
