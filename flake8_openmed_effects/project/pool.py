"""Sharing the reading of files among processes, when there is enough of it."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .layout import Layout
from .reader import Reader

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Job = TypeVar("Job")
Result = TypeVar("Result")

# Below this many bytes of source, starting workers costs more than it saves.
_WORTH_SHARING = 400_000
_MAX_WORKERS = 8
_BATCH_BYTES = 150_000

_reader: Reader


def default_workers() -> int:
    affinity = os.sched_getaffinity(0) if sys.platform == "linux" else None
    return min(len(affinity) if affinity else os.cpu_count() or 1, _MAX_WORKERS)


class _Task:
    future: "Future[list[Any]]"

    def __init__(self, work: Callable[[Reader, Any], Any], batch: list[Any]) -> None:
        self.work = work
        self.batch = batch

    def withdraw(self) -> bool:
        """False if a worker has it already."""
        if not self.future.cancel():
            return False
        # When a worker dies, Python 3.11 fails cancelled futures too, and then hangs.
        self.future.set_exception = lambda exception: None  # type: ignore[method-assign]
        return True


class Pool:
    def __init__(self, reader: Reader, workers: int) -> None:
        self._reader = reader
        self._workers = workers
        self._executor: ProcessPoolExecutor | None = None
        self._tasks: list[_Task] = []

    def map(
        self, work: Callable[[Reader, Job], Result], jobs: Sequence[tuple[Job, int]]
    ) -> Iterator[tuple[Job, Result]]:
        """Each job comes with its size. Results come in no set order.

        Workers start at once, and ahead of any earlier jobs that are still waiting.
        """
        total = sum(size for _, size in jobs)
        is_worth_it = len(jobs) > 1 and (self._executor or total > _WORTH_SHARING)
        executor = self._start() if is_worth_it else None
        if executor is None:
            return ((job, work(self._reader, job)) for job, _ in jobs)
        overtaken = [task for task in self._tasks if task.withdraw()]
        limit = min(_BATCH_BYTES, total // (4 * self._workers))
        tasks = [_Task(work, batch) for batch in _batches(jobs, limit)]
        self._tasks = tasks + overtaken
        for task in self._tasks:
            task.future = executor.submit(_run, task.work, task.batch)
        return (
            pair
            for task in tasks
            for pair in zip(task.batch, task.future.result(), strict=True)
        )

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None

    def _start(self) -> "ProcessPoolExecutor | None":
        if self._executor is None and self._workers > 1:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            if multiprocessing.current_process().daemon:  # One of flake8's workers.
                return None
            can_fork = sys.platform == "linux" and threading.active_count() == 1
            context = multiprocessing.get_context("fork" if can_fork else "spawn")
            try:
                self._executor = ProcessPoolExecutor(
                    self._workers,
                    context,
                    _begin,
                    (self._reader.layout, self._reader.buffers),
                )
            except (OSError, NotImplementedError):  # A sandbox with no semaphores.
                self._workers = 1
        return self._executor


def _batches(jobs: Sequence[tuple[Job, int]], limit: int) -> Iterator[list[Job]]:
    """The largest files first, so that no worker is left with one at the end."""
    batch, filled = [], 0
    for job, size in sorted(jobs, key=lambda pair: -pair[1]):
        batch.append(job)
        filled += size + 1
        if filled > limit:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def _begin(layout: Layout, buffers: Mapping[str, str]) -> None:
    global _reader
    _reader = Reader(layout, buffers)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports an interrupt.
    gc.disable()
    gc.freeze()


def _run(work: Callable[[Reader, Job], Result], batch: list[Job]) -> list[Result]:
    results = [work(_reader, job) for job in batch]
    gc.collect(0)  # Only what this batch has left.
    return results
