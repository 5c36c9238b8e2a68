"""The value graph: each expression is a node that points at what it is made from.

Names never appear in it. A variable is replaced by the nodes that it may hold at
that point, so typing, constant folding and data flow are all queries on one graph.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .scopes import Scope


class Node:
    # What was put into the value after it was made.
    stores: Sequence[Entry] = ()
    # The module or class variable that holds it.
    home: Cell | None = None


Entry = tuple[Node | None, Node]


class Const(Node):
    def __init__(self, value: object) -> None:
        self.value = value


class Unknown(Node):
    """A value of which only the ingredients, and perhaps a name, are known."""

    def __init__(self, inputs: Sequence[Node] = (), name: str = "") -> None:
        self.inputs = inputs
        self.name = name


class Slice(Unknown):
    """A part of its one input, and of the same type."""


class Imported(Node):
    def __init__(self, path: str) -> None:
        self.path = path


class Defined(Node):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope


class Param(Node):
    annotation: Node | None = None
    default: Node | None = None
    # For the first parameter of a method: the class that it is an instance of.
    instance_of: Scope | None = None

    def __init__(self, name: str, scope: Scope, at: ast.arg) -> None:
        self.name = name
        self.scope = scope
        self.at = at


class Lambda(Node):
    def __init__(self, params: list[Choice], body: Node) -> None:
        self.params = params
        self.body = body


class Attr(Node):
    def __init__(self, base: Node, name: str, at: ast.expr) -> None:
        self.base = base
        self.name = name
        self.at = at


class Item(Node):
    """A subscript, or with no key the value that iteration gives."""

    def __init__(self, base: Node, key: Node | None, at: ast.expr) -> None:
        self.base = base
        self.key = key
        self.at = at


class Spread(Node):
    """`*value` or `**value`."""

    def __init__(self, value: Node) -> None:
        self.value = value


class Call(Node):
    # Parameters of the enclosing function that may have been called before this.
    after: frozenset[str] = frozenset()
    decorates = False
    # The call that runs this one, as `to_thread(f, x)` runs `f(x)`.
    invoker: Call | None = None

    def __init__(
        self,
        func: Node,
        args: list[Node],
        keywords: list[tuple[str | None, Node]],
        at: ast.expr,
        scope: Scope,
    ) -> None:
        self.func = func
        self.args = args
        self.keywords = keywords
        self.at = at
        self.scope = scope


class Text(Node):
    """An f-string, or operands joined by `+`."""

    def __init__(self, parts: list[Node]) -> None:
        self.parts = parts


class Operation(Node):
    def __init__(self, op: ast.operator, left: Node, right: Node) -> None:
        self.op = op
        self.left = left
        self.right = right


class Container(Node):
    """A literal collection. `ordered` says that entry n is the item at index n."""

    foreign = False
    is_shared = False

    def __init__(self, kind: str, entries: list[Entry], ordered: bool = False) -> None:
        self.kind = kind
        self.entries = entries
        self.ordered = ordered


class Test(Node):
    """A comparison or a `not`. Its result holds nothing of its operands."""

    def __init__(self, op: ast.AST, operands: list[Node], left: ast.expr) -> None:
        self.op = op
        self.operands = operands
        self.left = left


class Typed(Node):
    def __init__(self, value: Node, annotation: Node) -> None:
        self.value = value
        self.annotation = annotation


class Choice(Node):
    def __init__(self, options: list[Node]) -> None:
        self.options = options


class Logic(Choice):
    def __init__(self, op: ast.boolop, options: list[Node]) -> None:
        self.op = op
        self.options = options


class Checked(Choice):
    """A value that passed a test: `among`, `equal`, `prefix` or `host`."""

    def __init__(self, value: Node, test: str, against: Node) -> None:
        self.options = [value]
        self.test = test
        self.against = against


class Deferred(Choice):
    """A value that is lowered when it is first looked into."""

    def __init__(self, lower: Callable[[], Node]) -> None:
        self._lower = lower

    @cached_property
    def options(self) -> list[Node]:  # type: ignore[override]
        return [self._lower()]


class Cell(Choice):
    """Everything that a variable or field is ever given."""

    def __init__(self, name: str, scope: Scope) -> None:
        self.options = []
        self.name = name
        self.scope = scope


def may_be_callable(node: Node) -> bool:
    """Whether a value is named, or is looked up by name, and not just made."""
    if type(node) is Call:
        func = node.func
        return type(func) is Imported and func.path == "builtins.getattr"
    return isinstance(node, _NAMED)


_NAMED = (Attr, Imported, Choice, Defined)


def inputs(node: Node) -> list[Node]:
    """The nodes that `node` is made from."""
    match node:
        case Choice():
            return node.options
        case Call():
            return [node.func, *node.args, *(value for _, value in node.keywords)]
        case Attr():
            return [node.base]
        case Item():
            return [node.base, node.key] if node.key else [node.base]
        case Text():
            return node.parts
        case Container():
            return [value for _, value in node.entries]
        case Spread() | Typed():
            return [node.value]
        case Operation():
            return [node.left, node.right]
        case Unknown():
            return list(node.inputs)
    return []


def ingredients(node: Node, through_globals: bool = True) -> list[Node]:
    """A node, and all that it is made from at any remove."""
    found, seen = [node], {node}
    for current in found:
        if through_globals or not (
            isinstance(current, Cell) and not current.scope.parent
        ):
            fresh = [each for each in inputs(current) if each not in seen]
            seen.update(fresh)
            found += fresh
    return found


def leaves(node: Node) -> list[Node]:
    """What a node may be, with every choice opened."""
    if not isinstance(node, Choice):
        return [node]
    found: list[Node] = []
    seen = set()
    pending: list[Node] = [node]
    while pending:
        current = pending.pop()
        if current not in seen:
            seen.add(current)
            if isinstance(current, Choice) and current.options:
                pending += reversed(current.options)
            else:
                found.append(current)
    return found


def bare(node: Node) -> Node:
    """A node without the wrappers that loops and checks put round it."""
    while type(node) in (Choice, Checked, Deferred):
        assert isinstance(node, Choice)
        if len(node.options) != 1:
            break
        node = node.options[0]
    return node


def keep(holder: Node, key: Node | None, value: Node) -> None:
    if not isinstance(holder.stores, list):
        holder.stores = []
    holder.stores.append((key, value))


def instance_of(node: Node) -> Scope | None:
    """The class, if `node` is the `self` or `cls` of one of its methods."""
    if not isinstance(node, Choice):
        return node.instance_of if isinstance(node, Param) else None
    first, *others = leaves(node)
    return first.instance_of if isinstance(first, Param) and not others else None
