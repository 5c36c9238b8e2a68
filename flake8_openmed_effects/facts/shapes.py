"""How a word stands in a file's text: called, assigned, or only part of a sentence.

A shape may accept a use that is none, but never refuse a real one.
"""

import re
from collections.abc import Callable, Collection

# Whether the word between two offsets of a text stands in a way that counts.
Shape = Callable[[bytes, int, int], bool]

_CALLED = re.compile(rb"(?>(?:[\s)\\]|#[^\n]*\n)*)\(")
_LITERAL_LOOKUP = re.compile(rb"""\(\s*[\w.]+,\s*["'](\w+)["']\s*[,)]""")
_LITERAL_KEY = re.compile(rb"""\(\s*["'][a-z_][\w.-]*["']\s*[,)]""")
_LITERAL_TYPE = re.compile(rb"""\(\s*(?:\w+\s*=\s*)?["'][A-Z]""")
_URL_LIKE = re.compile(rb"(?i)/|url|path|endpoint|fhir|ehr|client|session|http|api")
_DOT_THEN_COMMENTS = re.compile(rb"\.(?>(?:\s*+#[^\n]*+)+)\Z")
_ASSIGNS = re.compile(rb"[^\n=]*(?<![=!<>])=(?!=)|\s*[\[.:\\]")
_BINDS = re.compile(rb"\bas\b|\bfor\b(?!.*\bin\b)")
_PROSE = re.compile(rb" (?!(?:and|as|async|else|for|from|if|in|is|not|or)\b)[A-Za-z]")
_NAME = rb"[\w\x80-\xff]++"
_DECLARED = re.compile(
    rb"(?m)[\s\\]++(%b(?>(?:[\s\\]*+,[\s\\]*+%b)*))[ \t\f]*+(?:$|[;#])" % (_NAME, _NAME)
)
_HAS_BASES = re.compile(rb"\s++[^\s(:\[]++\s*+[(\[]")
_OPENS_SIGNATURE = re.compile(rb"def \w++\(\s*+\Z")
_MEMBER = re.compile(rb"\.(\w+)")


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
    line = _line_before(text, start)
    return bool(_ASSIGNS.match(text, end) or _BINDS.search(line))


def declared_names(text: bytes, end: int) -> list[str]:
    """What follows a `global` or `nonlocal`, if that is a statement."""
    names = _DECLARED.match(text, end)
    return re.split(r"[\s,\\]+", names[1].decode()) if names else []


def declaration(text: bytes, start: int, end: int) -> bool:
    return bool(declared_names(text, end))


def called(text: bytes, start: int, end: int) -> bool:
    return _CALLED.match(text, end) is not None


def decorator(text: bytes, start: int, end: int) -> bool:
    return _line_before(text, start).lstrip().startswith(b"@")


def subclass(text: bytes, start: int, end: int) -> bool:
    has_bases = _HAS_BASES.match(text, end) is not None
    return has_bases and not _line_before(text, start).strip()


def used(text: bytes, start: int, end: int) -> bool:
    return called(text, start, end) or attribute(text, start, end)


def method(text: bytes, start: int, end: int) -> bool:
    return called(text, start, end) and attribute(text, start, end)


def field(text: bytes, start: int, end: int) -> bool:
    return text[end : end + 1] != b"(" and attribute(text, start, end)


def owner(text: bytes, start: int, end: int) -> bool:
    return _MEMBER.match(text, end) is not None


def in_code(text: bytes, start: int, end: int) -> bool:
    """Used or passed on, and so not a word in a sentence or a string."""
    is_passed = text[end : end + 1] in (b",", b")") or text.endswith(b"= ", 0, start)
    return is_passed or used(text, start, end)


def builtin(text: bytes, start: int, end: int) -> bool:
    is_in_text = text[end : end + 1] in (b".", b"/", b"-", b'"', b"'")
    return text[start - 1 : start] != b"." and not (
        is_in_text or _PROSE.match(text, end)
    )


def lookup_of(names: Collection[str]) -> Shape:
    """A `getattr` whose name is computed, or is one of these."""

    def fits(text: bytes, start: int, end: int) -> bool:
        literal = _LITERAL_LOOKUP.match(text, end)
        return literal is None or literal[1].decode() in names

    return fits


def attribute_of(endings: Collection[str]) -> Shape:
    """An attribute of a name that ends in one of these."""
    owners = tuple(f"{ending}.".encode() for ending in endings)
    return lambda text, start, end: text.endswith(owners, 0, start)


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


def whole_value(text: bytes, start: int, end: int) -> bool:
    """Neither a first parameter nor the start of an attribute."""
    return text[end : end + 1] != b"." and not _OPENS_SIGNATURE.search(
        text, max(start - 100, 0), start
    )


def module_with(members: Collection[str]) -> Shape:
    """A module that is handed on, or whose member is one of these."""

    def fits(text: bytes, start: int, end: int) -> bool:
        member = _MEMBER.match(text, end)
        if text.endswith((b"getattr(", b"hasattr("), 0, start):
            member = _LITERAL_LOOKUP.match(text, start - 1)
        is_other = member is not None and member[1].decode() not in members
        return not is_other and variable(text, start, end)

    return fits


def _line_before(text: bytes, start: int) -> bytes:
    return text[text.rfind(b"\n", 0, start) + 1 : start]
