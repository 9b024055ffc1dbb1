"""An option of the command must reach Python and JavaScript too."""

import re
from pathlib import Path

import fewest

TYPES = Path(__file__).parents[2] / "web/package/src/types.ts"

# These are about files and terminals, or have a function of their own in the packages.
COMMAND_ONLY = {"all", "help", "json", "link", "output", "scramble", "show"}
RENAMED = {"from": "format", "no_cache": "cache", "puzzle": "definition"}
NOT_IN_A_PAGE = {"cache", "encoding", "spill", "threads"}


def test_every_flag_of_solve_is_an_option_of_both_packages(command):
    flags = set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", command("solve", "--help"), re.M))
    names = {flag.replace("-", "_") for flag in flags} - COMMAND_ONLY
    names = {RENAMED.get(name, name) for name in names}
    assert names == {*fewest.SolveOptions.__annotations__, *fewest.ListOptions.__annotations__}

    options = re.findall(r"interface \w+Options [^{]*\{(.*?)\n\}", TYPES.read_text(), re.S)
    fields = re.findall(r"^  (\w+)\?:", "".join(options), re.M)
    in_javascript = {re.sub("[A-Z]", lambda found: f"_{found[0].lower()}", each) for each in fields}
    assert names - in_javascript == NOT_IN_A_PAGE
