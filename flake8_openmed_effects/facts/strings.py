"""Folding the operations that build one string from others."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from .nodes import (
    Attr,
    Call,
    Choice,
    Const,
    Container,
    Entry,
    Node,
    Operation,
    Spread,
    Text,
    Unknown,
    bare,
)
from .templates import HOLE, format_parts, percent_parts

if TYPE_CHECKING:
    from .folding import Folder

# A value, and the table key that selects it when the key asked for is not known.
Option = tuple[Node, str | None]
Worded = tuple[str, str | None]
MAX_LENGTH = 200_000
MAX_COMBINATIONS = 256
_PLACEHOLDERS = re.compile(r"(?:[\s,()?]|%s)*")
STRING_METHODS: dict[str, Callable[..., object]] = {
    "lower": str.lower,
    "casefold": str.casefold,
    "upper": str.upper,
    "strip": str.strip,
    "lstrip": str.lstrip,
    "rstrip": str.rstrip,
    "replace": str.replace,
    "removeprefix": str.removeprefix,
    "removesuffix": str.removesuffix,
    "split": str.split,
    "rsplit": str.rsplit,
    "partition": str.partition,
    "rpartition": str.rpartition,
}


class Strings:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def parts(self, node: Node) -> list[list[Node]]:
        """The ways in which a string is pieced together; none if it is not."""
        match node:
            case Text():
                return [node.parts]
            case Operation(op=ast.Mod()):
                values = node.right
                if not isinstance(bare(values), Container):
                    values = Container("tuple", [(None, values)], ordered=True)
                return [
                    percent_parts(template, lambda at: self._field(values, at))
                    for template in self._templates(node.left)
                ]
            case Call(func=Attr(name="format") as method):
                passed = Container("dict", call_entries(node))
                ways = [
                    format_parts(template, lambda at: self._field(passed, at))
                    for template in self._templates(method.base)
                ]
                return [way or [Unknown(node.args)] for way in ways]
        return []

    def _field(self, values: Node, at: int | str) -> Node:
        table = bare(values)
        assert isinstance(table, Container)
        found = [value for value, _ in self._folder.select(table, Const(at))]
        return found[0] if len(found) == 1 else Choice(found)

    def _templates(self, node: Node) -> list[str]:
        texts = self._folder.texts(node)
        return [] if texts == [HOLE] else texts

    def string_method(self, method: Attr, args: list[Node]) -> list[Option]:
        given = [self._folder.resolve(argument) for argument in args]
        values = [
            o[0][0].value for o in given if len(o) == 1 and isinstance(o[0][0], Const)
        ]
        if len(values) != len(args) or HOLE in "".join(map(str, values)):
            return []
        found: list[Option] = []
        for text, key in self._folder.worded(method.base):
            growth = len(str(values[-1])) + 1 if values else 1
            splits_gap = HOLE in text and method.name.endswith(("split", "partition"))
            if splits_gap or len(text) * growth > MAX_LENGTH:
                return []
            try:
                result = STRING_METHODS[method.name](text, *values)
            except (TypeError, ValueError, OverflowError):
                return []
            if isinstance(result, list | tuple):
                found.append((sequence([Const(piece) for piece in result]), key))
            else:
                found.append((Const(result), key))
        return found

    def joined(self, separator: Node, items: Node) -> list[Option]:
        found: list[Option] = []
        for table, _ in self._folder.resolve(items):
            if not isinstance(table, Container):
                # Any number of placeholders proves as much as one does.
                if isinstance(table, Const) and _PLACEHOLDERS.fullmatch(text_of(table)):
                    found += self.join([table, separator, table])
                    continue
                return []
            values = [value for value, _ in self._folder.select(table, None)]
            if table.kind == "repeated":
                if not all(
                    _PLACEHOLDERS.fullmatch(t)
                    for t in self._folder.texts(Choice(values))
                ):
                    return []
                values *= 2
            # What was appended may have been so on one branch only.
            for chosen in {len(values), len(values) - len(table.stores) or len(values)}:
                parts = [part for v in values[:chosen] for part in (separator, v)]
                found += self.join(parts[1:])
        return found

    def repeated(self, node: Operation) -> list[Option]:
        match self._folder.resolve(node.left):
            case [(Container() as table, _)]:
                return [(Container("repeated", table.entries), None)]
            case [(Const(value=str(text)), _)] if _PLACEHOLDERS.fullmatch(text):
                return [(Const(text), None)]
        return [(node, None)]

    def join(self, parts: list[Node]) -> list[Option]:
        options = [self._folder.resolve(part) for part in parts]
        if any(
            isinstance(n, Container) and n.kind != "record"
            for o in options
            for n, _ in o
        ):
            lists = Container("list", [(None, Spread(part)) for part in parts])
            return [(lists, None)]
        joined: list[Worded] = [("", None)]
        for part in parts:
            pieces = self._folder.worded(part)
            count = len(joined) * len(pieces)
            size = count * (len(joined[0][0]) + len(pieces[0][0]))
            if len(joined) > 1 and (count > MAX_COMBINATIONS or size > 10 * MAX_LENGTH):
                pieces = [(HOLE, None)]
            joined = [(_glue(a, b), k or key) for a, k in joined for b, key in pieces]
        return [(Const(text), key) for text, key in dict.fromkeys(joined)]


def text_of(node: Node) -> str:
    if isinstance(node, Const):
        if isinstance(node.value, str):
            return node.value
        if isinstance(node.value, bytes):
            return node.value.decode("latin-1")
        if isinstance(node.value, int) and abs(node.value) < 2**64:
            return str(node.value)
    return HOLE


def _glue(left: str, right: str) -> str:
    if len(left) + len(right) > MAX_LENGTH:
        right = HOLE
    return left if right == HOLE and left.endswith(HOLE) else left + right


def sequence(values: list[Node]) -> Node:
    return Container("tuple", [(None, value) for value in values], ordered=True)


def call_entries(call: Call) -> list[Entry]:
    """A call's arguments by position and by name."""
    entries: list[Entry] = []
    exact = True
    for position, argument in enumerate(call.args):
        exact &= not isinstance(argument, Spread)
        entries.append(
            (Const(position), argument) if exact else (None, Unknown([argument]))
        )
    for name, value in call.keywords:
        entries.append((Const(name), value) if name else (None, Spread(value)))
    return entries
