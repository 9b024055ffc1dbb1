"""The folder of finished shards. Later releases must go on reading it."""

import json
import os
import secrets
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from locket import LockError, lock_file

from fewest._options import File

_FORMAT = 2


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


def _locate(output: File) -> tuple[Path, Path]:
    """The file to replace, and its folder of shards."""
    path = Path(output)
    # Replacing a link, a device or a pipe would not write to it.
    if path.is_symlink():
        path = path.resolve()
    if path.exists() and not path.is_file():
        raise ValueError(f"{output} is not a plain file")
    return path, path.with_name(f"{path.name}.shards")


def stored_job(output: File) -> dict[str, Any]:
    try:
        return dict(json.loads((_locate(output)[1] / "job.json").read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


class Store(ExitStack):
    """The shards of one job, by number. One whose last line does not vouch for it is missing.

    No other run can have the folder until this is closed.
    """

    def __init__(self, output: File, job: Mapping[str, Any], limits: str = "") -> None:
        super().__init__()
        self._limits = limits
        self.output, self._folder = _locate(output)
        self._folder.mkdir(exist_ok=True)
        described = json.dumps(job, sort_keys=True)
        # What a seal covers beside its text. In format 1 that could be nothing.
        self._covers = [zlib.crc32(described.encode())]
        with ExitStack() as held:
            try:
                held.enter_context(lock_file(str(self._folder.resolve() / "lock"), timeout=0))
            except LockError:
                raise ValueError(f"another run is writing {output}") from None
            self._claim(json.loads(described))
            self.push(held.pop_all())

    def _claim(self, job: dict[str, Any]) -> None:
        stored = stored_job(self.output)
        if stored == {"format": 1, **job}:
            self._covers.append(0)
        elif stored != {"format": _FORMAT, **job}:
            if any(self._folder.glob("*.txt")):
                raise ValueError(
                    f"{self._folder} holds the shards of another job: "
                    "remove it, or name another output"
                )
            manifest = json.dumps({"format": _FORMAT, **job})
            write_atomically(self._folder / "job.json", [manifest, "\n"])

    def _path(self, shard: int) -> Path:
        return self._folder / f"{shard:06}.txt"

    def _seal(self, text: str, covered: int) -> str:
        """A search that reached a limit stands only for as long as the limits are the same."""
        limits = f" {self._limits}" if '"status":"limit"' in text else ""
        return f"# {zlib.crc32(text.encode(), covered):08x}{limits}\n"

    def _read(self, shard: int) -> str | None:
        try:
            stored = self._path(shard).read_bytes().decode(errors="replace")
        except FileNotFoundError:
            return None
        text, mark, seal = stored.rpartition("#")
        return text if any(mark + seal == self._seal(text, each) for each in self._covers) else None

    def __contains__(self, shard: int) -> bool:
        return self._read(shard) is not None

    def __getitem__(self, shard: int) -> str:
        text = self._read(shard)
        if text is None:
            raise OSError(f"{self._path(shard)} was changed while the job ran")
        return text

    def __setitem__(self, shard: int, text: str) -> None:
        write_atomically(self._path(shard), [text, self._seal(text, self._covers[0])])

    def merge(self, shards: Iterable[int], marks: Iterable[str]) -> Counter[str]:
        """Writes the output once all these shards are there, and counts each mark in it."""
        count, counts = sum(1 for _ in shards), Counter(dict.fromkeys(marks, 0))

        def texts() -> Iterator[str]:
            for text in map(self.__getitem__, range(count)):
                counts.update({mark: text.count(mark) for mark in counts})
                yield text

        write_atomically(self.output, texts())
        return counts

    def write_unfinished(self, lines: list[str]) -> str:
        """Results that are not whole replace no others. Gives what there is to say of that."""
        if not self.output.exists() or not self.output.stat().st_size:
            write_atomically(self.output, lines)
            return ""
        if not lines:
            return "; the earlier results stay"
        aside = self.output.with_name(f"{self.output.name}.unfinished")
        write_atomically(aside, lines)
        return f"; the earlier results stay, and these are in {aside}"
