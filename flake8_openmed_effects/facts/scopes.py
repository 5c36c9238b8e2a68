"""Scopes, and what their variables hold at one point of the code."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .nodes import Call, Cell, Choice, Node, Param
from .records import MODULE_OWNER
from .source import Definition

# A tested value, and which way the test went.
Condition = tuple[Node, bool]
# A parameter that was called, and the conditions under which it was.
ParamCall = tuple[str, frozenset[Condition]]

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


class Escape(NamedTuple):
    """A value that was returned, stored or put into a collection.

    `label` is the attribute or key that it was put under, if any.
    """

    value: Node
    at: ast.expr
    assigned: bool
    label: str = ""


class State:
    def __init__(
        self, values: dict[str, Node], called: frozenset[ParamCall], alive: bool = True
    ) -> None:
        self.values = values
        self.called = called
        self.alive = alive

    def fork(self) -> State:
        return State(self.values.copy(), self.called, self.alive)

    def absorb(self, bindings: Iterable[tuple[str, Node]]) -> None:
        """Let each name also hold the given value."""
        values = self.values
        for name, node in bindings:
            held = values.get(name)
            if held is not node:
                values[name] = node if held is None else Choice([held, node])


def merge(states: list[State]) -> State:
    """The state where paths meet. It may be one of the given ones, changed."""
    first, *others = [state for state in states if state.alive] or states[:1]
    for other in others:
        if other.values != first.values:
            first.absorb(other.values.items())
        first.called |= other.called
    return first


class Scope:
    """A module, class or function, and what was found in it."""

    is_lowered = False
    is_generator = False
    annotation: Node | None = None
    # For a function inside a function: what the outer one held, and from which
    # of its bindings on the later ones count.
    closure: tuple[dict[str, Node], int] | None = None

    def __init__(self, name: str, at: ast.AST, parent: Scope | None) -> None:
        self.name = name
        self.at = at
        self.parent = parent
        self.is_class = isinstance(at, ast.ClassDef)
        self.is_function = parent is not None and not self.is_class
        self.cells: dict[str, Cell] = {}
        self.bases: Sequence[Node] = ()

    def begin(self) -> None:
        """Make room for what its code holds. Most functions are never read."""
        self.is_lowered = True
        self.bindings: list[tuple[str, Node]] = []
        self.outer_names: dict[str, Scope] = {}
        self.children: list[Scope] = []
        self.params: list[Param] = []
        self.decorators: list[Node] = []
        self.returns: list[Node] = []
        self.return_places: list[ast.expr | ast.stmt] = []
        self.calls: list[Call] = []
        self.escapes: list[Escape] = []

    @property
    def owner(self) -> str:
        return self.name or MODULE_OWNER

    def cell(self, name: str) -> Cell:
        if name not in self.cells:
            self.cells[name] = Cell(name, self)
        return self.cells[name]

    def qualify(self, name: str) -> str:
        return f"{self.name}.{name}" if self.name else name

    def decorator_names(self) -> Iterator[str]:
        """The last name that each decorator is spelled with."""
        assert isinstance(self.at, Definition)
        return map(spelled_name, self.at.decorator_list)

    def decorated_with(self, *names: str) -> bool:
        return any(name in names for name in self.decorator_names())


def definition_lines(tree: ast.Module) -> dict[str, int]:
    """By qualified name, where each function and class is first defined."""
    lines: dict[str, int] = {}
    pending: list[tuple[ast.AST, str]] = [(tree, "")]
    while pending:
        node, prefix = pending.pop()
        if isinstance(node, Definition):
            lines.setdefault(prefix + node.name, node.lineno)
            prefix += f"{node.name}."
        pending += reversed(
            [(each, prefix) for block in blocks(node) for each in block]
        )
    return lines


def blocks(node: ast.AST) -> list[list[ast.AST]]:
    """The lists of statements, handlers and cases directly inside a statement."""
    return [block for field in _BLOCKS if (block := getattr(node, field, None))]


def spelled_name(expression: ast.AST) -> str:
    """The last name in `a.b`, `a.b(...)` or `a.b[...]`."""
    if type(expression) is ast.Call:
        expression = expression.func
    if type(expression) is ast.Subscript:
        expression = expression.value
    if type(expression) is ast.Attribute:
        return expression.attr
    return expression.id if type(expression) is ast.Name else ""
