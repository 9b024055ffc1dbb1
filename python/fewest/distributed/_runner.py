"""Hands shards to Dask, and stores what comes back."""

import asyncio
import pickle
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any

from distributed import Client, Future, wait
from distributed.comm.core import CommClosedError

from fewest.distributed import _tasks
from fewest.distributed._cluster import Cluster, Roster, SchedulerLostError, connect
from fewest.distributed._store import Store

Task = Callable[[], str]

# Enough to keep workers busy, and few enough that a job of any size fits in the scheduler.
_QUEUED_PER_THREAD = 4
_RETRIES = 2
_REFRESH_SECONDS = 1


class _Sealed:
    """A task that runs as it is unpickled. Dask sees only bytes, so the scheduler needs no package,
    and a worker that lacks it fails the task rather than die of the message."""

    def __init__(self, task: Task) -> None:
        self._task = task

    def __reduce__(self) -> tuple[Any, ...]:
        return _tasks.run, (_tasks.release(), self._task)


class Runner(ExitStack):
    """Starts no cluster unless a shard is missing, and leaves no task behind when it is closed."""

    def __init__(
        self, cluster: Cluster, store: Store, on_done: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self._cluster = cluster
        self._store = store
        self._on_done = on_done
        self._missing: dict[int, Task] = {}
        self._running: dict[Future[Any], int] = {}
        self._refreshed = -float("inf")

    @cached_property
    def _client(self) -> Client:
        client = connect(self._cluster, self)
        self.callback(self._cancel)
        return client

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self._client)

    def _cancel(self) -> None:
        if self._running and self._client.status == "running":
            self._client.cancel(list(self._running))
        self._running.clear()

    def _refresh(self) -> None:
        """Tasks that may be with a worker that cannot do them are taken back."""
        allowed = self._roster.allowed
        self._roster.refresh()
        self._refreshed = time.monotonic()
        if self._roster.allowed != allowed:
            self._cancel()

    def _submit(self) -> None:
        if time.monotonic() - self._refreshed > _REFRESH_SECONDS:
            self._refresh()
        if self._client.status != "running":
            raise SchedulerLostError
        if self._roster.allowed == []:
            return
        for shard in sorted(self._missing.keys() - self._running.values()):
            future = self._client.submit(
                pickle.loads,
                pickle.dumps(_Sealed(self._missing[shard])),
                key=f"fewest-{secrets.token_hex(16)}",
                retries=_RETRIES,
                priority=-shard,
                workers=self._roster.allowed,
            )
            self._running[future] = shard

    def _collect(self) -> None:
        self._submit()
        if not self._running:
            time.sleep(_REFRESH_SECONDS)
            return
        with self._client.as_current(), suppress(asyncio.TimeoutError, CancelledError):
            wait(list(self._running), _REFRESH_SECONDS, "FIRST_COMPLETED")
        # A shard that failed must not lose those that came with it.
        for future in [future for future in self._running if future.status == "finished"]:
            self._keep(future, _result(future))
        if any(future.status in ("error", "cancelled") for future in self._running):
            self._refresh()
            for future in self._running:
                if future.status in ("error", "cancelled"):
                    _result(future)

    def _keep(self, future: "Future[Any]", text: str) -> None:
        shard = self._running.pop(future)
        self._store[shard] = text
        del self._missing[shard]
        self._on_done()

    def run(self, tasks: Iterable[Task], first: int = 0) -> Iterator[int]:
        """Stores each shard as soon as it is done, and gives their numbers in order.

        What an earlier call left undone is dropped.
        """
        self._cancel()
        self._missing.clear()
        waiting: deque[int] = deque()
        for shard, task in enumerate(tasks, first):
            waiting.append(shard)
            if shard in self._store:
                self._on_done()
            else:
                self._missing[shard] = task
                self._submit()
                while len(self._missing) >= _QUEUED_PER_THREAD * max(self._roster.threads, 1):
                    self._collect()
            while waiting and waiting[0] not in self._missing:
                yield waiting.popleft()
        while self._missing:
            self._collect()
        yield from waiting


def _result(future: "Future[Any]") -> str:
    try:
        text: str = future.result()
    except (CancelledError, CommClosedError):
        raise SchedulerLostError from None
    return text
