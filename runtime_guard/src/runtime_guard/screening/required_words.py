"""Work out which terms a text must hold for a phrase to match it.

A term is a run of words, such as `do not (follow|obey)`; in Chinese it is one or two
characters. The answer may ask for too little but never for too much: what is not
understood here counts as "any text".
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from .notation import CLASS_NAME, Language

# A text must hold at least one term from each set.
Requirement = tuple[frozenset[str], ...]

HAN = re.compile("[\u4e00-\u9fff]")
# Stands for any Chinese character. Chinese cues are for text that has one.
ANY_HAN = "<han>"
# Punctuation that is rare enough to be worth treating as a term.
MARKS = ("_", "@")
# Ends a term that a `{pause}`, `{colon}` or `{comma}` follows, as one does a label.
PAUSE = "\x00"

_ANYTHING = "?"
_TOKEN = re.compile(
    r"\(\?-i:[^)]*\)|\{[a-z_]+\}|\{[\d,]+\}|\[(?:\\.|[^\]])+\]|\\."
    r"|[a-z0-9]+(?![?*+]|\{\d)|.",
    re.DOTALL,
)
_COARSE_TOKEN = re.compile(r"\[(?:\\.|[^\]])+\]|\\.| \?|[^ ()\[\\]+|.")
_MAY_HIDE_A_SPACE = re.compile(r"[(\[\\]| \?")
_QUANTIFIER = re.compile(r"[?*+]|\{\d")
_PUNCTUATION = re.compile(r"\\[^A-Za-z]|\\s|[^\w.~]|\[(?!\^)(?:\\s|[\W_])+\]")
_PAUSE_CLASS = re.compile(r"\{(?:pause|colon|comma)\}")
_CLASS = re.compile(f"{CLASS_NAME.pattern}({PAUSE}?)")
_WORD = re.compile("[a-z]+")
_WHOLE_WORD = re.compile(r"\\b([a-z]+)\\b")
_WORDS = rf"[a-z0]+(?: +[a-z0]+)*{PAUSE}?"
_PLAIN = re.compile(f" *{_WORDS} *")
_TERM = re.compile(
    rf"(?<![^ ])(?:{_WORDS}|\{{[a-z_]+\}}{PAUSE}?|[{''.join(MARKS)}])(?![^ ])"
)
_CHINESE_TERM = re.compile(rf"{HAN.pattern}{{1,2}}|\{{[a-z_]+\}}")
_ZEROS = str.maketrans("123456789", "0" * 9)


class TermFinder:
    """Requirements of one language's phrases."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._term = _TERM if language.spaced else _CHINESE_TERM
        self._classes: dict[str, Requirement] = {}
        self._parts: dict[str, tuple[set[str], Requirement]] = {}

    def requirement(self, phrase: str) -> Requirement:
        script = () if self._language.spaced else (frozenset([ANY_HAN]),)
        return script + self._of_phrase(phrase)

    def _of_phrase(self, phrase: str) -> Requirement:
        phrase = _PAUSE_CLASS.sub(f"{PAUSE} ", phrase.removeprefix("^"))
        required: list[Requirement] = []
        run: list[set[str]] = []
        for part in _top_level_parts(phrase):
            if part not in self._parts:
                self._parts[part] = self._read_part(part)
            words, requirement = self._parts[part]
            if words:
                run.append(words)
            if run and (not words or PAUSE in part):
                required.append(_of_run(run))
                run = []
            required.append(requirement)
        return _all_of([*required, _of_run(run)] if run else required)

    def _read_part(self, part: str) -> tuple[set[str], Requirement]:
        """The words that a part may be if it is only words, or else what it needs."""
        if self._language.spaced and _WORD.fullmatch(part):
            return {part}, ()
        if whole_word := _WHOLE_WORD.fullmatch(part):
            return set(), (frozenset([whole_word[1]]),)
        spellings = _spellings(_TOKEN.findall(part)[::-1])
        if self._language.spaced and all(map(_PLAIN.fullmatch, spellings)):
            return {" ".join(spelling.split()) for spelling in spellings}, ()
        return set(), _one_of(list(map(self._of_spelling, sorted(spellings))))

    def _of_spelling(self, spelling: str) -> Requirement:
        return _all_of(map(self._of_term, self._term.findall(spelling)))

    def _of_term(self, term: str) -> Requirement:
        if term[0] != "{":
            return (frozenset([" ".join(term.split())]),)
        if term not in self._classes:
            name, pause = _CLASS.findall(term)[0]
            phrases = self._language.classes[name]
            choices = [self._of_phrase(phrase + pause) for phrase in phrases]
            self._classes[term] = _one_of(choices)
        return self._classes[term]


def _of_run(run: list[set[str]]) -> Requirement:
    """One term for each first word, so that terms can share their beginnings."""
    rest = "".join(f" ({'|'.join(sorted(choices))})" for choices in run[1:])
    return (frozenset(first + rest for first in run[0]),)


def _top_level_parts(phrase: str) -> Iterator[str]:
    """Cut a phrase at the spaces that every match of it has."""
    if not _MAY_HIDE_A_SPACE.search(phrase):
        yield from phrase.split(" ")
        return
    depth, part = 0, ""
    for token in _COARSE_TOKEN.findall(phrase):
        depth += (token == "(") - (token == ")")
        if token == " " and not depth:
            yield part
            part = ""
        else:
            part += token
    yield part


def _spellings(tokens: list[str]) -> set[str]:
    """Every text that fits, with punctuation as a space and the unknown as `?`.

    Takes tokens from the end of the list, up to a closing parenthesis.
    """
    finished: set[str] = set()
    current = {""}
    while tokens and (token := tokens.pop()) != ")":
        if token == "|":
            finished |= current
            current = {""}
            continue
        options = _spellings(tokens) if token == "(" else _atom(token)
        if tokens and _QUANTIFIER.match(tokens[-1]):
            options = _repeated(options, tokens.pop())
        current = {start + option for start in current for option in options}
    return finished | current


def _atom(token: str) -> set[str]:
    if token.isalnum() or token == r"\d":
        return {token.replace(r"\d", "0").translate(_ZEROS)}
    if token == PAUSE or CLASS_NAME.fullmatch(token):
        return {token}
    if token in MARKS:
        return {f" {token} "}
    if token[0] == "[" and token[1:-1].isalpha():
        return set(token[1:-1])
    return {" " if _PUNCTUATION.fullmatch(token) else _ANYTHING}


def _repeated(options: set[str], quantifier: str) -> set[str]:
    if quantifier != "?" and options != {" "}:
        starts_apart = all(option.startswith(" ") for option in options)
        ends_apart = all(option.endswith(" ") for option in options)
        options = {" " * starts_apart + _ANYTHING + " " * ends_apart}
    return options if quantifier == "+" else options | {""}


def _all_of(requirements: Iterable[Requirement]) -> Requirement:
    return tuple(dict.fromkeys(chain.from_iterable(requirements)))


def _one_of(choices: list[Requirement]) -> Requirement:
    """Whichever choice matches, its first, last and most telling terms are there."""
    if len(choices) == 1:
        return choices[0]
    if not all(choices):
        return ()
    if max(map(len, choices)) == 1:
        return (frozenset().union(*chain.from_iterable(choices)),)
    picks = (
        [choice[0] for choice in choices],
        [max(choice, key=rarity) for choice in choices],
        [choice[-1] for choice in choices],
    )
    return _all_of((frozenset().union(*sets),) for sets in picks)


@lru_cache(maxsize=4096)
def rarity(terms: frozenset[str]) -> int:
    """Short terms are common ones, except for labels and marks."""
    return min(
        len(term) + 6 * (PAUSE in term or term in (*MARKS, ANY_HAN)) for term in terms
    )
