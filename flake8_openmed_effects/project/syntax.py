"""Python's check of the functions that were not read, while other work goes on."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ..facts.source import is_valid
from .pool import Pool
from .reader import Draft, Reader

# A file's path, and the parts of it that no parser has seen.
_Check = tuple[str, Sequence[str]]


class SyntaxChecks:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._digests: dict[str, bytes] = {}
        self._running: list[Iterator[tuple[_Check, bool]]] = []

    def start(self, drafts: Mapping[str, Draft]) -> None:
        """One check of a file's text serves all later readings of it."""
        checks = []
        for path, (entry, unparsed, _) in drafts.items():
            if unparsed and self._digests.get(path) != entry.digest:
                self._digests[path] = entry.digest
                checks.append(((path, unparsed), sum(map(len, unparsed))))
        self._running.append(self._pool.map(_passes, checks))

    def failed(self) -> set[str]:
        """Wait for the checks, and give the files that must be parsed whole."""
        running, self._running = self._running, []
        return {path for (path, _), passed in chain(*running) if not passed}


def _passes(_: Reader, check: _Check) -> bool:
    return all(map(is_valid, check[1]))
