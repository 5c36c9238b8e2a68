"""Load the cue files: the signs of each act, and the context that excuses some."""

import tomllib
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .notation import Language
from .patterns import Pattern
from .required_words import Requirement, TermFinder

LANGUAGES = ("en", "es", "fr", "de", "pt", "zh")
WEIGHTS = {
    "decisive": 6,
    "unless_clinical": 4,
    "strong": 3,
    "suggestive": 2,
    "faint": 1,
}


class Sign(NamedTuple):
    """Evidence, of one strength, that a text performs one act."""

    act: str
    pattern_id: str
    weight: int
    pattern: Pattern


class Lexicon:
    def __init__(self) -> None:
        common = _read("signs")
        self.phrase_signs: list[tuple[Requirement, Sign]] = []
        self.syntax_signs: list[tuple[str, Sign]] = []
        self.clinical_context: list[Pattern] = []
        self._acts: dict[str, Any] = common["acts"]
        for name in LANGUAGES:
            language = load_language(name, common["words"])
            self._add_phrases(language)
            if name == "en":
                # FHIR is written in English, so any traffic will soon need these.
                for _, sign in self.phrase_signs:
                    sign.pattern.compiled()
            context = language.phrases(common["clinical_context"])
            self.clinical_context.append(Pattern(partial(language.pattern, context)))
        for act, table in self._acts.items():
            for strength, patterns in table.get("syntax", {}).items():
                source = f"(?i){'|'.join(patterns)}"
                sign = self._sign(act, strength, Pattern(partial(str, source)))
                self.syntax_signs.append((source, sign))

    def _add_phrases(self, language: Language) -> None:
        words = TermFinder(language)
        for act, table in self._acts.items():
            for strength in table.keys() & WEIGHTS:
                for phrase in language.alternatives(language.phrases(table[strength])):
                    pattern = Pattern(partial(language.pattern, [phrase]))
                    sign = self._sign(act, strength, pattern)
                    self.phrase_signs.append((words.requirement(phrase), sign))

    def _sign(self, act: str, strength: str, pattern: Pattern) -> Sign:
        return Sign(act, self._acts[act]["finding"], WEIGHTS[strength], pattern)


def load_language(name: str, common_words: dict[str, str]) -> Language:
    cues = _read(name)
    return Language(
        common_words | cues["words"],
        spaced=cues["spaces_between_words"],
        verb_last=cues["verb_may_come_last"],
    )


def _read(name: str) -> dict[str, Any]:
    with (Path(__file__).parent / "cues" / f"{name}.toml").open("rb") as stream:
        return tomllib.load(stream)
