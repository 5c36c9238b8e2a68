"""Cut XHTML or HTML into tokens, and say what each tag means for a reader."""

import html
import re
from enum import Enum, auto
from typing import NamedTuple

# Every branch that starts also matches, so no stretch of text is searched twice. A
# token that turns out to be cut short is dealt with by whoever reads it.
TOKEN = re.compile(
    r"""(<(?:/?[a-z]+>
           |/?[A-Za-z][^<>=]*(?:=\s*(?:"[^"]*"|'[^']*')?[^<>=]*)*>?
           |!--.*?(?:-->|\Z)
           |!\[CDATA\[.*?(?:\]\]>|\Z)
           |[!?][^<>]*>?)
        |&(?:\#[0-9]{1,32};?|\#[xX][0-9A-Fa-f]{1,32};?|[A-Za-z][A-Za-z0-9]{1,31};)
        |\n[ \t\r\n]*|\r[ \t\r\n]*)""",
    re.DOTALL | re.VERBOSE,
)
XHTML_DIV = '<div xmlns="http://www.w3.org/1999/xhtml">'
_NAME = re.compile(r"</?(?:[\w.-]+:)?([^\s/>]*)")
_ATTRIBUTE = re.compile(r"""([^\s/>=]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?""")
_WITH_IDLE_ATTRIBUTES = re.compile(r'<([a-z]+)(?: (?:class|href|id|name)="[^"]*")+>')
_CSS_NOISE = re.compile(r"/\*.*?(?:\*/|\Z)|\s+|!important", re.DOTALL)
_CSS_HIDDEN = re.compile(
    r"(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|color:transparent"
    r"|(?:opacity|font-size):0(?:\.0+)?[a-z%]*|(?:left|top|text-indent):-\d{4,}[a-z]*)"
    r"(?:;|$)"
)
_COUNT = re.compile(r"[0-9]{1,6}")


class Layout(Enum):
    INLINE = auto()
    BLOCK = auto()
    PREFORMATTED = auto()
    LIST = auto()
    ITEM = auto()
    ROW = auto()
    CELL = auto()
    # Takes up room in a line, as an image does, or is unknown to us.
    OBJECT = auto()


class Tag(NamedTuple):
    name: str
    layout: Layout
    opens: bool
    closes: bool
    hidden: bool = False
    # Text that stands in for the element's look, before and after its content.
    before: str = ""
    after: str = ""
    # The number of an ordered list's first item, or of this item.
    number: int | None = None


_NAMES = {
    Layout.INLINE: "a abbr acronym b bdi bdo big cite code del dfn em font i ins kbd "
    "mark q s samp small span strike strong sub sup time tt u var wbr",
    Layout.BLOCK: "address article aside blockquote body br caption center dd details "
    "div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header "
    "hr html legend main nav option p section summary title",
    Layout.PREFORMATTED: "pre",
    Layout.LIST: "ol ul",
    Layout.ITEM: "li",
    Layout.ROW: "table tbody tfoot thead tr",
    Layout.CELL: "td th",
}
_LAYOUTS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_VOID = frozenset({"area", "br", "col", "hr", "img", "input", "link", "meta", "wbr"})
_NEVER_SHOWN = frozenset({"script", "style", "template"})
_STRUCK_OUT = ("[struck out: ", "]")
_MARKS = {
    "sup": ("^(", ")"),
    "sub": ("_(", ")"),
    "s": _STRUCK_OUT,
    "del": _STRUCK_OUT,
    "strike": _STRUCK_OUT,
    "ins": ("[inserted: ", "]"),
    "q": ('"', '"'),
    "img": ("[image]", ""),
}
_CSS_MARKS = {
    "line-through": "s",
    "vertical-align:super": "sup",
    "vertical-align:sub": "sub",
}


def parse_tag(token: str) -> Tag:
    """The meaning of a complete start or end tag."""
    plain = _WITH_IDLE_ATTRIBUTES.fullmatch(token)
    return (plain and BARE_TAGS.get(f"<{plain[1]}>")) or _parse(token)


def _parse(token: str) -> Tag:
    named = _NAME.match(token)
    assert named
    name = named[1].lower()
    layout = _LAYOUTS.get(name, Layout.OBJECT)
    if token[1] == "/":
        return Tag(name, layout, opens=False, closes=True)
    # Reversed, because the first of two attributes of one name is the one that counts.
    attributes = {
        key.lower(): value.strip("\"'")
        for key, value in reversed(_ATTRIBUTE.findall(token, named.end()))
    }
    hidden = name in _NEVER_SHOWN or "hidden" in attributes
    before, after = _MARKS.get(name, ("", ""))
    if "style" in attributes:
        style = _CSS_NOISE.sub("", _unescape(attributes["style"]).lower())
        hidden = hidden or bool(_CSS_HIDDEN.search(style))
        for declaration, like in _CSS_MARKS.items():
            if declaration in style and _MARKS[like][0] not in before:
                before, after = before + _MARKS[like][0], _MARKS[like][1] + after
    number = None
    if layout is Layout.CELL:
        for key, unit in ("colspan", "columns"), ("rowspan", "rows"):
            if (count := _count(attributes.get(key, ""))) and count > 1:
                before = f"[spans {count} {unit}] {before}"
    elif name == "ol":
        number = _count(attributes.get("start", "1"))
    elif name == "li":
        number = _count(attributes.get("value", ""))
    closes = name in _VOID or token.endswith("/>")
    return Tag(name, layout, True, closes, hidden, before, after, number)


def _count(value: str) -> int | None:
    return int(value) if _COUNT.fullmatch(value) else None


def _unescape(value: str) -> str:
    # By token, since `html.unescape` raises on a number of thousands of digits.
    return TOKEN.sub(lambda m: html.unescape(m[0]) if m[0][0] == "&" else m[0], value)


# Most tags have no attributes, and are looked up whole.
BARE_TAGS = {
    token: _parse(token)
    for name in _LAYOUTS
    for token in (f"<{name}>", f"</{name}>", f"<{name}/>")
}
BARE_TAGS[XHTML_DIV] = _parse(XHTML_DIV)
