"""A connection to Dask, and which of its workers can do the work."""

import asyncio
import logging
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing import resource_tracker

import dask.config
from distributed import Client, LocalCluster

from fewest.distributed import _tasks

Cluster = Client | str | int | None

RESUMES = "the same command resumes the job"
_LACKS = "lacks the package (pip install 'fewest[dask]')"

# The longest wait for an answer that can be asked for again.
_ANSWER_SECONDS = 5
_PATIENCE_SECONDS = 3
_NO_ANSWER = (OSError, asyncio.TimeoutError)

_log = logging.getLogger("fewest")


class SchedulerLostError(ConnectionError):
    def __init__(self) -> None:
        super().__init__(f"the scheduler was lost, or it dropped the job; {RESUMES}")


def _deafen() -> None:
    """Keeps Ctrl-C from this thread and the workers that it starts, which would each print it."""
    if sys.platform != "win32":
        # Started later, it would let the signal through again.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _start_local(workers: int | None, stack: ExitStack) -> str:
    if workers is not None and workers < 1:
        raise ValueError("a cluster needs a worker")
    local = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        # Even with no dashboard, the scheduler would serve HTTP on port 8787.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        # A worker's failure reaches the caller as an exception.
        silence_logs=logging.CRITICAL,
    )
    address: str = stack.enter_context(local).scheduler_address
    return address


def connect(cluster: Cluster, stack: ExitStack) -> Client:
    """Whatever this starts is closed with the stack."""
    if not isinstance(cluster, Client):
        # Dask's log of its last thousand messages would hold their puzzles.
        stack.enter_context(dask.config.set({"distributed.admin.low-level-log-length": 1}))
    if not isinstance(cluster, Client | str):
        # On another thread, so that Ctrl-C finds the cluster whole and can close it.
        with ThreadPoolExecutor(1, initializer=_deafen) as starter:
            cluster = starter.submit(_start_local, cluster, stack).result()
    if isinstance(cluster, str):
        try:
            cluster = stack.enter_context(Client(cluster, set_as_default=False))
        except OSError as error:
            raise OSError(f"no scheduler answers at {cluster}; {RESUMES}") from error
    assert isinstance(cluster, Client)
    return cluster


class Roster:
    """The workers, which may come and go."""

    def __init__(self, client: Client) -> None:
        self._client = client
        # Each worker's release, or None if it lacks the package.
        self._releases: dict[str, str | None] = {}
        self._said: set[str] = set()
        self._last_staffed = time.monotonic()
        self.threads = 0
        # The workers that may be given tasks, or None if there is no reason to bar any.
        self.allowed: list[str] | None = None

    def _say(self, note: str) -> None:
        if note not in self._said:
            self._said.add(note)
            _log.warning("note: %s", note)

    def _ask(self, workers: list[str]) -> None:
        answers = self._client.run(
            _tasks.release, workers=workers, on_error="return", callback_timeout=_ANSWER_SECONDS
        )
        for worker, answer in answers.items():
            if isinstance(answer, str):
                self._releases[worker] = answer
            elif isinstance(answer, AttributeError):
                self._releases[worker] = "an earlier release"
            elif not isinstance(answer, _NO_ANSWER):
                self._releases[worker] = None

    def refresh(self) -> None:
        if self._client.status != "running":
            raise SchedulerLostError
        try:
            present: dict[str, int] = self._client.nthreads(callback_timeout=_ANSWER_SECONDS)
            if strangers := [worker for worker in present if worker not in self._releases]:
                self._ask(strangers)
        except _NO_ANSWER:
            if self._client.status != "running":
                raise SchedulerLostError from None
            self._say("the cluster is slow to answer; still waiting")
            return
        self._releases = {name: has for name, has in self._releases.items() if name in present}
        self._judge(present)

    def _judge(self, present: dict[str, int]) -> None:
        own = _tasks.release()
        fit = sorted(worker for worker, has in self._releases.items() if has == own)
        unfit = {worker: has for worker, has in self._releases.items() if has != own}
        self.threads = sum(present[worker] for worker in fit)
        self.allowed = fit if unfit else None
        for worker, has in unfit.items():
            refusal = f"the worker {worker} " + (f"has {has}, not {own}" if has else _LACKS)
            if has and len(unfit) == len(present):
                raise ValueError(f"{refusal}; once they agree, {RESUMES}")
            self._say(f"{refusal}, so it gets no work")
        if fit:
            self._last_staffed = time.monotonic()
        elif time.monotonic() - self._last_staffed > _PATIENCE_SECONDS:
            self._say("the cluster has no worker for this job; waiting for one")
