"""Fails on an import against the order of the library's layers, or in a circle."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

CRATES = Path(__file__).parents[1] / "crates"

# Each may import from those with a lower number.
LAYERS = {"puzzle": 0, "search": 1, "pdb": 2, "solve": 3, "levels": 4, "text": 5, "draw": 5}
KNOW_NO_PUZZLE = {"search", "pdb"}

# Files that are one concept, and so may import each other.
TOGETHER = [
    ("puzzle/permute/definition.rs", "puzzle/permute/position.rs"),
    ("puzzle/permute/draft.rs", "puzzle/permute/labels.rs"),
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
    for used in paths(code(file)):
        if used[-1] == name and len(used) > 1:
            return resolve(root, file, used + rest)
    return (
        file
        if re.search(rf"\b(struct|enum|trait|type|fn|const|static) {name}\b", code(file))
        else None
    )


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
        own = name(file).split("/")[0]
        for other in sorted(imports) if own in LAYERS else ():
            layer = other.split("/")[0]
            is_later = layer != own and LAYERS.get(layer, len(LAYERS)) >= LAYERS[own]
            if is_later or (own in KNOW_NO_PUZZLE and layer == "puzzle"):
                yield f"{file} imports from {other}"
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"in {root}, these import in a circle: {' <- '.join(error.args[1])}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for root in CRATES.glob("*/src") for fault in faults(root)) or None)
