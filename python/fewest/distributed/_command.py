"""`fewest-dask`, or `python -m fewest.distributed`."""

import argparse
import logging
import re
import signal
import sys
from collections.abc import Sequence
from typing import Any

from distributed import KilledWorker

from fewest import LimitError, Puzzle, parse, read
from fewest._options import is_file
from fewest.distributed._cluster import RESUMES, SchedulerLostError
from fewest.distributed._jobs import census, generate, solve

_INVALID, _LIMIT = 2, 3
# The worst first, as the fewest command ranks them.
_STATUSES = {"invalid": _INVALID, "limit": _LIMIT, "unsolvable": 1}
_SIDES = ["top", "bottom", "left", "right"]


def _range(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)(?:\.\.(\d*))?", text.strip())
    if not found:
        raise argparse.ArgumentTypeError("expected a number, or A..B")
    least, most = found.groups(found[1])
    return int(least), int(most or 2**32 - 1)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)(?:x(\d+))?", text.strip().lower())
    if not found:
        raise argparse.ArgumentTypeError("expected N or ROWSxCOLS")
    rows, columns = found.groups(found[1])
    return int(rows), int(columns)


def _bytes(text: str) -> int:
    found = re.fullmatch(r"(\d+\.?\d*) *([KMGT]?)I?B?", text.strip().upper())
    if not found:
        raise argparse.ArgumentTypeError("expected a size such as 512M or 2G")
    return int(float(found[1]) * 1024 ** ["", "K", "M", "G", "T"].index(found[2]))


def _parser() -> argparse.ArgumentParser:
    job = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    job.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="the same command resumes it"
    )
    cluster = job.add_mutually_exclusive_group()
    cluster.add_argument("--scheduler", dest="client", metavar="ADDRESS", help="a Dask scheduler")
    cluster.add_argument(
        "--workers", dest="client", type=int, metavar="N", help="local workers [default: all cores]"
    )
    job.add_argument(
        "--progress", action=argparse.BooleanOptionalAction, help="[default: on a terminal]"
    )

    search = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    search.add_argument("--size", type=_size, help="N or ROWSxCOLS")
    search.add_argument("--exit", choices=_SIDES)
    search.add_argument("--metric", choices=["moves", "slides", "steps", "pushes"])
    search.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="for each puzzle or try"
    )
    search.add_argument("--memory", type=_bytes, metavar="SIZE", help="for each search")
    search.add_argument(
        "--no-cache", dest="cache", action="store_false", help="keep no tables on disk"
    )
    search.add_argument(
        "--puzzle", dest="definition", metavar="FILE|NAME", help="a permutation puzzle"
    )
    search.add_argument("--generators", metavar="MOVES", help="its moves to use, such as U,R")
    search.add_argument("--phases", metavar="MOVES", help="subgroups to solve it through")
    search.add_argument("--goal", metavar="FILE|PICTURE", help="what to reach")
    search.add_argument("--encoding", metavar="LABEL", help="of the files, such as latin1 or gbk")

    parser = argparse.ArgumentParser(
        prog="fewest-dask",
        description="Runs large jobs on a Dask cluster, and writes what the fewest command would.",
    )
    commands = parser.add_subparsers(dest="command", required=True)

    def command(
        name: str, summary: str, *parents: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=summary,
            parents=[job, *parents],
            argument_default=argparse.SUPPRESS,
        )

    counting = command("census", "List every level of a board size")
    counting.add_argument("--size", type=int, required=True, metavar="N")

    making = command("generate", "Make levels to order", search)
    making.add_argument("--length", type=_range, required=True, metavar="A..B")
    making.add_argument("--count", type=int, default=1, metavar="K")
    making.add_argument("--seed", type=int, metavar="S")
    making.add_argument("--pieces", type=_range, metavar="A..B")
    making.add_argument("--like", metavar="INPUT", help="blocks or tiles whose board to use")
    making.add_argument("--keep-pieces", action="store_true", help="and use just its pieces")
    making.add_argument("--rules", choices=["lanes", "tiles"])
    making.add_argument("--curve", choices=["even"], help="spread the lengths evenly")
    making.add_argument("--avoid", metavar="FILE", help="repeat no level of this pack")

    solving = command("solve", "Solve the puzzles in files, as JSON Lines", search)
    solving.add_argument("inputs", nargs="+", metavar="FILE")
    solving.add_argument("--from", dest="format", metavar="FORMAT")
    solving.add_argument("--rules", choices=["lanes", "blocks", "tiles"])
    solving.add_argument("--target", metavar="PIECE")
    solving.add_argument("--empty", metavar="SIGN")
    solving.add_argument("--algorithm", metavar="NAME", help="run this one alone")
    solving.add_argument("--heuristic", metavar="NAME", help="use this lower bound")
    solving.add_argument("--stats", action="store_true", help="say what each search cost")
    solving.add_argument(
        "--good-enough",
        type=lambda text: int(text) if text.isdecimal() else text,
        metavar="N|any",
        help="stop at the first solution of at most this length",
    )
    solving.add_argument("--finish", choices=["edge", "out"])

    for each in (counting, making):
        each.add_argument("--walls", type=_range, metavar="A..B")
    for each in (counting, solving):
        each.add_argument("--shards", type=int, metavar="N", help="how many to cut the work into")
    return parser


def _model(flags: dict[str, Any]) -> Puzzle | None:
    """Takes out the flags that say what the levels are to be like."""
    names = ("definition", "generators", "phases", "goal", "encoding")
    defining = {name: flags.pop(name) for name in names if name in flags}
    like = flags.pop("like", None)
    if like is not None and is_file(like):
        return read(like, **defining)[0]
    return (
        parse(like or "", **defining)
        if like is not None or defining.keys() - {"encoding"}
        else None
    )


def _dispatch(command: str, **flags: Any) -> int:
    if command == "solve":
        statuses = solve(**flags)
        print(", ".join(f"{count} {status}" for status, count in statuses.items()), file=sys.stderr)
        return next((code for status, code in _STATUSES.items() if statuses[status]), 0)
    if command == "generate":
        flags["like"] = _model(flags)
    print(f"{(census if command == 'census' else generate)(**flags)} levels", file=sys.stderr)
    return 0


def run(arguments: Sequence[str] | None = None) -> int:
    """SIGTERM ends it as Ctrl-C does. No failure has the status 1, which means unsolvable."""
    # Each failure is said once below, without the client's tracebacks.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _dispatch(**vars(_parser().parse_args(arguments)))
    except KeyboardInterrupt:
        print("note: interrupted; the same command resumes it", file=sys.stderr)
        return _LIMIT
    except (LimitError, SchedulerLostError) as error:
        print(f"note: {error}", file=sys.stderr)
        return _LIMIT
    except (KilledWorker, MemoryError) as error:
        print(f"note: a shard ends its workers (see --memory): {error}; {RESUMES}", file=sys.stderr)
        return _LIMIT
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return _INVALID
    except Exception as error:
        print(f"error: the job failed: {error!r}; {RESUMES}", file=sys.stderr)
        return _INVALID
    finally:
        signal.signal(signal.SIGTERM, earlier)
