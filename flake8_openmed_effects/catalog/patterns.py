"""Globs over access paths, such as `httpx.Client().post`.

`*` stands for part of one name, `**` for any steps and `{a,b}` for a choice.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")

_TOKENS = re.compile(r"\*\*|[*{},]|[^*{},]+")
_REGEX = {"**": r"(?!\B\w).*", "*": r"\w*", "{": "(?:", "}": ")", ",": "|"}
_CHOICE = re.compile(r"\{([^{}]*)\}")
_LAST_STEP = re.compile(r"(.*)\.(\w+|\{[\w,]*\})")
_ROOT = re.compile(r"[.:(\[<]")


@lru_cache(maxsize=50_000)
def last_name(path: str) -> str:
    return path.rpartition(".")[2].rpartition(":")[2]


@lru_cache(maxsize=50_000)
def root_name(path: str) -> str:
    return _ROOT.split(path, maxsplit=1)[0]


def expand(glob: str) -> Iterator[str]:
    """Every glob that the choices in this one stand for."""
    choice = _CHOICE.search(glob)
    if choice is None:
        yield glob
        return
    for option in choice[1].split(","):
        yield from expand(glob[: choice.start()] + option + glob[choice.end() :])


@cache
def _compiled(glob: str) -> re.Pattern[str]:
    tokens = _TOKENS.findall(glob)
    return re.compile("".join(_REGEX.get(t) or re.escape(t) for t in tokens))


def matches(glob: str, path: str) -> bool:
    start, hint = _hints(glob)
    # Compiling is slow, and most paths can be told apart without.
    if not path.startswith(start) or hint not in path:
        return False
    return _compiled(glob).fullmatch(path) is not None


@cache
def _hints(glob: str) -> tuple[tuple[str, ...], str]:
    """How a path that fits must start, and a piece that it must hold."""
    first = _CHOICE.match(glob)
    heads = first[1].split(",") if first else [glob]
    pieces = re.split(r"\*|\{.*\}", glob)
    return tuple(re.split(r"[*{]", head)[0] for head in heads), max(pieces, key=len)


class Patterns(Generic[T]):
    """Globs in order, each with a meaning. Compiled only when a name fits."""

    def __init__(self, rows: Iterable[tuple[str, T]]) -> None:
        self.rows = [("".join(glob.split()), meaning) for glob, meaning in rows]
        self.by_name: dict[str, list[tuple[str, T]]] = {}
        self._any_name: list[tuple[str, T]] = []
        self.match = cache(self._search)
        for glob, meaning in self.rows:
            if split := _LAST_STEP.fullmatch(glob):
                for name in split[2].strip("{}").split(","):
                    self.by_name.setdefault(name, []).append((split[1], meaning))
            else:
                self._any_name.append((glob, meaning))

    def first(self, paths: Iterable[str]) -> T | None:
        for path in paths:
            if (meaning := self.match(path)) is not None:
                return meaning
        return None

    def _search(self, path: str) -> T | None:
        """The meaning of the first glob that fits; those that end in a name lead."""
        path = path.replace(":", ".")
        receiver, _, name = path.rpartition(".")
        for glob, meaning in self.by_name.get(name, ()):
            if glob == "**" or matches(glob, receiver):
                return meaning
        for glob, meaning in self._any_name:
            if matches(glob, path):
                return meaning
        return None
