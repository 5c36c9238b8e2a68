"""Python's check of the functions that were not read, while other work goes on."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ..facts.source import is_valid
from .pool import Pool
from .reader import Draft, Reader


class _Check(NamedTuple):
    path: str
    digest: bytes
    unparsed: Sequence[str]


class SyntaxChecks:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._digests: dict[str, bytes] = {}
        self._unproven: set[str] = set()
        self._running: list[Iterator[tuple[_Check, bool]]] = []

    def start(self, drafts: Mapping[str, Draft]) -> None:
        """One check of a file's text serves all later readings of it."""
        checks = []
        for path, (entry, unparsed, _) in drafts.items():
            is_new_text = self._digests.get(path) != entry.digest
            self._digests[path] = entry.digest
            if not unparsed:
                self._unproven.discard(path)
            elif is_new_text:
                self._unproven.add(path)
                checks.append(_Check(path, entry.digest, unparsed))
        sized = [(check, sum(map(len, check.unparsed))) for check in checks]
        self._running.append(self._pool.map(_passes, sized))

    def failed(self) -> set[str]:
        """Wait for the checks, and give the files that have not passed."""
        running, self._running = self._running, []
        for check, passed in chain(*running):
            if passed and self._digests[check.path] == check.digest:
                self._unproven.discard(check.path)
        return self._unproven.copy()


def _passes(_: Reader, check: _Check) -> bool:
    return all(map(is_valid, check.unparsed))
