"""Fails on an import against the library's layers or in a circle, or where a family is named."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

CRATES = Path(__file__).parents[1] / "crates"

# These folders may import only from each other.
KNOW_NO_PUZZLE = {"search", "pdb"}

# Outside its own folder, a family is named only where its types become public, and by the options
# and the records that hold a user's settings for it.
MAY_NAME_A_FAMILY = {
    "front.rs",
    "levels/mod.rs",
    "family/output.rs",
    "text/document.rs",
    "text/options.rs",
    "text/record.rs",
    "text/written.rs",
}
VARIANT = re.compile(r"\b(Puzzle|Move)::[A-Z][a-z]")

# Files that are one concept, and so may import each other.
MODEL = "families/permutation/model"
TOGETHER = [
    (f"{MODEL}/definition.rs", f"{MODEL}/position.rs"),
    (f"{MODEL}/draft.rs", f"{MODEL}/labels.rs"),
]


def code(file: Path) -> str:
    return re.sub(
        r"//.*", "", re.split(r"#\[cfg\(test\)\]\nmod \w+ \{", file.read_text("utf-8"))[0]
    )


def paths(text: str) -> Iterator[list[str]]:
    """Each path that a `use` names, or that begins with `crate` or `super`."""
    for tree in re.findall(r"\buse ([\w:{},*\s]+);", text):
        prefixes: list[list[str]] = [[]]
        for path, mark in re.findall(r"([\w:]*)(?: as \w+)?\s*([{},]|$)", tree.strip()):
            whole = prefixes[-1] + [name for name in path.split("::") if name not in ("", "self")]
            if mark == "{":
                prefixes.append(whole)
            elif path:
                yield whole
            if mark == "}":
                prefixes.pop()
    rest = re.sub(r"\buse [^;]*;|pub\(in [^)]*\)", "", text)
    yield from (path.split("::") for path in re.findall(r"\b(?:crate|super)(?:::\w+)+", rest))


def folder(file: Path) -> Path:
    return file.parent if file.stem in ("lib", "main", "mod") else file.with_suffix("")


def module(place: Path) -> Path | None:
    names = [place / "mod.rs", place / "lib.rs", place / "main.rs", place.with_suffix(".rs")]
    return next((file for file in names if file.exists()), None)


def resolve(root: Path, file: Path, path: list[str]) -> Path | None:
    """The file that defines what a path names, through any re-exports. None for another crate."""
    if not path:
        return file
    name, *rest = path
    place = {"crate": root, "super": folder(file).parent}.get(name, folder(file) / name)
    if name.islower() and (inner := module(place)):
        return resolve(root, inner, rest)
    if re.search(rf"\b(struct|enum|trait|type|fn|const|static|macro_rules!) {name}\b", code(file)):
        return file
    if inline := re.search(rf"\bmod {name} \{{(.*?)\n\}}", code(file), re.DOTALL):
        used = next((used for used in paths(inline[1]) if used[-1:] == rest[:1]), None)
        return resolve(root, file, used) if used else None
    for used in paths(code(file)):
        if used[-1] == name and len(used) > 1:
            return resolve(root, file, used + rest)
    return None


def family(name: str) -> str | None:
    """The family in whose folder a file lies."""
    match = re.match(r"families/(\w+)/", name)
    return match[1] if match else None


def may_import(own: str, other: str) -> bool:
    if own.split("/")[0] in KNOW_NO_PUZZLE:
        return other.split("/")[0] in KNOW_NO_PUZZLE
    return family(other) in (None, family(own)) or own in MAY_NAME_A_FAMILY


def faults(root: Path) -> Iterator[str]:
    def name(file: Path) -> str:
        own = file.relative_to(root).as_posix()
        return next((group[0] for group in TOGETHER if own in group), own)

    graph = {}
    for file in root.rglob("*.rs"):
        if file.stem in ("lib", "tests"):
            continue
        found = (resolve(root, file, path) for path in paths(code(file)))
        imports = {name(other) for other in found if other} - {name(file)}
        graph[name(file)] = graph.get(name(file), set()) | imports
        for other in sorted(imports):
            if not may_import(name(file), other):
                yield f"{file} imports from {other}"
        if not family(name(file)) and VARIANT.search(code(file)):
            yield f"{file} asks which family a puzzle or a move is of"
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"in {root}, these import in a circle: {' <- '.join(error.args[1])}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for root in CRATES.glob("*/src") for fault in faults(root)) or None)
