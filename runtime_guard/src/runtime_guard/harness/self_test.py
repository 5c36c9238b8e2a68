"""Proves that the watcher sees each kind of effect, before a run trusts it."""

import socket
import sqlite3
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from .activity import Activity
from .allowance import Allowance
from .vocabulary import EFFECT_REASONS, Watched, check


def check_watcher() -> None:
    """Try one effect of each kind, on a scratch folder and a socket of our own."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(socket.SocketType(socket.AF_INET, socket.SOCK_DGRAM)) as sock,
    ):
        sock.bind(("127.0.0.1", 0))
        probes: dict[Watched, Callable[[], object]] = {
            Watched.FILE_WRITE: lambda: Path(folder, "file").write_bytes(b""),
            Watched.NETWORK: lambda: sock.connect(sock.getsockname()),
            Watched.SUBPROCESS: lambda: subprocess.run(
                [Path(folder, "absent")], check=False
            ),
            Watched.DATABASE: lambda: sqlite3.connect(Path(folder, "database")).close(),
        }
        for kind, probe in probes.items():
            activity = Activity([], timeout=float("inf"), allowance=Allowance())
            with suppress(OSError):
                activity.new_context().run(probe)
            check(
                activity.faults == [EFFECT_REASONS[kind]],
                "watcher_self_test_failed",
                kind.value,
            )
