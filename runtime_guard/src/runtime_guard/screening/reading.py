"""Text derived from other text, with the way back to the source's offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

Span = tuple[int, int]
# A source cut into pieces, what each piece reads as, and the source's own reading if
# it is one.
Trace = tuple[list[str], list[str], "Reading | None"]
# A text that every match holds, which is quick to look for; a pattern whose only group
# is the whole match, or None if that text is; and what a match reads as.
Substitution = tuple[str, re.Pattern[str] | None, Any]


class Reading:
    """Offsets are worked out on demand, since nearly all text has no finding."""

    __slots__ = ("_parent", "_starts", "_trace", "text")

    def __init__(self, text: str, trace: Callable[[], Trace]) -> None:
        self.text = text
        self._trace = trace
        self._parent: Reading | None = None
        self._starts: list[list[int]] | None = None

    def source_span(self, start: int, end: int) -> Span:
        """Where in the source `text[start:end]` came from."""
        first = self._origin(start)[0]
        # White space of our own making may stand for no source at all.
        span = first, max(first + 1, self._origin(end - 1)[1])
        return self._parent.source_span(*span) if self._parent else span

    def _origin(self, offset: int) -> Span:
        if self._starts is None:
            *sides, self._parent = self._trace()
            self._starts = [list(accumulate(map(len, s), initial=0)) for s in sides]
        in_source, in_text = self._starts
        index = bisect_right(in_text, offset) - 1
        start, end = in_source[index : index + 2]
        if end - start != in_text[index + 1] - in_text[index]:
            return start, end
        start += offset - in_text[index]
        return start, start + 1


def assemble(
    pieces: list[str], outputs: list[str], parent: Reading | None = None
) -> Reading:
    return Reading("".join(outputs), lambda: (pieces, outputs, parent))


def rewrite(
    text: str,
    pattern: re.Pattern[str],
    read: Callable[[str], str],
    parent: Reading | None = None,
) -> Reading:
    """Pass each match through `read`. The pattern's only group is the whole match."""
    pieces = pattern.split(text)
    outputs = pieces.copy()
    outputs[1::2] = map(read, pieces[1::2])
    return assemble(pieces, outputs, parent)


def substitute(source: str, steps: Sequence[Substitution], trims: bool) -> Reading:
    """Like a `rewrite` for each step in turn, but with far less work until traced."""
    text = source
    for telltale, pattern, output in steps:
        if pattern is None:
            text = text.replace(telltale, output)
        elif telltale in text:
            text = pattern.sub(output, text)
    text = text.strip() if trims else text
    return Reading(text, partial(_trace, source, steps, trims))


def _trace(source: str, steps: Sequence[Substitution], trims: bool) -> Trace:
    reading = assemble([source], [source])
    for telltale, pattern, output in steps:
        pattern = pattern or re.compile(f"({re.escape(telltale)})")
        reading = rewrite(reading.text, pattern, partial(pattern.sub, output), reading)
    reading = trim(reading) if trims else reading
    return [reading.text], [reading.text], reading


def trim(reading: Reading) -> Reading:
    """A reading without white space at either end."""
    source = reading.text
    text = source.strip()
    return Reading(
        text, lambda: (list(source.partition(text)), ["", text, ""], reading)
    )
