"""Each lists a public surface, so that only a change that could break a program alters a line."""

import html
import importlib
import inspect
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Other special methods come and go with the version of Python.
_PROTOCOLS = {"__bool__", "__contains__", "__hash__", "__len__", "__str__", "_load", "_repr_svg_"}


def _plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div")))


def _tidy(code: str) -> str:
    code = re.sub(r",?\s*([)}])", r"\1", re.sub(r"([({])\s+", r"\1", " ".join(code.split())))
    # A caller does not see the names of parameters.
    return re.sub(r"\b(mut )?\w+: ", "", code) if re.match(r"(pub )?(const )?fn ", code) else code


def _rust_item(page: str) -> Iterator[str]:
    page = page.partition('id="blanket-implementations"')[0]
    page = re.sub(r"<summary class=\"hideme\">.*?</summary>", "", page)
    found = re.search(r'<pre class="rust item-decl">(.*?)</pre>', page, re.S)
    declaration = _plain(found[1]).strip() if found else ""
    # What may grow is listed by its parts, which have headers of their own.
    is_open = declaration.startswith("#[non_exhaustive]") or "private fields" in declaration
    if "pub trait " in declaration:
        yield _tidy(declaration.partition("// Provided")[0].rstrip("} \n"))
    else:
        yield _tidy(re.split("[{(]", declaration)[0] if is_open else declaration)
    own, _, traits = page.partition('id="trait-implementations"')
    for header in re.findall(r'class="code-header">(.*?)</h[34]>', own, re.S):
        if not _plain(header).startswith("impl"):
            yield _tidy(_plain(header))
    fields = r'<span id="(?:structfield|variant)\.([\w.]+)"[^>]*>.*?<code>(.*?)</code>'
    yield from (f"{name} has {_plain(code)}" for name, code in re.findall(fields, own, re.S))
    for header in map(_plain, re.findall(r'<h3 class="code-header">(.*?)</h3>', traits, re.S)):
        if not re.search(r"!|Freeze|UnsafeUnpin|StructuralPartialEq", header):
            yield _tidy(header)


def rust(docs: str) -> Iterator[str]:
    """From rustdoc's pages, which name a type the same wherever it is defined."""
    index = (Path(docs) / "all.html").read_text(encoding="utf-8")
    for link, name in re.findall(r'<li><a href="([\w/]*\w+\.\w+\.html)">([\w:]+)</a>', index):
        page = (Path(docs) / link).read_text(encoding="utf-8")
        yield from (f"{name}: {line}" for line in _rust_item(page))


def _flags(*program: str) -> Iterator[str]:
    def helped(*words: str) -> str:
        return subprocess.check_output([*program, *words, "--help"], text=True)

    listed = helped().split("Commands:")[1].split("\n\n")[0]
    for name in set(re.findall(r"^ {2,4}([a-z]+)  ", listed, re.M)) - {"help"}:
        for line in re.findall(r"^ {2,6}-.*", helped(name), re.M):
            flags = re.findall(r"(?<= )--?[a-z][a-z-]*", " " + line.strip().split("  ")[0])
            yield from (f"{name} {flag}" for flag in flags)


def command(program: str) -> Iterator[str]:
    return _flags(program)


def _keywords(function: Any, annotation: object) -> Iterator[str]:
    found = re.fullmatch(r"Unpack\[(\w+)\]", str(annotation))
    scope = vars(sys.modules[function.__module__])
    return iter(scope[found[1]].__annotations__ if found else ["**"])


def _parameters(function: Any) -> Iterator[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return
    for place, each in enumerate(parameters):
        default = "" if each.default is each.empty else f" = {each.default!r}"
        if each.kind is each.VAR_KEYWORD:
            yield from (f"keyword {name}" for name in _keywords(function, each.annotation))
        elif each.kind is each.KEYWORD_ONLY:
            yield f"keyword {each.name}{default}"
        else:
            yield f"parameter {place} {each.name}{default}"


def _python_item(item: Any) -> Iterator[str]:
    yield "exists"
    yield from _parameters(item)
    if not inspect.isclass(item):
        return
    yield from (f"is a {base.__name__}" for base in item.__mro__[1:] if base.__name__[0] != "_")
    yield from (f"has {name}" for name in item.__annotations__) if issubclass(item, dict) else ()
    for name, member in vars(item).items():
        if not name.startswith("_") or name in _PROTOCOLS:
            yield f"has {name}"
        if not name.startswith("_") and callable(member):
            yield from (f"{name} takes {line}" for line in _parameters(member))


def python() -> Iterator[str]:
    for module in map(importlib.import_module, ["fewest", "fewest.distributed", "fewest.gym"]):
        for name in module.__all__:
            lines = _python_item(getattr(module, name))
            yield from (f"{module.__name__}.{name}: {line}" for line in lines)
    flags = _flags(sys.executable, "-m", "fewest.distributed")
    yield from (f"fewest-dask {line}" for line in flags)
