"""Runs one coroutine for both the blocking and the awaitable form of a suite.

The blocking form starts no event loop until user code returns an awaitable. A
synchronous adapter can therefore call `asyncio.run` itself.
"""

import inspect
import time
from collections.abc import Callable, Coroutine, Generator, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from ._validation import FieldError

T = TypeVar("T")

CANCEL_SECONDS = 0.1
"""How long a cancelled task gets to clean up before it is abandoned."""


class Waiter:
    """Knows whether an event loop drives the suite yet, and waits to suit."""

    def __init__(self, *, in_loop: bool) -> None:
        self.in_loop = in_loop

    async def enter_loop(self) -> None:
        """Carry on inside an event loop."""
        if not self.in_loop:
            await _LoopRequest()
            self.in_loop = True

    async def sleep(self, seconds: float) -> None:
        if self.in_loop:
            import asyncio

            await asyncio.sleep(seconds)
        else:
            time.sleep(seconds)


def run_blocking(
    start: Callable[[Waiter], Coroutine[Any, Any, T]],
    error: type[FieldError],
    field_name: str,
) -> T:
    """Run a suite to its end on the calling thread."""
    coroutine = start(Waiter(in_loop=False))
    steps = coroutine.__await__()
    try:
        next(steps)
    except StopIteration as finished:
        result: T = finished.value
        return result

    import asyncio

    if asyncio._get_running_loop() is not None:
        coroutine.close()
        raise error("loop_is_running_use_the_async_form", field_name)
    # Not asyncio.run, which waits for ever on a task or thread that will not end.
    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(_Remainder(steps))
    finally:
        if leftovers := asyncio.all_tasks(loop):
            for task in leftovers:
                task.cancel()
            loop.run_until_complete(asyncio.wait(leftovers, timeout=CANCEL_SECONDS))
        loop.close()


@contextmanager
def closing_if_unstarted(awaitable: object) -> Iterator[None]:
    """Spare the caller a "never awaited" warning when a run is refused or cancelled."""
    try:
        yield
    finally:
        if (
            inspect.iscoroutine(awaitable)
            and inspect.getcoroutinestate(awaitable) == inspect.CORO_CREATED
        ):
            awaitable.close()


class _LoopRequest:
    def __await__(self) -> Generator[None, None, None]:
        yield


class _Remainder(Generic[T]):
    """What is left of a started coroutine, which `await` itself refuses to resume."""

    def __init__(self, steps: Generator[Any, None, T]) -> None:
        self._steps = steps

    def __await__(self) -> Generator[Any, None, T]:
        return self._steps
