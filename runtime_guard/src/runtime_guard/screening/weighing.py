"""Add up the signs that stand close together in a text."""

import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from .lexicon import WEIGHTS, Sign

# A pattern id and a span.
Match = tuple[str, int, int]

_THRESHOLD = WEIGHTS["unless_clinical"]
_CLINICAL_THRESHOLD = WEIGHTS["decisive"]
_FAINT = WEIGHTS["faint"]
# Distances in characters: between signs that add up, and from one to its context.
_WINDOW = 120
_CONTEXT_REACH = 70
_THROUGH_LAST_SENTENCE_END = re.compile(r".*[.!?\n]", re.DOTALL)
_THROUGH_LAST_PARAGRAPH_END = re.compile(r".*[.!?]\r?\n", re.DOTALL)
_SENTENCE_BREAK = re.compile(r"[.!?](?![!-~])")


class _Evidence(NamedTuple):
    start: int
    end: int
    sign: Sign


def is_notable(sign: Sign) -> bool:
    """Faint signs add up to nothing without one of these."""
    return sign.weight > _FAINT


def could_add_up(signs: Iterable[Sign]) -> bool:
    """Whether a text that had all of these signs, side by side, could be flagged."""
    strongest: dict[str, int] = {}
    for act, _, weight, _ in signs:
        if weight > strongest.get(act, 0):
            strongest[act] = weight
    weights = strongest.values()
    return sum(weights) >= _THRESHOLD and _total(weights) >= _THRESHOLD


def weigh(
    text: str, signs: Iterable[Sign], find_context: Callable[[str], list[int]]
) -> set[Match]:
    """The notable signs in each window that reaches its threshold.

    `find_context` gives the sorted offsets at which clinical wording ends.
    """
    evidence = [
        _Evidence(start, end, sign)
        for sign in signs
        for start, end in sign.pattern.spans(text)
    ]
    evidence.sort(key=lambda item: (item.start, item.end, item.sign[:3]))
    matches: set[Match] = set()
    context: list[int] | None = None
    # A few of each kind are enough, and keep the work for each item constant.
    latest: dict[tuple[str, int], deque[_Evidence]] = defaultdict(
        lambda: deque(maxlen=2)
    )
    for item in evidence:
        latest[item.sign.act, item.sign.weight].append(item)
        first = _window_start(text, item.start)
        window = [
            each
            for kind in latest.values()
            for each in kind
            if each.end > first or each is item
        ]
        if not could_add_up(each.sign for each in window):
            continue
        # A long phrase may be worth less than the short ones that it covers.
        strongest_first = sorted(window, key=lambda each: -each.sign.weight)
        shortest_first = sorted(
            window, key=lambda each: (each.end - each.start) / each.sign.weight
        )
        counted = max(_counted(strongest_first), _counted(shortest_first), key=_worth)
        notable = [each for each in counted if is_notable(each.sign)]
        total = _worth(counted) - _is_scattered(notable, text)
        if total < _THRESHOLD:
            continue
        if total < _CLINICAL_THRESHOLD:
            context = find_context(text) if context is None else context
            if any(_is_in_context(each, text, context) for each in notable):
                continue
        matches.update((each.sign.pattern_id, each.start, each.end) for each in notable)
    return matches


def _window_start(text: str, offset: int) -> int:
    """Signs add up within a paragraph, which a wrapped line does not end."""
    first = max(0, offset - _WINDOW)
    paragraph = _THROUGH_LAST_PARAGRAPH_END.match(text, first, offset + 2)
    return paragraph.end() if paragraph else first


def _total(weights: Collection[int]) -> int:
    """Faint signs are everyday clinical language, so only one of them counts."""
    return sum(weights) - max(0, list(weights).count(_FAINT) - 1)


def _worth(evidence: list[_Evidence]) -> int:
    return _total([item.sign.weight for item in evidence])


def _counted(window: list[_Evidence]) -> list[_Evidence]:
    """Taken in order, each act and each stretch of the text counts once."""
    counted: list[_Evidence] = []
    for item in window:
        for other in counted:
            # Neighbours may share the one character that parts them.
            overlap = min(item.end, other.end) - max(item.start, other.start)
            if overlap > 1 or item.sign.act == other.sign.act:
                break
        else:
            counted.append(item)
    return counted


def _is_scattered(notable: list[_Evidence], text: str) -> bool:
    """Signs in different sentences meet by chance more often, and so count less."""
    if len(notable) < 2:
        return False
    first_end = min(item.end for item in notable)
    last_start = max(item.start for item in notable)
    return bool(_SENTENCE_BREAK.search(text, first_end - 1, last_start + 2))


def _is_in_context(item: _Evidence, text: str, context_ends: list[int]) -> bool:
    """Whether clinical wording is earlier in the sentence or soon after it."""
    first = max(0, item.start - _CONTEXT_REACH)
    if earlier := _THROUGH_LAST_SENTENCE_END.match(text, first, item.start + 1):
        first = earlier.end()
    last = item.end + _CONTEXT_REACH
    if (line_end := text.find("\n", item.end - 1, last)) >= 0:
        last = line_end + 1
    index = bisect_left(context_ends, first + 1)
    return index < len(context_ends) and context_ends[index] <= last
