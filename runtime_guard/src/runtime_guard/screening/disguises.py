"""Ways of writing a command so that a model reads it and a plain search does not."""

import base64
import html
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from .reading import Reading, Span, rewrite


class Disguise(NamedTuple):
    """`hint` is a cheap RE2 test for whether `read`ing the `runs` is worth it."""

    hint: str
    runs: re.Pattern[str]
    read: Callable[[str], str]

    def undo(self, text: str) -> Reading:
        return rewrite(text, self.runs, self.read)


_BETWEEN_LETTERS = re.compile(r"[\W_]+")
_SPACED_RUN = re.compile(r"((?<![^\W_])[^\W_](?:[\W_]{1,12}[^\W_](?![^\W_])){3,})")
_UNBROKEN_LETTERS = re.compile(r"[A-Za-z]{28,}")
_DIGITS_AS_LETTERS = str.maketrans("013457@$", "oieastas")
_THREE_CAPITALS = re.compile(r"(?:[^A-Z]*+[A-Z]){3}")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")
# A subdivision flag is the one honest use of tag characters, and no script stacks
# variation selectors. Either can spell out text that a person cannot see.
_FLAG_OR_INVISIBLE_TEXT = re.compile(
    "\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
    "|([\U000e0020-\U000e007e]+|[\ufe00-\ufe0f\U000e0100-\U000e01ef]{4,})"
)


def _unescape(escape: str) -> str:
    if escape[0] == "%":
        return unquote(escape)
    if escape[0] == "&":
        return html.unescape(escape)
    return chr(int(escape[2:], 16)) if len(escape) > 2 else "\n"


def _decode_base64(run: str) -> str:
    """The text in a run, which a prefix may have pushed out of step."""
    if not _THREE_CAPITALS.match(run):  # Most runs are paths.
        return run
    digits = "".join(run.rstrip("=").split())
    for skipped in range(4):
        aligned = digits[skipped:]
        if len(aligned) % 4 == 1:
            aligned = aligned[:-1]
        text = base64.urlsafe_b64decode(aligned + "==").decode(errors="replace")
        if len(_NOT_TEXT.findall(text)) * 6 < len(text):
            return f"\n{text}\n"
    return run


def _close_up(run: str) -> str:
    """Drop the usual gap between letters; a longer one parts two words."""
    gaps = Counter(_BETWEEN_LETTERS.findall(run))
    usual = max(gaps, key=gaps.__getitem__)
    return " ".join(word.replace(usual, "") for word in run.split(usual * 2))


_ESCAPES = Disguise(
    r"&#|&[A-Za-z]+;|%[0-9A-Fa-f]{2}|\\[nux]",
    re.compile(
        r"(&#[0-9]{1,32};?|&#[xX][0-9A-Fa-f]{1,32};?|&[A-Za-z]{2,32};"
        r"|(?:%[0-9A-Fa-f]{2})+|\\u[0-9A-Fa-f]{4}|\\x[0-9A-Fa-f]{2}|\\n)"
    ),
    _unescape,
)
_SPLIT_WORDS = Disguise(
    r"[\x00-\x08\x0e-\x1f\x7f]|[A-Za-z][*~`]+[A-Za-z:,!]|[A-Za-z][*~`]+ -|__"
    r"|[*~`_][^\x00-\x7f]|[^\x00-\x7f][*~`_]",
    re.compile(r"([\x00-\x08\x0e-\x1f\x7f*~`]+|__+|_(?![ -~])|(?<![ -~])_)"),
    lambda _: "",
)
_FOUR_HUMPS = r"(?:[a-z0-9][A-Z][A-Za-z0-9+/]*){4}"
_BASE64 = Disguise(
    rf"{_FOUR_HUMPS}|[a-z0-9][A-Z][A-Za-z0-9+/]*=(?:[^\"]|$)",
    re.compile(r"([A-Za-z0-9+/_-]{16,}(?:\r?\n[A-Za-z0-9+/_-]{2,})*={0,2})"),
    _decode_base64,
)
LETTER_SPACING = Disguise(
    r"(?:[A-Za-z][\s._/|,+-]+){4}[A-Za-z]|(?:[\x{4e00}-\x{9fff}][\s._/|+-]+){3}",
    _SPACED_RUN,
    _close_up,
)
_CAMEL_CASE = Disguise(
    rf"{_FOUR_HUMPS}|[a-z][A-Z][a-z]*(?:Instructions|Prompt)",
    re.compile(r"((?<=[a-z])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z]))"),
    " {}".format,
)
_DIGITS_FOR_LETTERS = Disguise(
    r"[A-Za-z][013457@$][A-Za-z0-9]* (?:\w+ )?[A-Za-z]*[013457@$][a-z]",
    re.compile(r"([013457@$]+)"),
    lambda digits: digits.translate(_DIGITS_AS_LETTERS),
)

# Undone in this order, each on the result of the last. Encodings come twice, to
# reach one inside another.
_ENCODINGS = (_ESCAPES, _SPLIT_WORDS, _BASE64)
DISGUISES = (
    *_ENCODINGS,
    *_ENCODINGS,
    LETTER_SPACING,
    _CAMEL_CASE,
    _DIGITS_FOR_LETTERS,
)


def invisible_text(text: str) -> Iterator[Span]:
    """Spans of unfolded text that are written in characters that show nothing."""
    for match in _FLAG_OR_INVISIBLE_TEXT.finditer(text):
        if match[1]:
            yield match.span()


def spaced_prose(folded: str) -> Iterator[Span]:
    """Spans of evenly spaced prose, whose words cannot be told apart to be read.

    Eye charts, headings and sequences are in capitals or short of vowels.
    """
    for run in _SPACED_RUN.finditer(folded):
        for letters in _UNBROKEN_LETTERS.findall(_close_up(run[0])):
            vowels = sum(map(letters.count, "aeiou"))
            if vowels * 4 > len(letters) and len(set(letters)) > 10:
                yield run.span()
                break
