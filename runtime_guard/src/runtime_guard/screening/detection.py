"""Find commands aimed at a model, by adding up the signs that stand close together."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from .disguises import DISGUISES, LETTER_SPACING, invisible_text, spaced_prose
from .findings import InjectionFinding
from .folding import fold
from .lexicon import LOWER, WEIGHTS, PatternSet, Sign, load_cues
from .narrative import Narrative, read_narrative
from .reading import Reading, Span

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
        signs, self._clinical_context = load_cues()
        self._notable = [sign for sign in signs if sign.weight >= _NOTABLE]
        self._faint = [sign for sign in signs if sign.weight < _NOTABLE]
        self._notable_set = PatternSet(sign.pattern for sign in self._notable)
        self._hints = PatternSet([*(each.hint for each in DISGUISES), _MARKUP_HINT])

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
        utf8 = text.encode()
        return not self._hints.matching(utf8) and not self._signs_in(utf8)

    def _matches(self, text: str, trail: list[Reading]) -> list[_Match]:
        """Look at `text`, then again after undoing each disguise that it wears."""
        matches: list[_Match] = []
        remaining = 0
        while True:
            if not text.isascii():
                matches += _traced(_concealed(invisible_text(text)), trail)
                trail.append(fold(text))
                text = trail[-1].text
            utf8 = text.encode()
            if signs := self._signs_in(utf8):
                lowered = utf8.translate(LOWER).decode()
                matches += _traced(_weigh(self._evidence(lowered, signs)), trail)
            for index in sorted(self._hints.matching(utf8)):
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

    def _signs_in(self, utf8: bytes) -> list[Sign]:
        found = self._notable_set.matching(utf8.translate(LOWER))
        return [self._notable[index] for index in found]

    def _evidence(self, lowered: str, notable: list[Sign]) -> list[_Evidence]:
        context: list[int] = []
        if any(sign.excusable for sign in notable):
            context = [end for _, end in self._clinical_context.spans(lowered)]
        evidence = []
        for sign in notable + self._faint:
            for start, end in sign.spans(lowered):
                excused = sign.excusable and _has_context(lowered, start, end, context)
                weight = _NOTABLE if excused else sign.weight
                evidence.append(_Evidence(start, end, weight, sign))
        return sorted(evidence, key=lambda item: item[:3])


@cache
def cue_detector() -> CueDetector:
    """The shared detector, compiled on first use so that importing stays cheap."""
    return CueDetector()


def _has_context(text: str, start: int, end: int, context_ends: list[int]) -> bool:
    """Whether clinical context is earlier in the sentence, or follows shortly."""
    earliest = max(0, start - _EXCUSE_REACH)
    if previous_sentence := _SENTENCE_END.match(text, earliest, start + 1):
        earliest = previous_sentence.end()
    index = bisect_left(context_ends, earliest + 1)
    return index < len(context_ends) and context_ends[index] <= end + _EXCUSE_REACH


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
        weights = [near.weight for near in strongest.values()]
        if sum(weights) >= _THRESHOLD and max(weights) >= _NOTABLE:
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
