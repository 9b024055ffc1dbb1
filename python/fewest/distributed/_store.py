"""The folder of finished shards. Later releases must go on reading it."""

import json
import stat
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from locket import LockError, lock_file

from fewest._native import Draft

_FORMAT = 2


def drafted(path: Path, pieces: Iterable[str]) -> Draft:
    """A file that is written, but has no name until it is finished."""
    draft = Draft(path)
    for piece in pieces:
        draft.write(piece)
    return draft


def _folder(output: Path) -> Path:
    return output.with_name(f"{output.name}.shards")


def stored_job(output: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((_folder(output) / "job.json").read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


class Store(ExitStack):
    """The shards of one job, by number. One whose last line does not vouch for it is missing.

    No other run can have the folder until this is closed.
    """

    def __init__(self, output: Path, job: Mapping[str, Any], limits: str = "") -> None:
        super().__init__()
        self._limits = limits
        self.output, self._folder = output, _folder(output)
        # The shards have the same results as the output, so they are as private.
        is_private = output.exists() and not output.stat().st_mode & stat.S_IROTH
        self._folder.mkdir(0o700 if is_private else 0o777, exist_ok=True)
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
            drafted(self._folder / "job.json", [manifest, "\n"]).finish("whole")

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
        drafted(self._path(shard), [text, self._seal(text, self._covers[0])]).finish("whole")

    def discard(self) -> None:
        """Removes the shards, so that another job may have the folder."""
        for shard in self._folder.glob("*.txt"):
            shard.unlink()

    def merge(self, shards: Iterable[int], marks: Iterable[str]) -> tuple[Draft, Counter[str]]:
        """Drafts the output once all these shards are there, and counts each mark in it."""
        count, counts = sum(1 for _ in shards), Counter(dict.fromkeys(marks, 0))

        def texts() -> Iterator[str]:
            for text in map(self.__getitem__, range(count)):
                counts.update({mark: text.count(mark) for mark in counts})
                yield text

        return drafted(self.output, texts()), counts
