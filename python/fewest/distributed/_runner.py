"""Hands shards to Dask, and gives back their texts in order."""

import logging
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from multiprocessing import resource_tracker
from typing import Any

from distributed import Client, Future, LocalCluster, wait

from fewest.distributed._store import Store

Cluster = Client | str | int | None
Task = Callable[[], str]

# Enough to keep workers busy, and few enough that a job of any size fits in the scheduler.
_QUEUED_PER_THREAD = 4
_RETRIES = 2
_RECOUNT_SECONDS = 5


def _deafen() -> None:
    """Keeps Ctrl-C from this thread and the workers that it starts, which would each print it."""
    if sys.platform != "win32":
        # Started later, it would let the signal through again.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


class Runner(ExitStack):
    """Starts no cluster unless a shard is missing, and leaves no task behind when it is closed."""

    def __init__(
        self, cluster: Cluster, store: Store, on_done: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self._cluster = cluster
        self._store = store
        self._on_done = on_done
        self._running: dict[Future[Any], int] = {}
        self._threads, self._counted = 1, -float("inf")

    def _start_local(self, workers: int | None) -> str:
        if workers is not None and workers < 1:
            raise ValueError("a cluster needs a worker")
        local = LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            # A worker's failure reaches the caller as an exception.
            silence_logs=logging.CRITICAL,
        )
        address: str = self.enter_context(local).scheduler_address
        return address

    @cached_property
    def _client(self) -> Client:
        cluster = self._cluster
        if not isinstance(cluster, Client | str):
            # On another thread, so that Ctrl-C finds the cluster whole and can close it.
            with ThreadPoolExecutor(1, initializer=_deafen) as starter:
                cluster = starter.submit(self._start_local, cluster).result()
        client: Client = (
            cluster
            if isinstance(cluster, Client)
            else self.enter_context(Client(cluster, set_as_default=False))
        )
        self.callback(lambda: client.cancel(list(self._running)))
        return client

    def _is_full(self) -> bool:
        """Workers may come and go, so their threads are counted now and then."""
        if self._running and time.monotonic() - self._counted > _RECOUNT_SECONDS:
            self._threads = max(sum(self._client.nthreads().values()), 1)
            self._counted = time.monotonic()
        return len(self._running) >= _QUEUED_PER_THREAD * self._threads

    def _collect(self) -> None:
        with self._client.as_current():
            done = wait(list(self._running), return_when="FIRST_COMPLETED").done
        # A shard that failed must not lose those that came with it.
        for future in sorted(done, key=lambda future: future.status != "finished"):
            self._store[self._running.pop(future)] = future.result()
            self._on_done()

    def texts(self, tasks: Iterable[Task]) -> Iterator[str]:
        """Each shard is stored as soon as it is done, though it may then wait for its turn."""
        waiting: deque[int] = deque()
        for shard, task in enumerate(tasks):
            waiting.append(shard)
            if shard in self._store:
                self._on_done()
            else:
                future = self._client.submit(task, pure=False, retries=_RETRIES, priority=-shard)
                self._running[future] = shard
            while self._is_full():
                self._collect()
            while waiting and waiting[0] in self._store:
                yield self._store[waiting.popleft()]
        while self._running:
            self._collect()
        yield from (self._store[shard] for shard in waiting)
