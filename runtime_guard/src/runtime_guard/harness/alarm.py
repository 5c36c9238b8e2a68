"""Ends a blocking hang without moving the adapter off the calling thread."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from .activity import current

_SOONEST = 1e-6  # Zero would switch the timer off.
_REPEAT_SECONDS = 0.05  # For an adapter that swallows the first interruption.

# Only the main thread comes here. Runs that share an event loop share the timer.
_deadlines: list[float] = []
_restore = ExitStack()


class TimeLimitReached(BaseException):
    """Not an `Exception`, so that an adapter's retry loop does not catch it."""


def available() -> bool:
    return (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
    )


@contextmanager
def interrupt_at(deadline: float) -> Iterator[None]:
    """From the deadline on, raise in any code of an overdue case, and nowhere else."""
    if not available():
        yield
        return
    if not _deadlines:
        _take_over_timer()
    _deadlines.append(deadline)
    try:
        _set_timer(min(_deadlines), _REPEAT_SECONDS)
        yield
    finally:
        _deadlines.remove(deadline)
        if _deadlines:
            _set_timer(min(_deadlines), _REPEAT_SECONDS)
        else:
            _restore.close()


def _take_over_timer() -> None:
    """Put aside another user's alarm, such as a test runner's time limit."""
    remaining, interval = signal.setitimer(signal.ITIMER_REAL, 0)
    if remaining:
        _restore.callback(_set_timer, time.monotonic() + remaining, interval)
    previous = signal.signal(signal.SIGALRM, _on_alarm)
    _restore.callback(signal.signal, signal.SIGALRM, previous or signal.SIG_DFL)
    _restore.callback(signal.setitimer, signal.ITIMER_REAL, 0)


def _set_timer(deadline: float, interval: float) -> None:
    signal.setitimer(
        signal.ITIMER_REAL, max(deadline - time.monotonic(), _SOONEST), interval
    )


def _on_alarm(signum: int, frame: object) -> None:
    activity = current.get(None)
    if activity is not None and activity.expire_if_overdue():
        raise TimeLimitReached
