"""Finding the lines of a file that hold a word, without looking at its syntax."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator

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
_BINDS = re.compile(rb"\b(?:as|for)\b")
_PROSE = re.compile(rb" (?!(?:and|as|async|else|for|from|if|in|is|not|or)\b)[A-Za-z]")
_MEMBER = re.compile(rb"\.(\w+)")


class Words:
    def __init__(self, text: str) -> None:
        # Python reads names in this form, so full-width letters spell `post` too.
        normal = text if text.isascii() else unicodedata.normalize("NFKC", text)
        self._text = normal.encode(errors="replace")
        self._spaced = self._text.translate(_WORD_BYTES) + b" "
        self.all = frozenset(self._spaced.split())

    def lines_with(self, word: bytes, shape: Shape | None = None) -> Iterator[int]:
        if word not in self.all:
            return
        spaced, line, counted = self._spaced, 1, 0
        # Spaces are so common that a needle which starts with one is slow to find.
        needle = word + b" "
        start = spaced.find(needle)
        while start >= 0:
            end = start + len(word)
            is_whole = start == 0 or spaced[start - 1] == _SPACE
            if is_whole and (shape is None or shape(self._text, start, end)):
                line += self._text.count(b"\n", counted, start)
                counted = start
                yield line
            start = spaced.find(needle, end)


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


def used(text: bytes, start: int, end: int) -> bool:
    return _CALLED.match(text, end) is not None or attribute(text, start, end)


def method(text: bytes, start: int, end: int) -> bool:
    return _CALLED.match(text, end) is not None and attribute(text, start, end)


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
        is_other = member is not None and member[1].decode() not in members
        return not is_other and variable(text, start, end)

    return fits
