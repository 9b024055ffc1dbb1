import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def command():
    """What the fewest command prints. `cargo test` builds it."""
    program = os.environ.get("FEWEST", ROOT / "target/debug/fewest")
    return lambda *words: subprocess.run(
        [program, *map(str, words)], capture_output=True, check=False
    ).stdout.decode()


@pytest.fixture(scope="session")
def endless():
    """No search of this ends within minutes."""
    return (ROOT / "crates/fewest-cli/tests/command/endless.txt").read_text()
