"""What a worker does for one shard. Each gives the shard's text."""

import json
from collections.abc import Mapping
from typing import Any

from distributed import get_worker

from fewest import _native
from fewest._native import Puzzle
from fewest._options import spending


def _share(limits: Mapping[str, Any]) -> str:
    """One thread, and by default half of that thread's share of the worker's memory."""
    worker = get_worker()
    most = worker.memory_manager.memory_limit
    memory = limits.get("memory") or (most // worker.state.nthreads // 2 if most else None)
    return spending({**limits, "threads": 1, "memory": memory})


def census(size: int, walls: tuple[int, int], parts: tuple[int, int]) -> str:
    return _native.census_lines(size, walls, parts, _share({}))


def generate(
    order: str, like: Puzzle | None, tries: tuple[int, int], limits: Mapping[str, Any]
) -> str:
    return json.dumps(_native.candidates(order, like, tries, _share(limits))) + "\n"


def solve(found: list[Puzzle | str], limits: Mapping[str, Any]) -> str:
    """A string among the puzzles is the finished record of one that could not be read."""
    puzzles = [each for each in found if isinstance(each, Puzzle)]
    records = iter(_native.solve_as_json(puzzles, ("{}", _share(limits), limits.get("metric"))))
    return "".join(f"{each if isinstance(each, str) else next(records)}\n" for each in found)
