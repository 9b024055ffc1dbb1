"""Fails if a public surface differs from its listing here.

    check.py rust DOCS | command PROGRAM | python | typescript PACKAGE  [--record]

A listing has a line for each thing that a program can rely on. --record adds the new lines, and
never takes one away.
"""

import subprocess
import sys
from collections.abc import Callable, Iterable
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
    return int(listed != found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
