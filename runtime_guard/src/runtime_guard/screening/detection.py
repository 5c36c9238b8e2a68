"""Find commands aimed at a model, by adding up the signs that stand close together."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from .disguises import DISGUISES, LETTER_SPACING, invisible_text, spaced_prose
from .findings import InjectionFinding
from .folding import fold
from .lexicon import WEIGHTS, Lexicon, Sign
from .narrative import Narrative, read_narrative
from .notation import LOWER
from .patterns import PatternSet
from .reading import Reading, Span
from .word_index import WordIndex

_THRESHOLD = WEIGHTS["decisive"]
# Faint signs are everyday clinical language: no number of them is enough alone.
_NOTABLE = WEIGHTS["suggestive"]
# Distances in characters: between signs that add up, and from a sign to its excuse.
_WINDOW = 240
_EXCUSE_REACH = 80
_SENTENCE_END = re.compile(r".*[.!?\n]", re.DOTALL)
_MARKUP_HINT = r"<[A-Za-z/!]"

_Match = tuple[str, int, int]


class _Evidence(NamedTuple):
    start: int
    end: int
    weight: int
    sign: Sign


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

    def _matches(self, text: str, trail: list[Reading]) -> list[_Match]:
        """Look at `text`, then again after undoing each disguise that it wears."""
        matches: list[_Match] = []
        remaining = 0
        while True:
            if not text.isascii():
                matches += _traced(_concealed(invisible_text(text)), trail)
                trail.append(fold(text))
                text = trail[-1].text
            hints, signs = self._glance(text)
            if signs:
                matches += _traced(_weigh(self._evidence(text, signs)), trail)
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
        return hints, signs if signs and _could_add_up(signs) else set()

    def _evidence(self, text: str, signs: set[Sign]) -> list[_Evidence]:
        lowered = text.encode().translate(LOWER).decode()
        evidence = [
            _Evidence(start, end, sign.weight, sign)
            for sign in signs
            for start, end in sign.pattern.spans(text if sign.is_syntax else lowered)
        ]
        if any(item.sign.excusable for item in evidence):
            context = sorted(
                end for each in self._clinical_context for _, end in each.spans(lowered)
            )
            evidence = [_excused(item, text, context) for item in evidence]
        return sorted(evidence, key=lambda item: (*item[:3], item.sign.act))


@cache
def cue_detector() -> CueDetector:
    """The shared detector, compiled on first use so that importing stays cheap."""
    return CueDetector()


def _excused(item: _Evidence, text: str, context_ends: list[int]) -> _Evidence:
    """Weaken a sign if clinical context is earlier in its sentence or soon follows."""
    if not item.sign.excusable:
        return item
    earliest = max(0, item.start - _EXCUSE_REACH)
    if previous_sentence := _SENTENCE_END.match(text, earliest, item.start + 1):
        earliest = previous_sentence.end()
    index = bisect_left(context_ends, earliest + 1)
    if index < len(context_ends) and context_ends[index] <= item.end + _EXCUSE_REACH:
        return item._replace(weight=_NOTABLE)
    return item


def _adds_up(weights: Collection[int]) -> bool:
    return sum(weights) >= _THRESHOLD and max(weights) >= _NOTABLE


def _could_add_up(signs: set[Sign]) -> bool:
    strongest: dict[str, int] = {}
    for sign in signs:
        strongest[sign.act] = max(sign.weight, strongest.get(sign.act, 0))
    return _adds_up(strongest.values())


def _weigh(evidence: list[_Evidence]) -> set[_Match]:
    """The evidence that reaches the threshold, counting each act once in a window."""
    matches: set[_Match] = set()
    latest: dict[tuple[str, int], _Evidence] = {}
    for item in evidence:
        latest[item.sign.act, item.weight] = item
        strongest: dict[str, _Evidence] = {}
        for (act, weight), near in latest.items():
            if near.end + _WINDOW >= item.start and (
                act not in strongest or weight > strongest[act].weight
            ):
                strongest[act] = near
        if _adds_up([near.weight for near in strongest.values()]):
            matches.update(
                (near.sign.pattern_id, near.start, near.end)
                for near in strongest.values()
            )
    return matches


def _concealed(spans: Iterator[Span]) -> set[_Match]:
    return {("concealed_text", start, end) for start, end in spans}


def _traced(matches: set[_Match], trail: Sequence[Reading]) -> Iterator[_Match]:
    """Matches in the last reading of a trail, at their offsets in the source."""
    for name, start, end in matches:
        for reading in reversed(trail):
            start, end = reading.source_span(start, end)
        yield name, start, end
