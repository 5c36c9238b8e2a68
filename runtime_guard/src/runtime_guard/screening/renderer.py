"""Decide, for each tag and text of XHTML or HTML in turn, what a reader gets."""

import html
import re
from operator import attrgetter
from typing import NamedTuple

from .reading import Reading, assemble, trim
from .tags import BARE_TAGS, TOKEN, Layout, Tag, parse_tag

_DEEPEST_INDENT = 8
_TEXT = attrgetter("text")
_NUMBER_START = re.compile(r"[.,]?\d")
_NUMBER_END = re.compile(r"\d[.,]?\Z")
_ORDINARY_TAG = re.compile(r"<(?:a|div|li|ol|p|span|table|td|th|tr|ul)[ >]")
# Looking a member up on its enum is slow enough to show in a profile.
_INLINE, _BLOCK, _CELL, _ROW = Layout.INLINE, Layout.BLOCK, Layout.CELL, Layout.ROW
_ITEM, _LIST = Layout.ITEM, Layout.LIST


class Narrative(NamedTuple):
    # What is forwarded, then, if it differs, all the text without marks of ours.
    readings: tuple[Reading, ...]
    # False when a comment or hidden element never ends, and so may have eaten text.
    complete: bool
    # Markup with words that no reading has: attributes, comments and unknown tags.
    wordy_markup: list[str]

    @property
    def visible_text(self) -> str:
        return self.readings[0].text

    def wordings(self) -> list[str]:
        """Texts that between them have all the words of the source."""
        texts = list(map(_TEXT, self.readings))
        for token in set(self.wordy_markup) if self.wordy_markup else ():
            # Without its `<` a tag is plain text, and a suspect only for its words.
            texts.append(token[1:] if _ORDINARY_TAG.match(token) else token)
        return texts


class Renderer:
    def __init__(
        self, source: str, parent: Reading | None = None, keep_lines: bool = False
    ) -> None:
        self._parent = parent
        self._wordy_markup: list[str] = []
        # Text and tokens alternate, starting and ending with text.
        self._pieces = TOKEN.split(source)
        self._shown = [""] * len(self._pieces)
        # Pieces whose bare text is not what is shown: hidden text, and our marks.
        self._bare: dict[int, str] = {}
        # Tags by their token, so that each is parsed and listed once.
        self._known = BARE_TAGS.copy()
        self._complete = True
        self._last_shown = ""
        self._last_index = 0
        self._label = ""
        # White space that is owed before any more text.
        self._gap = ""
        self._at_line_start = True
        self._in_cell = False
        self._row_is_open = False
        self._preformatted = int(keep_lines)
        self._next_numbers: list[int | None] = []
        # For each name, the closing marks of its open elements, from the first marked.
        self._closing_marks: dict[str, list[str]] = {}
        self._hidden_name = ""
        self._hidden_depth = 0

    def render(self) -> Narrative:
        pieces = self._pieces
        if pieces[0]:
            self._text(0, pieces[0])
        index = -1
        for tag, text in zip(
            map(self._known.get, pieces[1::2]), pieces[2::2], strict=True
        ):
            index += 2
            if tag is None:
                self._token(index, pieces[index])
            elif tag.before or tag.hidden or self._closing_marks or self._hidden_depth:
                self._tag(index, tag)
            elif tag.layout is _BLOCK:
                self._break_line()
            else:
                self._lay_out(index, tag)
            if text:
                self._text(index + 1, text)
        readings = [trim(assemble(pieces, self._shown, self._parent))]
        if self._bare:
            bare = self._shown.copy()
            for index, text in self._bare.items():
                bare[index] = text
            readings.append(assemble(pieces, bare, self._parent))
        complete = self._complete and not self._hidden_depth
        return Narrative(tuple(readings), complete, self._wordy_markup)

    def _token(self, index: int, token: str) -> None:
        if token[0] == "&":
            self._text(index, html.unescape(token).replace("\f", " "))
        elif token[0] != "<":
            self._text(index, token if self._preformatted else " ")
        else:
            self._wordy_markup.append(token)
            self._markup(index, token)

    def _markup(self, index: int, token: str) -> None:
        if token.startswith("<!--"):
            self._complete &= token.endswith("-->")
        elif token.startswith("<![CDATA["):
            self._text(index, token.removeprefix("<![CDATA[").removesuffix("]]>"))
        elif token[-1] != ">":
            self._text(index, token)
        elif token[1] not in "!?":
            tag = self._known[token] = parse_tag(token)
            self._tag(index, tag)

    def _text(self, index: int, text: str) -> None:
        if self._hidden_depth:
            self._bare[index] = text
            return
        if self._at_line_start:
            if not text or (text.isspace() and not self._preformatted):
                return
            self._at_line_start = False
            if self._gap:
                self._shown[index - 1] += self._gap
                self._gap = ""
        elif not text:
            return
        elif _NUMBER_START.match(text) and self._would_fuse_numbers(index, text):
            self._shown[index - 1] += " "
        if self._in_cell:
            text = text.replace("|", "\\|")
        self._shown[index] = self._last_shown = text
        self._last_index = index

    def _would_fuse_numbers(self, index: int, text: str) -> bool:
        """`1<b>0</b>` is one number; digits in neighbouring elements are two."""
        if not _NUMBER_END.search(self._last_shown[-2:]):
            return False
        has_closed = False
        for token in self._pieces[self._last_index + 1 : index]:
            if token[:1] == "<" and token[1:2] not in "!?":
                tag = parse_tag(token)
                if (
                    tag.hidden
                    or tag.layout is not _INLINE
                    or (has_closed and tag.opens)
                ):
                    return True
                has_closed = not tag.opens
        return False

    def _tag(self, index: int, tag: Tag) -> None:
        if self._hidden_depth or tag.hidden:
            self._hide(index, tag)
            return
        marks = self._closing_marks.get(tag.name)
        if marks and not tag.opens:
            self._mark(index, marks.pop())
            if not marks:
                del self._closing_marks[tag.name]
        self._lay_out(index, tag)
        if tag.opens and tag.closes:
            self._mark(index, "" if tag.after else tag.before)
        elif tag.opens:
            self._mark(index, tag.before)
            if marks or tag.after:
                self._closing_marks.setdefault(tag.name, []).append(tag.after)

    def _hide(self, index: int, tag: Tag) -> None:
        if not self._hidden_depth:
            self._hidden_name = tag.name
            if tag.layout is _CELL:  # the cells after it keep their columns
                self._lay_out(index, tag)
        is_edge = not self._hidden_depth
        if tag.name == self._hidden_name:
            self._hidden_depth += tag.opens - tag.closes
        if is_edge or not self._hidden_depth or tag.layout is not _INLINE:
            self._bare[index] = "\n"

    def _mark(self, index: int, mark: str) -> None:
        if mark:
            opening = mark[0] not in ")]"
            gap = self._gap if opening else ""
            self._bare.setdefault(index, self._shown[index] + gap)
            self._shown[index] += gap + mark
            self._last_shown = mark
            if opening or not self._gap:
                self._gap = ""
                self._at_line_start = False

    def _lay_out(self, index: int, tag: Tag) -> None:
        layout = tag.layout
        if layout is _INLINE:
            return
        if layout is _BLOCK:
            self._break_line()
        elif layout is _CELL:
            if tag.opens:
                if not self._row_is_open:
                    self._break_line()
                self._gap = " " if self._row_is_open else self._gap
                self._start_with(index, "| ")
                self._in_cell = self._row_is_open = True
        elif layout is _ROW:
            if self._row_is_open:
                self._shown[index] += " |"
                self._last_shown = "|"
            self._in_cell = self._row_is_open = False
            self._break_line()
        elif layout is _ITEM:
            # An empty item is a line too.
            self._last_shown = self._last_shown or self._label
            self._break_line()
            if tag.opens:
                self._start_with(index, self._bullet(tag))
        elif layout is _LIST:
            self._break_line()
            if tag.opens:
                self._next_numbers.append(tag.number)
            if tag.closes and self._next_numbers:
                self._next_numbers.pop()
        elif layout is Layout.PREFORMATTED:
            self._break_line()
            self._preformatted = max(0, self._preformatted + tag.opens - tag.closes)

    def _break_line(self) -> None:
        """Owe a new line, or within a table's row something that keeps it whole."""
        if not self._in_cell:
            if self._last_shown or self._row_is_open:
                self._gap = "\n"
        elif not self._at_line_start:
            self._gap = "; "
        self._at_line_start = True

    def _start_with(self, index: int, label: str) -> None:
        """Begin a cell or list item, whose first block then needs no new line."""
        self._shown[index] += self._gap + label
        self._label = label
        self._gap = self._last_shown = ""
        self._at_line_start = True

    def _bullet(self, item: Tag) -> str:
        numbers = self._next_numbers
        indent = "  " * min(len(numbers) - 1, _DEEPEST_INDENT)
        if not numbers or numbers[-1] is None:
            return f"{indent}* "
        number = numbers[-1] if item.number is None else item.number
        numbers[-1] = number + 1
        return f"{indent}{number}. "
