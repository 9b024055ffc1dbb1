"""Fails if a public surface differs from its listing here.

    check.py rust DOCS | command PROGRAM | python | typescript PACKAGE  [--record]

A listing has a line for each thing that a program can rely on. --record adds the new lines, and
never takes one away.
"""

import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import listers

HERE = Path(__file__).parent


def typescript(package: str) -> list[str]:
    words = ["node", str(HERE.parents[1] / "web/surface.js"), package]
    return subprocess.check_output(words, text=True).splitlines()


LISTERS: dict[str, Callable[..., Iterable[str]]] = {
    "rust": listers.rust,
    "command": listers.command,
    "python": listers.python,
    "typescript": typescript,
}


# The flags of `solve` that are about files and terminals, and those with another name elsewhere.
OWN_FLAGS = {"all", "help", "json", "output", "scramble", "show"}
RENAMED = {"from": "format", "no_cache": "cache", "puzzle": "definition"}
NOT_IN_A_PAGE = {"cache", "encoding", "spill", "threads"}


def unmatched_flags() -> Iterator[str]:
    """An option of the command must reach Python and JavaScript too."""
    command, python, typescript = (
        (HERE / f"{name}.txt").read_text(encoding="utf-8")
        for name in ("command", "python", "typescript")
    )
    for flag in set(re.findall(r"^solve --(.*)", command, re.M)) - OWN_FLAGS:
        name = RENAMED.get(flag.replace("-", "_"), flag.replace("-", "_"))
        camel = re.sub("_(.)", lambda found: found[1].upper(), name)
        if f"fewest.solve: keyword {name}\n" not in python:
            yield f"Python has no keyword for --{flag}"
        if name not in NOT_IN_A_PAGE and f"Options: .{camel} " not in typescript:
            yield f"JavaScript has no option for --{flag}"


def main(name: str, *words: str) -> int:
    path = HERE / f"{name}.txt"
    listed = set(path.read_text(encoding="utf-8").splitlines())
    found = set(LISTERS[name](*(word for word in words if word != "--record")))
    if "--record" in words:
        listed |= found
        path.write_text("".join(f"{line}\n" for line in sorted(listed)), encoding="utf-8")
    for line in sorted(listed - found):
        print(f"{name}: lost or changed: {line}")
    for line in sorted(found - listed):
        print(f"{name}: new, so cut it or --record it: {line}")
    unmatched = sorted(unmatched_flags())
    sys.stdout.writelines(f"{line}\n" for line in unmatched)
    return int(listed != found or bool(unmatched))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
