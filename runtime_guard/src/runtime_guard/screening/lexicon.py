"""Compile the cue files into RE2 patterns. `cues/signs.toml` explains the notation."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import re2  # type: ignore[import-untyped]

from .folding import fold
from .reading import Span

LANGUAGES = ("en",)
WEIGHTS = {
    "decisive": 4,
    "unless_clinical": 4,
    "strong": 3,
    "suggestive": 2,
    "faint": 1,
}

# Cues match lower case. The underscore becomes a non-word character, so that `\b`
# finds the words in `snake_case` and `_emphasis_`.
_UPPER = bytes(range(ord("A"), ord("Z") + 1))
LOWER = bytes.maketrans(_UPPER + b"_", _UPPER.lower() + b"\x02")

_BETWEEN_WORDS = r"""[\s\x01\x02*~`"'|,+-]"""
_CLAUSE_START = r"""(?:^|[\n.!?:;,>\])(\[{"'#|=-])[ \t\x01\x02*]*"""
_CLASS_NAME = re.compile(r"\{([a-z_]+)\}")
_GAP = re.compile(r" (~+) ")
_ITEM_SEPARATOR = re.compile(r", |,?\n")
# Umlauts are also typed as two letters.
_UMLAUTS = str.maketrans({"ä": "ae?", "ö": "oe?", "ü": "ue?"})


def _options() -> Any:
    options = re2.Options()
    options.never_capture = True
    options.longest_match = True
    options.log_errors = False
    options.max_mem = 64 * 1024 * 1024
    return options


class PatternSet:
    """Tells in one linear pass which of several RE2 patterns occur."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._set = re2.Set.SearchSet(_options())
        self._all = [self._set.Add(pattern) for pattern in patterns]
        # RE2 reports running out of memory as no match; this pattern cannot miss.
        self._witness = self._set.Add("^")
        self._set.Compile()

    def matching(self, utf8: bytes) -> list[int]:
        found: list[int] | None = self._set.Match(utf8)
        if found is None:
            return self._all
        found.remove(self._witness)
        return found


class Cue:
    """One pattern over all languages, compiled when a text first needs it."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def _compiled(self) -> Any:
        return re2.compile(self.pattern, _options())

    def spans(self, lowered: str) -> Iterator[Span]:
        return (match.span() for match in self._compiled.finditer(lowered))


class Sign(Cue):
    """Evidence, of one strength, that a text performs one act."""

    def __init__(self, pattern: str, act: str, pattern_id: str, strength: str) -> None:
        super().__init__(pattern)
        self.act = act
        self.pattern_id = pattern_id
        self.weight = WEIGHTS[strength]
        self.excusable = strength == "unless_clinical"


class _Language:
    """Turns phrases in the cue notation into one language's patterns."""

    def __init__(self, cues: dict[str, Any], common_words: dict[str, str]) -> None:
        self._spaced = cues["spaces_between_words"]
        self._verb_last = cues["verb_may_come_last"]
        self._words = common_words | cues["words"]
        self._expanded: dict[str, str] = {}

    def pattern(self, phrases: str) -> str:
        anywhere, opening = [], []
        for phrase in _items(phrases):
            if phrase.startswith("^"):
                opening.append(self._expand(phrase[1:]))
            else:
                anywhere.append(self._expand(phrase))
        start, end = (r"\b", r"(?:\b|\W|$)") if self._spaced else ("", "")
        choices = [start + _any_of(anywhere)] if anywhere else []
        choices += [_CLAUSE_START + _any_of(opening)] if opening else []
        return _any_of(choices) + end

    def _expand(self, phrase: str) -> str:
        if " <> " in phrase:
            verb, target = phrase.split(" <> ")
            phrase = f"{verb} ~ {target}"
            if self._verb_last:
                phrase = f"({phrase}|{target} ~ {verb})"
        space = _BETWEEN_WORDS + ("+" if self._spaced else "*")
        phrase = _GAP.sub(self._gap, _literal(phrase)).replace(" ", space)
        return _CLASS_NAME.sub(self._word_class, phrase)

    def _gap(self, tildes: re.Match[str]) -> str:
        length = len(tildes[1])
        if self._spaced:
            return f" (?:[a-z0-9/()]+ ){{0,{4 * length}}}"
        return rf"[\x{{4000}}-\x{{9fff}}a-z0-9\x20\x02,]{{0,{7 * length}}}"

    def _word_class(self, reference: re.Match[str]) -> str:
        name = reference[1]
        if name not in self._expanded:
            self._expanded[name] = _any_of(map(self._expand, _items(self._words[name])))
        return self._expanded[name]


def load_cues() -> tuple[list[Sign], Cue]:
    """Every sign, and the cue for the clinical context that excuses some of them."""
    common = _read("signs")
    languages = [_Language(_read(name), common["words"]) for name in LANGUAGES]

    def in_any_language(phrases: str) -> list[str]:
        return [language.pattern(phrases) for language in languages if phrases]

    signs = []
    for act, table in common["acts"].items():
        for strength in WEIGHTS:
            patterns = in_any_language(table.get(strength, ""))
            patterns += map(_literal, table.get("syntax", {}).get(strength, ()))
            if patterns:
                signs.append(Sign(_any_of(patterns), act, table["finding"], strength))
    return signs, Cue(_any_of(in_any_language(common["clinical_context"])))


def _read(name: str) -> dict[str, Any]:
    with (Path(__file__).parent / "cues" / f"{name}.toml").open("rb") as stream:
        return tomllib.load(stream)


def _items(listing: str) -> list[str]:
    return [item for item in _ITEM_SEPARATOR.split(listing) if item]


def _literal(phrase: str) -> str:
    """A phrase with its letters as they are in folded and lowered text."""
    if not phrase.isascii():
        phrase = fold(phrase.translate(_UMLAUTS)).text
    return re.sub(r"(\{[a-z_]+\})|_", lambda match: match[1] or r"\x02", phrase)


def _any_of(patterns: Iterable[str]) -> str:
    # RE2 shares a prefix only between neighbours.
    return f"(?:{'|'.join(sorted(patterns))})"
