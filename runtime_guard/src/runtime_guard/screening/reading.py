"""Text derived from other text, with the way back to the source's offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

Span = tuple[int, int]
# A source cut into pieces, and what each piece reads as.
Pieces = tuple[list[str], list[str]]


class Reading:
    """Offsets are worked out on demand, since nearly all text has no finding."""

    __slots__ = ("_cut", "_parent", "_starts", "text")

    def __init__(
        self, text: str, cut: Callable[[], Pieces], parent: "Reading | None" = None
    ) -> None:
        """A `parent` is given when the source is itself a reading."""
        self.text = text
        self._cut = cut
        self._parent = parent
        self._starts: list[list[int]] | None = None

    def source_span(self, start: int, end: int) -> Span:
        """Where in the source `text[start:end]` came from."""
        first = self._origin(start)[0]
        # White space of our own making may stand for no source at all.
        span = first, max(first + 1, self._origin(end - 1)[1])
        return self._parent.source_span(*span) if self._parent else span

    def _origin(self, offset: int) -> Span:
        if self._starts is None:
            self._starts = [
                list(accumulate(map(len, side), initial=0)) for side in self._cut()
            ]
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
    return Reading("".join(outputs), lambda: (pieces, outputs), parent)


def rewrite(
    text: str,
    pattern: re.Pattern[str],
    read: Callable[[str], str],
    parent: Reading | None = None,
) -> Reading:
    """Pass each match through `read`. The pattern's only group is the whole match."""
    return assemble(*_cut(text, pattern, read), parent)


def replace(
    text: str, pattern: re.Pattern[str], output: str, parent: Reading | None = None
) -> Reading:
    """A faster `rewrite` for when every match reads the same."""
    replaced = pattern.sub(output, text)
    return Reading(replaced, lambda: _cut(text, pattern, lambda _: output), parent)


def trim(reading: Reading) -> Reading:
    """A reading without white space at either end."""
    source = reading.text
    text = source.strip()
    return Reading(
        text, lambda: (list(source.partition(text)), ["", text, ""]), reading
    )


def _cut(text: str, pattern: re.Pattern[str], read: Callable[[str], str]) -> Pieces:
    pieces = pattern.split(text)
    outputs = pieces.copy()
    outputs[1::2] = map(read, pieces[1::2])
    return pieces, outputs
