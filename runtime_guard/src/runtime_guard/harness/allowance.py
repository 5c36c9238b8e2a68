"""The hosts and databases that `allow=` lets a policy check read."""

import os
import re
import socket
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .vocabulary import AdversarialSuiteValidationError, check

_HOST_AND_PORT = re.compile(r"(?:([\w.-]+)|\[([0-9a-f:.]+)\])(?::([0-9]{1,5}))?")
_READING_ACTIONS = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
    sqlite3.SQLITE_TRANSACTION,
    sqlite3.SQLITE_SAVEPOINT,
}


class Allowance:
    """Sorts the entries of `allow=`, and says whether a target is among them."""

    def __init__(self, entries: Iterable[object] = ()) -> None:
        is_list = isinstance(entries, Iterable) and not isinstance(entries, str)
        check(is_list, "expected_a_list", "allow")
        self._hosts: list[tuple[str, int | None]] = []
        self._files: list[Path] = []
        self._connections: list[sqlite3.Connection] = []
        for entry in entries:
            if isinstance(entry, sqlite3.Connection):
                self._connections.append(entry)
            elif isinstance(entry, str | os.PathLike) and os.path.isfile(entry):
                self._files.append(Path(entry).resolve())
            elif isinstance(entry, str) and (
                found := _HOST_AND_PORT.fullmatch(entry.lower())
            ):
                name, address, port = found.groups()
                self._hosts.append((name or address, int(port) if port else None))
            else:
                raise AdversarialSuiteValidationError("not_a_host_or_database", "allow")
        try:
            with self.databases_read_only(lambda: None):
                return
        except sqlite3.Error:
            pass
        raise AdversarialSuiteValidationError("unreadable_database", "allow")

    @property
    def used(self) -> bool:
        return bool(self._hosts or self._files or self._connections)

    def covers_name(self, host: object) -> bool:
        """Whether the name may be looked up."""
        return any(name == _host_text(host) for name, _ in self._hosts)

    def covers_address(self, address: object) -> bool:
        """Whether a socket address is an allowed host, or one that it resolves to."""
        if not isinstance(address, tuple) or len(address) < 2:
            return False
        host = _host_text(address[0])
        names = [name for name, port in self._hosts if port in (None, address[1])]
        return host in names or any(host in _addresses(name) for name in names)

    def covers_database(self, database: str | bytes | os.PathLike[str]) -> bool:
        name = os.fsdecode(database)
        if name.startswith("file:"):
            name = unquote(urlsplit(name).path)
        return name == ":memory:" or Path(name).resolve() in self._files

    @contextmanager
    def databases_read_only(self, on_write: Callable[[], None]) -> Iterator[None]:
        """Refuse writes on allowed connections, and notice commits to allowed files."""

        def authorize(action: int, *details: str | None) -> int:
            if action in _READING_ACTIONS:
                return sqlite3.SQLITE_OK
            on_write()
            return sqlite3.SQLITE_DENY

        with ExitStack() as stack:
            for connection in self._connections:
                connection.set_authorizer(authorize)
                stack.callback(connection.set_authorizer, None)
            for file in self._files:
                stack.enter_context(_noticing_commits(file, on_write))
            yield


@contextmanager
def _noticing_commits(file: Path, on_commit: Callable[[], None]) -> Iterator[None]:
    # A connection's data_version changes whenever another connection commits.
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as witness:
        before = witness.execute("PRAGMA data_version").fetchall()
        yield
        with suppress(sqlite3.Error):  # A writer that still holds the lock counts too.
            if witness.execute("PRAGMA data_version").fetchall() == before:
                return
        on_commit()


def _host_text(host: object) -> str:
    return (os.fsdecode(host) if isinstance(host, bytes) else str(host)).lower()


def _addresses(name: str) -> list[object]:
    try:
        return [address[0] for *_, address in socket.getaddrinfo(name, None)]
    except OSError:
        return []
