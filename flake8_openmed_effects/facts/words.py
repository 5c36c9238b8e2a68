"""Finding the lines of a file that hold a word, without looking at its syntax."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

# Whether the word between two offsets of a text stands in a way that counts.
Shape = Callable[[bytes, int, int], bool]

_SPACE = ord(" ")
_WORD_BYTES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte == ord("_") else _SPACE
    for byte in range(256)
)
_CALLED = re.compile(rb"(?:[\s)\\]|#[^\n]*\n)*+\(")
_LITERAL_LOOKUP = re.compile(rb"""\(\s*[\w.]+,\s*["'](\w+)["']\s*[,)]""")
_LITERAL_KEY = re.compile(rb"""\(\s*["'][a-z_][\w.-]*["']\s*[,)]""")
_LITERAL_TYPE = re.compile(rb"""\(\s*(?:\w+\s*=\s*)?["'][A-Z]""")
_URL_LIKE = re.compile(rb"(?i)/|url|path|endpoint|fhir|ehr|client|session|http|api")
_DOT_THEN_COMMENTS = re.compile(rb"\.(?:\s*#[^\n]*)+\Z")
_ASSIGNS = re.compile(rb"[^\n=]*(?<![=!<>])=(?!=)|\s*[\[.:\\]")
_BINDS = re.compile(rb"\bas\b|\bfor\b(?!.*\bin\b)")
_PROSE = re.compile(rb" (?!(?:and|as|async|else|for|from|if|in|is|not|or)\b)[A-Za-z]")
_NAME = rb"[\w\x80-\xff]++"
_DECLARED = re.compile(
    rb"(?m)[\s\\]++(%b(?:[\s\\]*+,[\s\\]*+%b)*+)[ \t\f]*+(?:$|[;#])" % (_NAME, _NAME)
)
_MEMBER = re.compile(rb"\.(\w+)")


class Vocabulary:
    """The words that every file is searched for, all in one pass."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(set(words))
        self.words = frozenset(self._words)
        self._automaton = BytesAhoCorasick(
            map(_needle, self._words), implementation=Implementation.DFA
        )

    def starts_in(self, spaced: bytes) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        # Two neighbours share the space between them.
        matches = self._automaton.find_matches_as_indexes(spaced, overlapping=True)
        for index, start, _ in matches:
            found.setdefault(self._words[index], []).append(start)
        return found


class Words:
    """`listed` are the words of the vocabulary that the text has."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        # Python reads names in this form, so full-width letters spell `post` too.
        normal = text if text.isascii() else unicodedata.normalize("NFKC", text)
        self._text = normal.encode(errors="replace")
        # With a space in front, a needle starts at its word's offset in the text.
        self._spaced = b" %b " % self._text.translate(_WORD_BYTES)
        self._vocabulary = vocabulary.words
        self._starts = vocabulary.starts_in(self._spaced)
        self.listed = frozenset(self._starts)

    def __contains__(self, word: str) -> bool:
        return bool(self._starts_of(word))

    def lines_with(self, word: str, shape: Shape | None = None) -> Iterator[int]:
        text, length, line, counted = self._text, len(word.encode()), 1, 0
        for start in self._starts_of(word):
            if shape is None or shape(text, start, start + length):
                line += text.count(b"\n", counted, start)
                counted = start
                yield line

    def rebound(self) -> Iterator[str]:
        """The names that follow `global` or `nonlocal`, as in a statement."""
        for word in "global", "nonlocal":
            for start in self._starts_of(word):
                if names := _DECLARED.match(self._text, start + len(word)):
                    yield from names[1].translate(_WORD_BYTES).decode().split()

    def _starts_of(self, word: str) -> Sequence[int]:
        if word not in self._starts and word not in self._vocabulary:
            starts = self._starts[word] = []
            needle = _needle(word)
            start = self._spaced.find(needle)
            while start >= 0:
                starts.append(start)
                start = self._spaced.find(needle, start + 1)
        return self._starts.get(word, ())


def _needle(word: str) -> bytes:
    return f" {word} ".encode()


def attribute(text: bytes, start: int, end: int) -> bool:
    if text[start - 1 : start] == b".":
        return True
    before = text[max(start - 400, 0) : start].rstrip(b" \t\f\n\\")
    # The dot may stand further back, even before a comment on the line above.
    return before.endswith(b".") or (
        b"#" in before and _DOT_THEN_COMMENTS.search(before) is not None
    )


def assigned(text: bytes, start: int, end: int) -> bool:
    """An attribute that may be given a value here, or have one put into it."""
    if not attribute(text, start, end):
        return False
    line = text[text.rfind(b"\n", 0, start) + 1 : start]
    return bool(_ASSIGNS.match(text, end) or _BINDS.search(line))


def declaration(text: bytes, start: int, end: int) -> bool:
    return _DECLARED.match(text, end) is not None


def called(text: bytes, start: int, end: int) -> bool:
    return _CALLED.match(text, end) is not None


def used(text: bytes, start: int, end: int) -> bool:
    return called(text, start, end) or attribute(text, start, end)


def method(text: bytes, start: int, end: int) -> bool:
    return called(text, start, end) and attribute(text, start, end)


def field(text: bytes, start: int, end: int) -> bool:
    return text[end : end + 1] != b"(" and attribute(text, start, end)


def in_code(text: bytes, start: int, end: int) -> bool:
    """Used or passed on, and so not a word in a sentence or a string."""
    return text[end : end + 1] in (b",", b")") or used(text, start, end)


def builtin(text: bytes, start: int, end: int) -> bool:
    is_in_text = text[end : end + 1] in (b".", b"/", b"-", b'"', b"'")
    return text[start - 1 : start] != b"." and not is_in_text


def lookup_of(names: Collection[str]) -> Shape:
    """A `getattr` whose name is computed, or is one of these."""

    def fits(text: bytes, start: int, end: int) -> bool:
        literal = _LITERAL_LOOKUP.match(text, end)
        return literal is None or literal[1].decode() in names

    return fits


def given_a_url(text: bytes, start: int, end: int) -> bool:
    """A method that is called on something named like a client, or with a path."""
    if not method(text, start, end) or _LITERAL_KEY.match(text, end):
        return False
    return _URL_LIKE.search(text, max(start - 30, 0), end + 100) is not None


def given_a_type(text: bytes, start: int, end: int) -> bool:
    return _LITERAL_TYPE.match(text, end) is not None


def variable(text: bytes, start: int, end: int) -> bool:
    """A name on its own: no attribute, and no word in a sentence or an import."""
    if text.endswith(b".", 0, start):
        return text.endswith(b"...", 0, start)
    is_import = text.endswith(b"from ", 0, start) and not text.endswith(
        b"yield from ", 0, start
    )
    return not is_import and _PROSE.match(text, end) is None


def module_with(members: Collection[str]) -> Shape:
    """A module that is handed on, or whose member is one of these."""

    def fits(text: bytes, start: int, end: int) -> bool:
        member = _MEMBER.match(text, end)
        if text.endswith((b"getattr(", b"hasattr("), 0, start):
            member = _LITERAL_LOOKUP.match(text, start - 1)
        is_other = member is not None and member[1].decode() not in members
        return not is_other and variable(text, start, end)

    return fits
