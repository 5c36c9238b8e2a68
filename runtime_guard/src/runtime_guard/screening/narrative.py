"""Read XHTML or HTML as plain text that keeps its clinical meaning.

`Renderer` can read anything. Most narratives are only paragraphs with some bold text
and links, and for those a few substitutions give the same words far faster.
"""

import html
import re
from functools import cache

from .patterns import PatternSet
from .reading import Reading, replace, rewrite, trim
from .renderer import Narrative, Renderer
from .tags import XHTML_DIV

_CONTROL_CHARACTER = r"[\x00-\x08\x0b\x0c\x0e-\x1f]"
_NOT_ALLOWED_IN_XML = re.compile(rf"{_CONTROL_CHARACTER}|[\ud800-\udfff\ufffe\uffff]")

_INLINE_NAME = "(?:a|b|em|i|span|strong|u)"
_INLINE_TAG = rf'</?{_INLINE_NAME}(?: (?:href|name|id|class)="[^"<>]*")*>'
_BLOCK_TAG = rf"(?:</?(?:p|div|blockquote|h[1-6])>|<br ?/>|{re.escape(XHTML_DIV)})"
_BASIC_ENTITY = "&(?:amp|lt|gt|quot|apos|#39);"
_INLINE = re.compile(f"({_INLINE_TAG})")
_TAG_WITH_ATTRIBUTES = re.compile(rf"<{_INLINE_NAME} [^>]*>")
_BREAK = re.compile(rf"({_BLOCK_TAG}(?:\s*{_BLOCK_TAG})*)")
_SOURCE_LINE_END = re.compile(r"(\n[ \t\r\n]*|\r[ \t\r\n]*)")
_ENTITY = re.compile(f"({_BASIC_ENTITY})")

_ONLY_PARAGRAPHS, _EVERY_TAG_MATTERS = range(2)


def read_narrative(source: str) -> Narrative:
    if not source.isascii():
        source = _NOT_ALLOWED_IN_XML.sub("\ufffd", source)
    shape = _shapes().matching(source.encode())
    if _EVERY_TAG_MATTERS in shape:
        return Renderer(_NOT_ALLOWED_IN_XML.sub("\ufffd", source)).render()
    thinned = replace(source, _INLINE, "")
    dropped = _TAG_WITH_ATTRIBUTES.findall(source)
    if _ONLY_PARAGRAPHS in shape:
        return Narrative((_paragraphs(thinned),), True, dropped)
    narrative = Renderer(thinned.text, thinned).render()
    narrative.wordy_markup.extend(dropped)
    return narrative


def as_xhtml(text: str) -> str:
    return f"{XHTML_DIV}{html.escape(text, quote=False)}</div>"


def _paragraphs(reading: Reading) -> Reading:
    if "\n" in reading.text or "\r" in reading.text:
        reading = replace(reading.text, _SOURCE_LINE_END, " ", reading)
    reading = replace(reading.text, _BREAK, "\n", reading)
    if "&" in reading.text:
        reading = rewrite(reading.text, _ENTITY, html.unescape, reading)
    return trim(reading)


@cache
def _shapes() -> PatternSet:
    digit = r"\d\x{80}-\x{10ffff}"
    inline_tag, between = rf"</?{_INLINE_NAME}(?: [^<>]*)?>", "(?:[.,]|<[^<>]*>)*"
    every_tag_matters = [
        _CONTROL_CHARACTER,
        # An inline end tag may end a style.
        rf"(?i:[<:]{_INLINE_NAME}[\s/][^>]*(?:style|hidden))",
        # What looks like a tag may be inside a comment, an entity or another tag.
        r"""<[!?]|<[^>]*<|&[#\w]*<|<[^>]*=\s*(?:"[^"<>]*|'[^'<>]*)[<>]""",
        # An inline tag may part two numbers.
        rf"[;{digit}]{between}{inline_tag}{between}[&{digit}]",
    ]
    return PatternSet(
        [
            f"^(?:[^<&]|{_INLINE_TAG}|{_BLOCK_TAG}|{_BASIC_ENTITY})*$",
            "|".join(every_tag_matters),
        ]
    )
