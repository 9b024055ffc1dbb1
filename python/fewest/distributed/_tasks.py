"""What a worker does for one shard. Each gives the shard's text."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from distributed import get_worker

from fewest import _native
from fewest._native import Puzzle
from fewest._options import encode


def release() -> str:
    return f"fewest {_native.VERSION} (source {_native.SOURCE})"


def run(wanted: str, task: Callable[[], str]) -> str:
    """A worker that has only just come may get a task before it is asked for its release."""
    if wanted != release():
        raise ValueError(f"the worker {get_worker().address} has {release()}, not {wanted}")
    return task()


def _share(limits: Mapping[str, Any]) -> str:
    """By default one thread, and half of that thread's share of the worker's memory."""
    worker = get_worker()
    most = worker.memory_manager.memory_limit
    memory = limits.get("memory") or (most // worker.state.nthreads // 2 if most else None)
    return encode({**limits, "threads": limits.get("threads") or 1, "memory": memory})


def census(size: int, walls: tuple[int, int], parts: tuple[int, int]) -> str:
    return _native.census_lines(size, walls, parts, _share({}))


def generate(
    order: str,
    like: Puzzle | None,
    avoided: list[Puzzle],
    tries: tuple[int, int],
    limits: Mapping[str, Any],
) -> str:
    return json.dumps(_native.candidates(order, like, avoided, tries, _share(limits))) + "\n"


def solve(packed: str, options: Mapping[str, Any]) -> str:
    return _native.solve_packed(packed, _share(options))
