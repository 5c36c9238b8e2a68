"""Turn phrases in the notation of `cues/signs.toml` into RE2 patterns."""

import re
from collections.abc import Iterable

from .folding import fold

CLASS_NAME = re.compile(r"\{([a-z_]+)\}")

_BETWEEN_WORDS = r"""[\s\x01_*~`"'|,+-]"""
_CLAUSE_START = r"""(?:^|[\n.!?:;,>\])(\[{"'#|=-])[ \t\x01_*]*"""
# An underscore parts words too, as in `snake_case` and `_emphasis_`.
_WORD_START, _WORD_END = r"(?:\b|_)", r"(?:\b|[\W_]|$)"
_GAP = re.compile(r" (~+) ")
_ITEM_SEPARATOR = re.compile(r", |,?\n")
# Umlauts are also typed as two letters.
_UMLAUTS = str.maketrans({"ä": "ae?", "ö": "oe?", "ü": "ue?"})


class Language:
    """One language's word classes, and how its words are laid out."""

    def __init__(self, words: dict[str, str], spaced: bool, verb_last: bool) -> None:
        self.spaced = spaced
        self._verb_last = verb_last
        self.classes = {name: self.phrases(listing) for name, listing in words.items()}

    def phrases(self, listing: str) -> list[str]:
        """The items of a listing, folded as text is, with `<>` written out."""
        if not listing.isascii():
            listing = fold(listing.translate(_UMLAUTS)).text
        phrases = []
        for item in filter(None, _ITEM_SEPARATOR.split(listing)):
            verb, reversible, target = item.partition(" <> ")
            phrases.append(f"{verb} ~ {target}" if reversible else item)
            if reversible and self._verb_last:
                phrases.append(f"{target} ~ {verb}")
        return phrases

    def alternatives(self, phrases: list[str]) -> list[str]:
        """The phrases, with any that is just a class replaced by that class's own."""
        spread = []
        for phrase in phrases:
            name = CLASS_NAME.fullmatch(phrase)
            spread += self.alternatives(self.classes[name[1]]) if name else [phrase]
        return spread

    def pattern(self, phrases: list[str]) -> str:
        """A pattern for any of the phrases, as whole words in any letter case."""
        anywhere = [phrase for phrase in phrases if phrase[0] != "^"]
        opening = [phrase[1:] for phrase in phrases if phrase[0] == "^"]
        start, end = (_WORD_START, _WORD_END) if self.spaced else ("", "")
        choices = [start + self._any_phrase(anywhere)] if anywhere else []
        choices += [_CLAUSE_START + self._any_phrase(opening)] if opening else []
        return f"(?i){_any_of(choices)}{end}"

    def _any_phrase(self, phrases: list[str]) -> str:
        return _any_of(map(self._expand, phrases))

    def _expand(self, phrase: str) -> str:
        phrase = _GAP.sub(self._gap, phrase).replace(" ?", f"{_BETWEEN_WORDS}*")
        phrase = phrase.replace(" ", _BETWEEN_WORDS + ("+" if self.spaced else "*"))
        return CLASS_NAME.sub(
            lambda ref: self._any_phrase(self.classes[ref[1]]), phrase
        )

    def _gap(self, tildes: re.Match[str]) -> str:
        length = len(tildes[1])
        if self.spaced:
            return f" (?:[a-z0-9/()]+ ){{0,{4 * length}}}"
        return rf"[\x{{4000}}-\x{{9fff}}a-z0-9\x20_,]{{0,{7 * length}}}"


def _any_of(patterns: Iterable[str]) -> str:
    # RE2 shares a prefix only between neighbours.
    return f"(?:{'|'.join(sorted(patterns))})"
