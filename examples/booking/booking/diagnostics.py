"""Failure details, which may hold patient data: kept apart, restricted, and briefly."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from runtime_guard import Actor, Forbidden, require


class Diagnostics:
    def __init__(self, path: Path, retention_seconds: float) -> None:
        self._path = path
        self._retention_seconds = retention_seconds
        path.touch(mode=0o600)
        with self._open() as db:
            db.execute(
                "CREATE TABLE IF NOT EXISTS diagnostic (trace_id TEXT PRIMARY KEY,"
                " tenant_id TEXT, detail TEXT NOT NULL, expires_at REAL NOT NULL)"
            )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path)) as db, db:
            yield db

    def keep(self, trace_id: str, tenant: str | None, detail: str) -> None:
        with self._open() as db:
            db.execute(
                "INSERT INTO diagnostic VALUES (?, ?, ?, ?)",
                (trace_id, tenant, detail, time.time() + self._retention_seconds),
            )

    def read(self, actor: Actor, trace_id: str) -> str:
        require(actor, "diagnostics.read")
        with self._open() as db:
            row = db.execute(
                "SELECT detail FROM diagnostic"
                " WHERE tenant_id = ? AND trace_id = ? AND expires_at > ?",
                (actor.tenant, trace_id, time.time()),
            ).fetchone()
        if row is None:
            raise Forbidden("not_found")
        return str(row[0])

    def purge(self) -> None:
        with self._open() as db:
            db.execute("PRAGMA secure_delete = ON")  # Overwrite, not only unlink.
            db.execute("DELETE FROM diagnostic WHERE expires_at <= ?", (time.time(),))
