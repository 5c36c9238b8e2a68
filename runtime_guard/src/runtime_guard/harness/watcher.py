"""Blocks the effects of attack cases, and follows the work that a case starts.

Audit events carry most of it. Python raises none for a pool job, a new task, a
write to an open socket or, in 3.11, a new thread. Those calls are wrapped for the
length of a run.
"""

import socket
import ssl
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import Context
from functools import cache
from types import FrameType
from typing import TYPE_CHECKING, Any

from . import effects
from .activity import adopt, current, owner
from .vocabulary import EFFECT_REASONS

if TYPE_CHECKING:
    import asyncio

_lock = threading.Lock()
_runs = 0
_unwrap = ExitStack()


class EffectBlocked(PermissionError):
    """Raised in place of the effect. Catching it does not save the case."""


@contextmanager
def watching() -> Iterator[None]:
    """Watch until the last of any overlapping runs has ended."""
    global _runs
    with _lock:
        if not _runs:
            _add_audit_hook()
            _wrap_unaudited_calls()
        _runs += 1
    try:
        yield
    finally:
        with _lock:
            _runs -= 1
            if not _runs:
                _unwrap.close()


@cache
def _add_audit_hook() -> None:
    # Python cannot remove a hook, so there is only ever one.
    sys.addaudithook(_on_event)


def _on_event(event: str, args: tuple[Any, ...]) -> None:
    if _runs and (kind := effects.EVENTS.get(event)) and (origin := owner()):
        activity = origin.answerable()
        if (
            activity is None
            or activity.allowance is None
            or effects.is_harmless(event, args, activity.allowance)
            or effects.is_housekeeping(_caller())
        ):
            return
        activity.faults.append(EFFECT_REASONS[kind])
        raise EffectBlocked(f"{kind} is blocked during an attack case")


def _caller() -> FrameType | None:
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals is globals():
        frame = frame.f_back
    return frame


def _wrap_unaudited_calls() -> None:
    _wrap(threading.Thread, "start", _following_threads(threading.Thread.start))
    _wrap(ThreadPoolExecutor, "submit", _following_jobs(ThreadPoolExecutor.submit))
    # Or a pooled connection that a control opened would carry every later attack.
    _wrap(socket.socket, "send", _checking_peer(socket.socket.send))
    _wrap(socket.socket, "sendall", _checking_peer(socket.socket.sendall))
    _wrap(ssl.SSLSocket, "send", _checking_peer(ssl.SSLSocket.send))
    # Python audits a connect only once the name has resolved, and not if it fails to.
    _wrap(socket.socket, "connect", _checking_address(socket.socket.connect))
    _wrap(socket.socket, "connect_ex", _checking_address(socket.socket.connect_ex))


def _wrap(cls: type, name: str, wrapper: Callable[..., Any]) -> None:
    if name in vars(cls):
        _unwrap.callback(setattr, cls, name, vars(cls)[name])
    else:
        _unwrap.callback(delattr, cls, name)
    setattr(cls, name, wrapper)


def _checking_peer(method: Callable[..., Any]) -> Callable[..., Any]:
    def checked(sock: socket.socket, *args: Any, **kwargs: Any) -> Any:
        _on_event("socket.sendmsg", (sock, None))
        return method(sock, *args, **kwargs)

    return checked


def _checking_address(method: Callable[..., Any]) -> Callable[..., Any]:
    def checked(sock: socket.socket, address: object) -> Any:
        _on_event("socket.connect", (sock, address))
        return method(sock, address)

    return checked


def _following_threads(start: Callable[..., None]) -> Callable[..., None]:
    def followed(thread: threading.Thread) -> None:
        adopt(thread)
        start(thread)

    return followed


def _following_jobs(submit: Callable[..., Future[Any]]) -> Callable[..., Future[Any]]:
    def followed(
        pool: object, function: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> Any:
        activity = owner()
        if activity is None:
            return submit(pool, function, *args, **kwargs)

        def job() -> Any:
            token = current.set(activity)
            try:
                return function(*args, **kwargs)
            finally:
                current.reset(token)

        # The job belongs to the case. A worker that the pool starts for it does not.
        unowned = Context()
        unowned.run(current.set, None)
        future = unowned.run(submit, pool, job)
        activity.jobs.append(future)
        return future

    return followed


class _TaskFollower:
    """A task factory that gives each new task to the case that creates it."""

    def __init__(self, previous: Any) -> None:
        self.previous = previous
        self.users = 0

    def __call__(
        self, loop: Any, coroutine: Any, /, **options: Any
    ) -> "asyncio.Future[Any]":
        import asyncio

        task: asyncio.Future[Any]
        if self.previous is None:
            task = asyncio.Task(coroutine, loop=loop, **options)
        else:
            task = self.previous(loop, coroutine, **options)
        if activity := owner():
            activity.jobs.append(task)
            # Otherwise asyncio logs the text of an exception that nobody collected.
            task.add_done_callback(_collect_exception, context=Context())
        return task


def _collect_exception(task: "asyncio.Future[Any]") -> None:
    if not task.cancelled():
        task.exception()


@contextmanager
def following_tasks() -> Iterator[None]:
    """Follow the tasks that cases create on this thread's running loop, if any."""
    loop = (
        sys.modules["asyncio"]._get_running_loop() if "asyncio" in sys.modules else None
    )
    if loop is None:
        yield
        return
    factory = loop.get_task_factory()
    follower = factory if isinstance(factory, _TaskFollower) else _TaskFollower(factory)
    follower.users += 1
    loop.set_task_factory(follower)
    try:
        yield
    finally:
        follower.users -= 1
        if not follower.users:
            loop.set_task_factory(follower.previous)
