"""The two ways in which RE2, which takes linear time on any text, is used."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import re2  # type: ignore[import-untyped]

from .reading import Span


class Pattern:
    """A pattern that is written out and compiled when a text first needs it."""

    def __init__(self, write: Callable[[], str]) -> None:
        self._write = write

    @cached_property
    def _compiled(self) -> Any:
        return re2.compile(self._write(), _options())

    def spans(self, text: str) -> Iterator[Span]:
        return (match.span() for match in self._compiled.finditer(text))


class PatternSet:
    """Tells in one pass which of several patterns occur."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._set = re2.Set.SearchSet(_options())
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


def _options() -> Any:
    options = re2.Options()
    options.never_capture = True
    options.longest_match = True
    options.log_errors = False
    return options
