"""The figures for Python and Dask. Build the command with `cargo build --release` first.

python bench.py batch FILE                       a batch, beside the command
python bench.py scaling                          one worker and two
python bench.py estimate SIZE WALLS COUNT LIMIT  a census's cost from a sample of its parts
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import fewest
from fewest import _native

COMMAND = Path(__file__).parents[2] / "target/release/fewest"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare(works: dict[str, Callable[[], object]], rounds: int) -> None:
    """Takes turns, since a machine's speed drifts."""
    times = [[seconds(work) for work in works.values()] for _ in range(rounds)]
    for name, own in zip(works, zip(*times, strict=True), strict=True):
        print(f"{name}: median {statistics.median(own):.2f} s")
    ratios = sorted(first / second for first, second in times)
    print(
        f"ratio: median {statistics.median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    )


def process(*words: object) -> Callable[[], object]:
    return partial(subprocess.check_call, [str(word) for word in words], stdout=subprocess.DEVNULL)


def batch(file: str) -> None:
    """The file has a puzzle on each line."""
    for puzzles in ("open(sys.argv[1])", "fewest.read(sys.argv[1])"):
        script = f"import fewest, sys; fewest.solve_many({puzzles})"
        works = {
            script: process(sys.executable, "-c", script, file),
            "command": process(COMMAND, "solve", "--json", file),
        }
        compare(works, rounds=21)


def scaling() -> None:
    def census(workers: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--size", 5, "--walls", "0..4", "--shards", 64, "--workers", workers]
            process(
                sys.executable, "-m", "fewest.distributed", "census", *flags, "-o", f"{folder}/out"
            )()

    compare({"one worker": partial(census, 1), "two workers": partial(census, 2)}, rounds=3)


def estimate(size: int, walls: int, count: int, limit: int) -> None:
    """A part that is cut short at `limit` seconds counts for that much, so the total is low."""
    dice, parts = random.Random(1), _native.census_parts(size, (walls, walls))
    costs, levels, cut = [], 0, 0
    for part in dice.sample(range(parts), count):
        began = time.process_time()
        try:
            lines = _native.census_lines(
                size, (walls, walls), (part, part + 1), f'{{"threads": 1, "time_limit": {limit}}}'
            )
            levels += lines.count("\n")
        except fewest.LimitError:
            cut += 1
        costs.append(time.process_time() - began)
    means = sorted(statistics.mean(dice.choices(costs, k=count)) for _ in range(1000))
    middle, low, high = (
        mean * parts / 3600 for mean in (statistics.mean(costs), means[25], means[-26])
    )
    print(f"{count} of {parts} parts in {sum(costs):.0f} s; {cut} cut short")
    print(f"the dearest: {max(costs):.1f} s; levels in all: {levels * parts / count:.3g}")
    print(f"CPU hours: {middle:.1f}, with a 95% interval of {low:.1f} to {high:.1f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["batch", file]:
            batch(file)
        case ["scaling"]:
            scaling()
        case ["estimate", size, walls, count, limit]:
            estimate(int(size), int(walls), int(count), int(limit))
        case _:
            sys.exit(__doc__)
