"""Read XHTML or HTML as plain text that keeps its clinical meaning.

`Renderer` can read anything. Most narratives are tidy: paragraphs, plain tables and
flat lists, with some bold text and links. For those a few substitutions give the same
words far faster.
"""

import html
import re

from .patterns import PatternSet
from .reading import Substitution, substitute
from .renderer import Narrative, Renderer
from .tags import XHTML_DIV

_CONTROL_CHARACTER = r"[\x00-\x08\x0b\x0c\x0e-\x1f]"
_NOT_ALLOWED_IN_XML = re.compile(rf"{_CONTROL_CHARACTER}|[\ud800-\udfff\ufffe\uffff]")

_INLINE_NAME = "(?:a|b|em|i|span|strong|u)"
_IDLE_ATTRIBUTES = '(?: (?:href|name|id|class)="[^"<>]*")*'
_INLINE_TAG = f"</?{_INLINE_NAME}{_IDLE_ATTRIBUTES}>"
_BASIC_ENTITY = "&(?:amp|lt|gt|quot|apos|#39);"
_DROPPED_NAME = f"(?:{_INLINE_NAME}|table)"
_TAG_WITH_ATTRIBUTES = re.compile(f"<{_DROPPED_NAME} [^>]*>")

_DROP_INLINE_TAGS: tuple[Substitution, ...] = (
    ("<b>", None, ""),  # Half of all inline tags, which the pattern is slower to drop.
    ("</b>", None, ""),
    ("<", re.compile(f"({_INLINE_TAG})"), ""),
)
_JOIN_SOURCE_LINES: tuple[Substitution, ...] = (
    ("\r", re.compile(r"(\r[ \t\r\n]*)"), " "),
    ("\n", re.compile(r"(\n[ \t\n]*)"), " "),
)
_MARK_CELLS_AND_ITEMS: tuple[Substitution, ...] = (
    ("<td/>", None, "<td></td>"),
    ("</td><td>", None, " | "),
    ("</tr>", re.compile(r"(</t[dh]>\s*<t[dh]>)"), " | "),
    ("</tr>", re.compile("(<t[dh]>)"), "| "),
    ("</tr>", re.compile("(</t[dh]>)"), " |"),
    ("<li>", None, "<p>* "),
)
_BREAK_LINES_AND_UNESCAPE: tuple[Substitution, ...] = (
    # Only tags that end a line are left.
    ("<", re.compile(r"(<[^>]*+>(?:\s*+<[^>]*+>)*)"), "\n"),
    ("&", re.compile(f"({_BASIC_ENTITY})"), lambda entity: html.unescape(entity[0])),
)


def _tidy() -> str:
    block_tag = (
        f"</?(?:p|div|blockquote|h[1-6])>|<(?:br|hr|p) ?/>|{re.escape(XHTML_DIV)}"
    )
    # A bar in a cell has to be escaped, which is left to the renderer.
    line = f"(?:[^<&|]|{_INLINE_TAG}|{_BASIC_ENTITY})*"
    row = rf"<tr>\s*(?:(?:<t[dh]>{line}</t[dh]>|<td/>)\s*)+</tr>"
    table = rf"<table{_IDLE_ATTRIBUTES}>(?:\s|</?t(?:head|body)>|{row})*</table>"
    flat_list = rf"<ul>(?:\s|<li>{line}</li>)*</ul>"
    parts = "[^<&]", _INLINE_TAG, _BASIC_ENTITY, block_tag, table, flat_list
    return f"^(?:{'|'.join(parts)})*$"


def _every_tag_matters() -> str:
    digit = r"\d\x{80}-\x{10ffff}"
    inline_tag, between = rf"</?{_INLINE_NAME}(?: [^<>]*)?>", "(?:[.,]|<[^<>]*>)*"
    reasons = [
        _CONTROL_CHARACTER,
        # An inline end tag may end a style.
        rf"(?i:[<:]{_INLINE_NAME}[\s/][^>]*(?:style|hidden))",
        # What looks like a tag may be inside a comment, an entity or another tag.
        r"""<[!?]|<[^>]*<|&[#\w]*<|<[^>]*=\s*(?:"[^"<>]*|'[^'<>]*)[<>]""",
        # An inline tag may part two numbers.
        rf"[;{digit}]{between}{inline_tag}{between}[&{digit}]",
    ]
    return "|".join(reasons)


_SHAPES = PatternSet(
    [_tidy(), _every_tag_matters(), "<(?:tr|li)>", f"<{_DROPPED_NAME} "]
)
_TIDY, _EVERY_TAG_MATTERS, _HAS_ROWS, _HAS_ATTRIBUTES = range(4)
_FOR_PARAGRAPHS = *_DROP_INLINE_TAGS, *_JOIN_SOURCE_LINES, *_BREAK_LINES_AND_UNESCAPE
_FOR_ROWS = (
    *_DROP_INLINE_TAGS,
    *_JOIN_SOURCE_LINES,
    *_MARK_CELLS_AND_ITEMS,
    *_BREAK_LINES_AND_UNESCAPE,
)


def read_narrative(source: str) -> Narrative:
    if not source.isascii():
        source = _NOT_ALLOWED_IN_XML.sub("\ufffd", source)
    shape = _SHAPES.matching(source.encode())
    if _EVERY_TAG_MATTERS in shape:
        return Renderer(_NOT_ALLOWED_IN_XML.sub("\ufffd", source)).render()
    dropped = _TAG_WITH_ATTRIBUTES.findall(source) if _HAS_ATTRIBUTES in shape else []
    if _TIDY in shape:
        steps = _FOR_ROWS if _HAS_ROWS in shape else _FOR_PARAGRAPHS
        return Narrative((substitute(source, steps, trims=True),), True, dropped)
    thinned = substitute(source, _DROP_INLINE_TAGS, trims=False)
    narrative = Renderer(thinned.text, thinned).render()
    narrative.wordy_markup.extend(dropped)
    return narrative


def as_xhtml(text: str) -> str:
    return f"{XHTML_DIV}{html.escape(text, quote=False)}</div>"
