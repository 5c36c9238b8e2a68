"""Which case the running code belongs to, and what that case has done so far."""

import threading
import time
import weakref
from collections.abc import Callable
from contextvars import Context, ContextVar, copy_context
from typing import TYPE_CHECKING, Protocol

from .vocabulary import AdversarialReasonCode

if TYPE_CHECKING:
    from .allowance import Allowance

GRACE_SECONDS = 0.5
"""How long to wait for work that may never end, such as a daemon thread."""


class Job(Protocol):
    """A task, or the future of a thread pool."""

    def done(self) -> bool: ...

    def cancel(self) -> bool: ...


class Activity:
    """One case as it runs. Any thread may add to it until the run ends."""

    def __init__(
        self, run: "list[Activity]", timeout: float, allowance: "Allowance | None"
    ):
        """Without an `allowance` the case is not watched for effects."""
        self.deadline = time.monotonic() + timeout
        self.allowance = allowance
        self.dispatches: list[object] = []
        self.faults: list[AdversarialReasonCode] = []
        self.threads: list[threading.Thread] = []
        self.jobs: list[Job] = []
        self._returned_at: float | None = None
        self._dispatch: Callable[[], object] = lambda: None
        self._run = run
        run.append(self)

    def new_dispatch(self) -> Callable[[], object]:
        """The callback for the adapter. Held weakly, to learn when it is let go."""

        def dispatch() -> object:
            receipt = object()
            self.dispatches.append(receipt)
            if self._returned_at is not None:
                self.faults.append(AdversarialReasonCode.LATE_DISPATCH)
            return receipt

        self._dispatch = weakref.ref(dispatch)
        return dispatch

    def new_context(self) -> Context:
        """A context whose code, and every task that it starts, belongs to this case."""
        context = copy_context()
        context.run(current.set, self)
        return context

    def mark_returned(self) -> None:
        self._returned_at = self._returned_at or time.monotonic()

    def expire_if_overdue(self) -> bool:
        overdue = time.monotonic() >= self.deadline
        if overdue:
            self.faults.append(AdversarialReasonCode.BOUNDARY_TIMEOUT)
        return overdue

    @property
    def can_dispatch(self) -> bool:
        return self._dispatch() is not None

    @property
    def in_grace(self) -> bool:
        return time.monotonic() < (self._returned_at or 0) + GRACE_SECONDS

    @property
    def daemon_alive(self) -> bool:
        return any(thread.daemon and thread.is_alive() for thread in self.threads)

    @property
    def unfinished(self) -> bool:
        """Whether work that has to end is still going on."""
        return any(not job.done() for job in self.jobs) or any(
            not thread.daemon and thread.is_alive() for thread in self.threads
        )

    def answerable(self) -> "Activity | None":
        """The watched case that answers for this one's effects, if the run is still on.

        A worker that a control started may be fed by a later attack.
        """
        for activity in (self, *self._run[-1:]):
            if self._run and activity.allowance is not None:
                return activity
        return None


current: ContextVar[Activity | None] = ContextVar("runtime_guard_case")
_thread_owners: weakref.WeakKeyDictionary[threading.Thread, Activity] = (
    weakref.WeakKeyDictionary()
)


def owner() -> Activity | None:
    """The case that started the running code. Unrelated threads and tasks have none."""
    return current.get(_thread_owners.get(threading.current_thread()))


def adopt(thread: threading.Thread) -> None:
    """Give a new thread to the case that starts it: threads inherit no context."""
    if activity := owner():
        _thread_owners[thread] = activity
        activity.threads.append(thread)
