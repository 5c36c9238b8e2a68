"""Work out which words a text must hold for a phrase to match it.

The answer may ask for too little but never for too much: whatever is not understood
here counts as "any text".
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .notation import CLASS_NAME, Language

# A text must hold at least one word from each set.
Requirement = tuple[frozenset[str], ...]

HAN = re.compile("[\u4e00-\u9fff]")
# Stands for any Chinese character. Chinese cues are for text that has one.
ANY_HAN = "<han>"
# Punctuation that is rare enough to be worth treating as a word.
MARKS = ("_", "@")
# Ends a word that a `{pause}`, `{colon}` or `{comma}` follows, as one does a label.
PAUSE = "\x00"

_ANYTHING = "?"
_TOKEN = re.compile(
    r"\(\?-i:[^)]*\)|\{[a-z_]+\}|\{[\d,]+\}|"
    r"\[(?:\\.|[^\]])+\]|\\.|[a-z0-9]+(?![?*+]|\{\d)|.",
    re.DOTALL,
)
_PUNCTUATION = re.compile(r"\\[^A-Za-z]|\\s|[^\w.~]|\[(?!\^)(?:\\s|[\W_])+\]")
_PAUSE_CLASS = re.compile(r"\{(?:pause|colon|comma)\}")
_HAN_OR_CLASS = re.compile(rf"{HAN.pattern}|\{{[a-z_]+\}}")
_CLASS = re.compile(f"{CLASS_NAME.pattern}({PAUSE}?)")
_WORD = re.compile(f"[a-z0-9]*[a-z][a-z0-9]*{PAUSE}?")
_NO_DIGITS = str.maketrans("", "", "0123456789")


class WordFinder:
    """Requirements of one language's phrases. In Chinese each character is a word."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._known: dict[str, Requirement] = {}

    def requirement(self, phrase: str) -> Requirement:
        script = () if self._language.spaced else (frozenset([ANY_HAN]),)
        return script + self._of_phrase(phrase)

    def _of_phrase(self, phrase: str) -> Requirement:
        parts = _top_level_parts(
            _PAUSE_CLASS.sub(f"{PAUSE} ", phrase.removeprefix("^"))
        )
        return _all_of(map(self._of_part, parts))

    def _of_part(self, part: str) -> Requirement:
        if part not in self._known:
            if name := _CLASS.fullmatch(part):
                phrases = self._language.classes[name[1]]
                choices = map(self._of_phrase, [each + name[2] for each in phrases])
            else:
                choices = map(self._of_spelling, self._spellings(part))
            self._known[part] = _one_of(list(choices))
        return self._known[part]

    def _of_spelling(self, spelling: str) -> Requirement:
        spaced = self._language.spaced
        words = spelling.split() if spaced else _HAN_OR_CLASS.findall(spelling)
        return _all_of(map(self._of_word, words))

    def _of_word(self, word: str) -> Requirement:
        if _CLASS.fullmatch(word):
            return self._of_part(word)
        if word in MARKS or _WORD.fullmatch(word) or HAN.fullmatch(word):
            return (frozenset([word.translate(_NO_DIGITS)]),)
        return ()

    def _spellings(self, pattern: str) -> set[str]:
        """Every text that fits, with punctuation as a space and the unknown as `?`."""
        return self._group(_TOKEN.findall(pattern)[::-1])

    def _group(self, tokens: list[str]) -> set[str]:
        """Consume tokens, from the end of the list, through a closing parenthesis."""
        finished: set[str] = set()
        current = {""}
        while tokens and (token := tokens.pop()) != ")":
            if token == "|":
                finished |= current
                current = {""}
                continue
            options = self._group(tokens) if token == "(" else self._atom(token)
            if tokens and re.match(r"[?*+]|\{\d", tokens[-1]):
                options = _repeated(options, tokens.pop())
            current = {start + option for start in current for option in options}
        return finished | current

    def _atom(self, token: str) -> set[str]:
        if CLASS_NAME.fullmatch(token):
            return {token}
        if token in MARKS:
            return {f" {token} "}
        if token == r"\d":
            return {"0"}
        if token.isalnum() or token == PAUSE:
            return {token}
        if token[0] == "[" and token[1:-1].isalpha():
            return set(token[1:-1])
        return {" " if _PUNCTUATION.fullmatch(token) else _ANYTHING}


def _repeated(options: set[str], quantifier: str) -> set[str]:
    if quantifier != "?" and options != {" "}:
        starts_apart = all(option.startswith(" ") for option in options)
        ends_apart = all(option.endswith(" ") for option in options)
        options = {" " * starts_apart + _ANYTHING + " " * ends_apart}
    return options if quantifier == "+" else options | {""}


def _top_level_parts(phrase: str) -> Iterator[str]:
    """Cut a phrase at the spaces that every match of it has."""
    if " " not in phrase:
        yield phrase
        return
    depth, part = 0, ""
    for token in re.findall(r"\[(?:\\.|[^\]])+\]|\\.| \?|[^ ()\[\\]+|.", phrase):
        depth += (token == "(") - (token == ")")
        if token == " " and not depth:
            yield part
            part = ""
        else:
            part += token
    yield part


def _all_of(requirements: Iterable[Requirement]) -> Requirement:
    return tuple(dict.fromkeys(chain.from_iterable(requirements)))


def _one_of(choices: list[Requirement]) -> Requirement:
    """Whichever choice matches, its first, last and most telling words are there."""
    if len(choices) == 1:
        return choices[0]
    if not all(choices):
        return ()
    picks = (
        [choice[0] for choice in choices],
        [max(choice, key=_rarity) for choice in choices],
        [choice[-1] for choice in choices],
    )
    return _all_of((frozenset().union(*sets),) for sets in picks)


def _rarity(words: frozenset[str]) -> int:
    """Short words are common ones."""
    return min(map(len, words))
