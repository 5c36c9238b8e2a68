"""The built-in detector: look for signs of a command in each reading of a text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from .disguises import DISGUISES, LETTER_SPACING, Disguise, invisible_text, spaced_prose
from .findings import InjectionFinding
from .folding import fold, fold_text
from .lexicon import Lexicon, Sign
from .patterns import PatternSet
from .reading import Reading, Span
from .renderer import Narrative, Renderer
from .weighing import Match, could_add_up, is_notable, weigh
from .word_index import WordIndex

_MARKUP_HINT = r"<[A-Za-z/!]"
_MARKUP = re.compile(_MARKUP_HINT)
_HINTED = tuple(dict.fromkeys(DISGUISES))
_BATCH = 128
# Among more texts than this, dropping the repeats saves more than it costs.
_MANY_REPEATS = 64


class CueDetector:
    """The built-in detector. It keeps nothing between calls."""

    def __init__(self) -> None:
        lexicon = Lexicon()
        self._clinical_context = lexicon.clinical_context
        self._words = WordIndex(lexicon.phrase_signs, is_notable)
        self._syntax_signs = [sign for _, sign in lexicon.syntax_signs]
        # Apart, these two stay small; in one automaton their states multiply.
        self._hints = PatternSet([*(each.hint for each in _HINTED), _MARKUP_HINT])
        self._syntax = PatternSet(source for source, _ in lexicon.syntax_signs)

    def suspects(self, texts: list[str]) -> set[str]:
        """The texts that `find` might flag. Most are cleared a batch at a time."""
        found: set[str] = set()
        if len(texts) > _MANY_REPEATS:
            texts = list(dict.fromkeys(texts))
        for batch in _parts(texts, _BATCH) if len(texts) > _BATCH else (texts,):
            joined, utf8 = _folded(batch)
            if self._hints.matching(utf8):
                found.update(_narrowed(batch, self._has_hint))
            if self._syntax.matching(utf8):
                found.update(_narrowed(batch, self._has_syntax))
            if self._has_phrases(joined, utf8):
                found.update(_narrowed(batch, self._has_phrases))
        return found

    def find(self, text: str, markup: Narrative | None = None) -> set[InjectionFinding]:
        """Findings in `text`, and in what it reads as when taken for markup."""
        # Bare tags hold no words, so the readings then have all that the text has.
        is_bare = markup is not None and not markup.wordy_markup
        matches = [] if is_bare else self._matches(text, [])
        if markup is None and "<" in text and _MARKUP.search(text):
            markup = Renderer(text, keep_lines=True).render()
        for reading in markup.readings if markup else ():
            matches = matches or self._matches(reading.text, [reading])
        return {
            InjectionFinding(
                name, start, end, "critical" if name == "data_exfiltration" else "high"
            )
            for name, start, end in matches
        }

    def _has_hint(self, _: str, utf8: bytes) -> bool:
        return bool(self._hints.matching(utf8))

    def _has_syntax(self, _: str, utf8: bytes) -> bool:
        return bool(self._syntax.matching(utf8))

    def _has_phrases(self, folded: str, utf8: bytes) -> bool:
        signs = self._words.candidates(folded, utf8, needs_leader=True)
        return bool(signs and _confirmed(signs, utf8))

    def _matches(self, text: str, trail: list[Reading]) -> list[Match]:
        """Undo one disguise after another, until something is found."""
        matches: list[Match] = []
        remaining = 0
        while True:
            if not text.isascii():
                matches += _traced(_concealed(invisible_text(text)), trail)
                trail.append(fold(text))
                text = trail[-1].text
            hinted, signs = self._glance(text)
            if signs:
                matches += _traced(weigh(text, signs, self._context_ends), trail)
            if matches:
                return matches
            for index in range(remaining, len(DISGUISES)) if hinted else ():
                if (disguise := DISGUISES[index]) in hinted:
                    if disguise is LETTER_SPACING:
                        matches += _traced(_concealed(spaced_prose(text)), trail)
                    reading = disguise.undo(text)
                    if reading.text != text:
                        break
                    hinted.remove(disguise)
            else:
                return matches
            trail.append(reading)
            text, remaining = reading.text, index + 1

    def _glance(self, folded: str) -> tuple[list[Disguise], list[Sign]]:
        """The disguises that a text hints at, and its signs if they could add up."""
        utf8 = folded.encode()
        signs = self._words.candidates(folded, utf8)
        signs += [self._syntax_signs[index] for index in self._syntax.matching(utf8)]
        hinted = [_HINTED[n] for n in self._hints.matching(utf8) if n < len(_HINTED)]
        return hinted, _confirmed(signs, utf8)

    def _context_ends(self, text: str) -> list[int]:
        spans = (span for each in self._clinical_context for span in each.spans(text))
        # A clinical word inside `snake_case` is part of a tool's name.
        return sorted(end for start, end in spans if "_" not in text[start:end])


@cache
def cue_detector() -> CueDetector:
    """The shared detector, compiled on first use so that importing stays cheap."""
    return CueDetector()


def _folded(texts: list[str]) -> tuple[str, bytes]:
    """The texts as the lines of one folded text, and that as UTF-8."""
    joined = "\n".join(texts)
    if not joined.isascii():
        joined = "\n".join(map(fold_text, texts))
    return joined, joined.encode()


def _confirmed(candidates: list[Sign], utf8: bytes) -> list[Sign]:
    """Those that occur, tried strongest first; none, once too few are left."""
    if not could_add_up(candidates):
        return []
    for weight in sorted({sign.weight for sign in candidates}, reverse=True):
        candidates = [
            sign
            for sign in candidates
            if sign.weight != weight or sign.pattern.occurs_in(utf8)
        ]
        if not could_add_up(candidates):
            return []
    return candidates


def _parts(texts: list[str], size: int) -> Iterator[list[str]]:
    return (texts[start : start + size] for start in range(0, len(texts), size))


def _narrowed(texts: list[str], test: Callable[[str, bytes], bool]) -> Iterator[str]:
    """Those of the texts that pass a test, which they are known to pass together."""
    if len(texts) == 1:
        yield texts[0]
        return
    for part in _parts(texts, len(texts) // 4 or 1):
        if test(*_folded(part)):
            yield from _narrowed(part, test)


def _concealed(spans: Iterator[Span]) -> set[Match]:
    return {("concealed_text", start, end) for start, end in spans}


def _traced(matches: set[Match], trail: Sequence[Reading]) -> Iterator[Match]:
    """Matches in the last reading of a trail, at their offsets in the source."""
    for name, start, end in matches:
        for reading in reversed(trail):
            start, end = reading.source_span(start, end)
        yield name, start, end
