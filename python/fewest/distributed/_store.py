"""The folder of finished shards. Later releases must go on reading it."""

import json
import os
import secrets
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fewest._options import File

_FORMAT = 1


def write_atomically(path: Path, pieces: Iterable[str]) -> None:
    """The file gets its name only when it is whole and on the disk."""
    unfinished = path.with_name(f"{path.name}.{secrets.token_hex(4)}.unfinished")
    try:
        with unfinished.open("x", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


class Store:
    """The shards of one job, by number. One whose last line does not vouch for it is missing."""

    def __init__(self, output: File, job: Mapping[str, Any], limits: str = "") -> None:
        self._limits = limits
        self.output = Path(output)
        # Replacing a link, a device or a pipe would not write to it.
        if self.output.is_symlink():
            self.output = self.output.resolve()
        if self.output.exists() and not self.output.is_file():
            raise ValueError(f"{output} is not a plain file")
        self._folder = self.output.with_name(f"{self.output.name}.shards")
        self._folder.mkdir(exist_ok=True)
        self._claim(json.dumps({"format": _FORMAT, **job}))

    def _claim(self, job: str) -> None:
        manifest = self._folder / "job.json"
        try:
            if json.loads(manifest.read_bytes()) == json.loads(job):
                return
        except (FileNotFoundError, ValueError):
            pass
        if any(self._folder.glob("*.txt")):
            raise ValueError(
                f"{self._folder} holds the shards of another job: remove it, or name another output"
            )
        write_atomically(manifest, [job, "\n"])

    def _path(self, shard: int) -> Path:
        return self._folder / f"{shard:06}.txt"

    def _seal(self, text: str) -> str:
        """A search that reached a limit stands only for as long as the limits are the same."""
        limits = f" {self._limits}" if '"status":"limit"' in text else ""
        return f"# {zlib.crc32(text.encode()):08x}{limits}\n"

    def _read(self, shard: int) -> str | None:
        try:
            stored = self._path(shard).read_bytes().decode(errors="replace")
        except FileNotFoundError:
            return None
        text = stored.rpartition("#")[0]
        return text if stored == text + self._seal(text) else None

    def __contains__(self, shard: int) -> bool:
        return self._read(shard) is not None

    def __getitem__(self, shard: int) -> str:
        text = self._read(shard)
        if text is None:
            raise OSError(f"{self._path(shard)} was changed while the job ran")
        return text

    def __setitem__(self, shard: int, text: str) -> None:
        write_atomically(self._path(shard), [text, self._seal(text)])
