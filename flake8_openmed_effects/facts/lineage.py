"""The order in which Python searches a class and its bases."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain


def lineage(start: str, bases_of: Callable[[str], Sequence[str]]) -> list[str]:
    return _lineage(start, bases_of, {})


def _lineage(
    path: str, bases_of: Callable[[str], Sequence[str]], known: dict[str, list[str]]
) -> list[str]:
    if path not in known:
        known[path] = []  # What a cycle gets.
        bases = [base for base in bases_of(path) if known.get(base) != []]
        lines = [_lineage(base, bases_of, known) for base in bases]
        inherited = _merged(*lines, bases) if len(lines) > 1 else chain(*lines)
        known[path] = [path, *inherited]
    return known[path]


def _merged(*lines: list[str]) -> list[str]:
    """C3. Where Python would refuse the bases, the earliest goes first."""
    waits = Counter(path for line in lines for path in line[1:])
    stacks = [line[::-1] for line in lines]
    found: dict[str, None] = {}
    while heads := [stack[-1] for stack in stacks if stack]:
        found[next((path for path in heads if not waits[path]), heads[0])] = None
        for stack in stacks:
            while stack and stack[-1] in found:
                stack.pop()
                waits.subtract(stack[-1:])
    return list(found)
