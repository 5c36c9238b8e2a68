"""Text derived from other text, with the way back to the source's offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

Span = tuple[int, int]


class Reading:
    """A source cut into `pieces`, each of which reads as its entry in `outputs`.

    Offsets are worked out on demand, since nearly all text has no finding.
    """

    __slots__ = ("_outputs", "_pieces", "_starts", "text")

    def __init__(self, pieces: list[str], outputs: list[str]) -> None:
        self.text = "".join(outputs)
        self._pieces = pieces
        self._outputs = outputs
        self._starts: tuple[list[int], list[int]] | None = None

    def source_span(self, start: int, end: int) -> Span:
        """Where in the source `text[start:end]` came from."""
        return self._origin(start)[0], self._origin(end - 1)[1]

    def _origin(self, offset: int) -> Span:
        if self._starts is None:
            self._starts = _starts(self._pieces), _starts(self._outputs)
        in_source, in_text = self._starts
        index = bisect_right(in_text, offset) - 1
        if len(self._pieces[index]) != len(self._outputs[index]):
            return in_source[index], in_source[index + 1]
        position = in_source[index] + offset - in_text[index]
        return position, position + 1


def rewrite(text: str, pattern: re.Pattern[str], read: Callable[[str], str]) -> Reading:
    """Pass each match through `read`. The pattern's only group is the whole match."""
    pieces = pattern.split(text)
    outputs = pieces.copy()
    outputs[1::2] = map(read, pieces[1::2])
    return Reading(pieces, outputs)


def _starts(pieces: list[str]) -> list[int]:
    return list(accumulate(map(len, pieces), initial=0))
