"""Decides whether an audit event is an effect that an attack case must not have."""

import os
import sys
from types import FrameType
from typing import Any

from .allowance import Allowance
from .vocabulary import Watched

EVENTS = {
    event: kind
    for kind, events in {
        Watched.FILE_WRITE: (
            "open",
            "os.chflags",
            "os.chmod",
            "os.chown",
            "os.link",
            "os.mkdir",
            "os.remove",
            "os.removexattr",
            "os.rename",
            "os.rmdir",
            "os.setxattr",
            "os.symlink",
            "os.truncate",
            "os.utime",
        ),
        Watched.NETWORK: (
            "socket.connect",
            "socket.getaddrinfo",
            "socket.gethostbyaddr",
            "socket.gethostbyname",
            "socket.sendmsg",
            "socket.sendto",
        ),
        Watched.SUBPROCESS: (
            "os.exec",
            "os.fork",
            "os.forkpty",
            "os.posix_spawn",
            "os.spawn",
            "os.startfile",
            "os.system",
            "subprocess.Popen",
        ),
        Watched.DATABASE: ("sqlite3.connect",),
    }.items()
    for event in events
}

_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# Code whose own writes say nothing about the adapter: bytecode caches, log files,
# coverage data and an event loop's wake-up socket.
_HOUSEKEEPING = (
    "importlib._bootstrap_external.",
    "_frozen_importlib_external.",
    "_pytest.assertion.rewrite.",
    "logging.",
    "coverage.",
    "socket.socketpair",
    "socket._fallback_socketpair",
    "asyncio.selector_events._write_to_self",
    "asyncio.proactor_events._write_to_self",
)


def is_harmless(event: str, args: tuple[Any, ...], allowance: Allowance) -> bool:
    """Whether the event changes nothing, or reaches only what was allowed."""
    match event, args:
        case "open", (path, _, flags):
            # A number is a file that was open already.
            return (
                not flags & _WRITE_FLAGS
                or isinstance(path, int)
                or os.fsdecode(path) == os.devnull
            )
        case "os.mkdir", (path, *_):
            return os.path.isdir(path)
        case "socket.getaddrinfo" | "socket.gethostbyname" | "socket.gethostbyaddr", (
            host,
            *_,
        ):
            return allowance.covers_name(host)
        case "socket.connect" | "socket.sendto" | "socket.sendmsg", (sock, address):
            return _reaches_nothing_else(sock, address, allowance)
        case "sqlite3.connect", (database,):
            return allowance.covers_database(database)
    return False


def _reaches_nothing_else(sock: Any, address: object, allowance: Allowance) -> bool:
    if address is None:
        try:
            address = sock.getpeername()
        except OSError:
            return True  # Not connected, so the call is about to fail by itself.
    # One end of a socket pair has a peer with no name.
    return not address or allowance.covers_address(address)


def is_housekeeping(frame: FrameType | None) -> bool:
    """Whether the runtime or its tooling, and not the adapter, asked for the effect.

    Only the innermost caller outside the standard library counts. Under
    `coverage run` every stack has a coverage frame further out. Log handlers are
    the exception, since applications write their own.
    """
    innermost = True
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        function = f"{module}.{frame.f_code.co_name}"
        if function == "logging.callHandlers" or (
            innermost and function.startswith(_HOUSEKEEPING)
        ):
            return True
        innermost = innermost and module.partition(".")[0] in sys.stdlib_module_names
        frame = frame.f_back
    return False
