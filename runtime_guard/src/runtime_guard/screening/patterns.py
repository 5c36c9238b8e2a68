"""The two ways in which RE2, which takes linear time on any text, is used."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import re2  # type: ignore[import-untyped]

from .reading import Span

# Ceilings on RE2's caches, which grow only as far as the text takes them.
_PATTERN_MEMORY = 2 * 1024 * 1024
_SET_MEMORY = 64 * 1024 * 1024


class Pattern:
    """A pattern that is written out and compiled when it is first needed."""

    def __init__(self, write: Callable[[], str]) -> None:
        self._write = write
        self._regexp: Any = None

    def compiled(self) -> Any:
        # Two threads may both get here; they compile the same thing.
        if self._regexp is None:
            self._regexp = re2.compile(self._write(), _options(_PATTERN_MEMORY))
        return self._regexp

    def occurs_in(self, utf8: bytes) -> bool:
        return self.compiled().search(utf8) is not None

    def spans(self, text: str) -> Iterator[Span]:
        return (match.span() for match in self.compiled().finditer(text))


class PatternSet:
    """Tells in one pass which of several patterns occur."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._set = re2.Set.SearchSet(_options(_SET_MEMORY))
        self._all = [self._set.Add(pattern) for pattern in patterns]
        # RE2 reports running out of memory as no match; this pattern cannot miss.
        self._witness = self._set.Add("^")
        self._set.Compile()

    def matching(self, utf8: bytes) -> list[int]:
        found: list[int] | None = self._set.Match(utf8)
        if found is None:
            return self._all
        found.remove(self._witness)
        return found


def _options(max_memory: int) -> Any:
    options = re2.Options()
    options.never_capture = True
    options.longest_match = True
    options.log_errors = False
    options.max_mem = max_memory
    return options
