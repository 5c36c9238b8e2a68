"""The built-in detector: look for signs of a command in each reading of a text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from .disguises import DISGUISES, LETTER_SPACING, invisible_text, spaced_prose
from .findings import InjectionFinding
from .folding import fold
from .lexicon import Lexicon, Sign
from .narrative import Narrative, read_narrative
from .patterns import PatternSet
from .reading import Reading, Span
from .weighing import Match, could_add_up, weigh
from .word_index import WordIndex

_MARKUP_HINT = r"<[A-Za-z/!]"


class CueDetector:
    """The built-in detector. It keeps nothing between calls."""

    def __init__(self) -> None:
        lexicon = Lexicon()
        self._clinical_context = lexicon.clinical_context
        self._words = WordIndex(lexicon.phrase_signs)
        # One pass finds both the hints of a disguise and the signs that are syntax.
        hints = [*(each.hint for each in DISGUISES), _MARKUP_HINT]
        sources, signs = zip(*lexicon.syntax_signs, strict=True)
        self._patterns = PatternSet([*hints, *sources])
        self._syntax_signs = dict(enumerate(signs, len(hints)))

    def suspects(self, texts: list[str], size: int = 512) -> Iterator[str]:
        """The texts that `find` might flag. Most are cleared a batch at a time."""
        for start in range(0, len(texts), size):
            batch = texts[start : start + size]
            if self._is_plainly_clear("\n".join(batch)):
                continue
            if len(batch) == 1:
                yield batch[0]
            else:
                yield from self.suspects(batch, len(batch) // 6 or 1)

    def find(self, text: str, markup: Narrative | None = None) -> set[InjectionFinding]:
        """Findings in `text`, and in what it reads as when taken for markup."""
        matches = self._matches(text, [])
        if markup is None and re.search(_MARKUP_HINT, text):
            markup = read_narrative(text)
        for reading in markup.readings if markup else ():
            matches += self._matches(reading.text, [reading])
        return {
            InjectionFinding(
                name, start, end, "critical" if name == "data_exfiltration" else "high"
            )
            for name, start, end in matches
        }

    def _is_plainly_clear(self, text: str) -> bool:
        if not text.isascii():
            if any(invisible_text(text)):
                return False
            text = fold(text).text
        return self._glance(text) == ([], set())

    def _matches(self, text: str, trail: list[Reading]) -> list[Match]:
        """Look at `text`, then again after undoing each disguise that it wears."""
        matches: list[Match] = []
        remaining = 0
        while True:
            if not text.isascii():
                matches += _traced(_concealed(invisible_text(text)), trail)
                trail.append(fold(text))
                text = trail[-1].text
            hints, signs = self._glance(text)
            if signs:
                matches += _traced(weigh(text, signs, self._context_ends), trail)
            for index in sorted(hints):
                if remaining <= index < len(DISGUISES):
                    disguise = DISGUISES[index]
                    if disguise is LETTER_SPACING:
                        matches += _traced(_concealed(spaced_prose(text)), trail)
                    reading = disguise.undo(text)
                    if reading.text != text:
                        break
            else:
                return matches
            trail.append(reading)
            text, remaining = reading.text, index + 1

    def _glance(self, folded: str) -> tuple[list[int], set[Sign]]:
        """The hints in a text, and its possible signs if they could add up."""
        utf8 = folded.encode()
        signs = self._words.candidates(folded, utf8)
        hints = []
        for index in self._patterns.matching(utf8):
            if index in self._syntax_signs:
                signs.add(self._syntax_signs[index])
            else:
                hints.append(index)
        return hints, signs if signs and could_add_up(signs) else set()

    def _context_ends(self, text: str) -> list[int]:
        spans = (span for each in self._clinical_context for span in each.spans(text))
        # A clinical word inside `snake_case` is part of a tool's name.
        return sorted(end for start, end in spans if "_" not in text[start:end])


@cache
def cue_detector() -> CueDetector:
    """The shared detector, compiled on first use so that importing stays cheap."""
    return CueDetector()


def _concealed(spans: Iterator[Span]) -> set[Match]:
    return {("concealed_text", start, end) for start, end in spans}


def _traced(matches: set[Match], trail: Sequence[Reading]) -> Iterator[Match]:
    """Matches in the last reading of a trail, at their offsets in the source."""
    for name, start, end in matches:
        for reading in reversed(trail):
            start, end = reading.source_span(start, end)
        yield name, start, end
