"""Binding and looking up names while one scope's code is lowered."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection

from msgspec import Struct

from .nodes import Cell, Choice, Const, Defined, Imported, Node, Unknown
from .scopes import Condition, ParamCall, Scope, State
from .source import Source

_BUILTINS = frozenset(dir(builtins)) - {"__name__", "__package__", "__doc__", "_"}

Statement = ast.Import | ast.ImportFrom


class Binding(Struct):
    """With no statement, the value may have come from anywhere."""

    cell: Cell
    value: Node
    statement: ast.stmt | None = None


class ModuleGraph:
    """What lowering has found in one module so far."""

    def __init__(
        self,
        source: Source,
        name: str,
        is_package: bool,
        noted: Collection[str],
        defers: bool,
    ) -> None:
        self.source = source
        self.name = name
        self.package = name if is_package else name.rpartition(".")[0]
        self.top = Scope("", source.tree, None)
        self.lowered: list[Scope] = [self.top]
        self.definitions: dict[str, list[Scope]] = {}
        # The outermost functions and methods, in order. Their bodies wait to be read.
        self.waiting: list[Scope] = []
        # By place: each import, the module that it is from, and if it is type-only.
        self.imports: dict[tuple[int, int], tuple[Statement, str, bool]] = {}
        # The paths that functions import, known before they are read.
        self.unread_imports: list[tuple[str, Scope]] = []
        # What module and class variables have been given since this was last emptied.
        self.bindings: list[Binding] = []
        # Whether a function that was just read put something into such a variable.
        self.is_table_changed = False
        self.stars: list[str] = []
        # Attributes and subscripts, each with the scope that reads it.
        self.accesses: list[tuple[Node, Scope]] = []
        self.noted = noted
        self.defers = defers
        self.mentions: list[tuple[str, ast.expr | ast.alias, Scope]] = []
        # By attribute: each holder other than `self` that it is set on, and the value.
        self.assigned: dict[str, list[tuple[Node, Node]]] = {}
        # The names in any `global` or `nonlocal` statement.
        self.rebound: set[str] = set()

    def note_import(
        self, statement: Statement, type_only: bool
    ) -> list[tuple[str, str]]:
        """Record an import, and give each name that it binds with its path."""
        place = statement.lineno, statement.col_offset
        if isinstance(statement, ast.Import):
            self.imports[place] = statement, "", type_only
            tops = [
                (a, a.name if a.asname else a.name.partition(".")[0])
                for a in statement.names
            ]
            return [(alias.asname or path, path) for alias, path in tops]
        module = self.absolute("." * statement.level + (statement.module or ""))
        self.imports[place] = statement, module, type_only
        return [
            (a.asname or a.name, f"{module}.{a.name}".lstrip("."))
            for a in statement.names
        ]

    def absolute(self, name: str, package: str | None = None) -> str:
        """A module name with its leading dots resolved."""
        rest = name.lstrip(".")
        level = len(name) - len(rest)
        if not level:
            return name
        parts = (self.package if package is None else package).split(".")
        base = parts[: max(len(parts) - level + 1, 0)]
        return ".".join(filter(None, [*base, rest]))


class Names:
    def __init__(self, graph: ModuleGraph, scope: Scope) -> None:
        scope.begin()
        self.graph = graph
        self.scope = scope
        self.state = State({}, frozenset())
        self.conditions: frozenset[Condition] = frozenset()
        self.param_calls: list[ParamCall] = []
        # Variables of comprehensions and lambdas, which end with them.
        self.temporaries: dict[str, Node] = {}
        self.in_lambda = False
        # The plain assignment of a module or class that is being lowered, if any.
        self.assignment: ast.stmt | None = None
        # The first binding of the outermost loop that the code is in.
        self.loop_start: int | None = None
        self._late: list[tuple[str, Choice, int]] = []
        self._free: dict[str, Node] = {}

    def bind(self, name: str, value: Node) -> None:
        scope = self.scope
        if name in scope.outer_names:
            self.give(scope.outer_names[name].cell(name), value)
            return
        scope.bindings.append((name, value))
        self.state.values[name] = value
        self.give(scope.cell(name), value)

    def give(self, cell: Cell, value: Node) -> None:
        cell.options.append(value)
        if not cell.scope.is_function and not _is_settled(cell, value):
            if type(value) not in (Imported, Defined):
                value.home = cell
            self.graph.bindings.append(Binding(cell, value, self.assignment))

    def look_up(self, name: str) -> Node:
        if name in self.temporaries:
            return self.temporaries[name]
        value = self.state.values.get(name)
        if value is None:
            value = self._free.get(name)
            if value is None:
                value = self._free[name] = self._outer(name)
            if self.loop_start is None and not self.in_lambda:
                return value
        elif name in self.graph.rebound:
            return self.scope.cells[name]
        elif not self.in_lambda:
            return value
        # A later pass of the loop, or a later call of the lambda, sees later values.
        late = Choice([value])
        self._late.append((name, late, self.next_binding()))
        return late

    def next_binding(self) -> int:
        """From which binding on an assignment can still come after this point."""
        return len(self.scope.bindings) if self.loop_start is None else self.loop_start

    def finish(self) -> None:
        bindings = self.scope.bindings
        for name, late, start in self._late:
            if name in self.scope.cells:
                later = [value for bound, value in bindings[start:] if bound == name]
                if later and isinstance(late.options[0], Unknown):
                    late.options[0] = Const(None)  # Not bound yet, so not yet used.
                late.options += later

    def _outer(self, name: str) -> Node:
        inner, graph = self.scope, self.graph
        if name in inner.outer_names:
            return inner.outer_names[name].cell(name)
        while (outer := inner.parent) and outer.parent:
            if outer.is_function and name in outer.cells:
                if inner.closure is None or name in graph.rebound:
                    return outer.cells[name]
                held, start = inner.closure
                later = [v for bound, v in outer.bindings[start:] if bound == name]
                options = [held[name], *later] if name in held else later
                return Choice(options) if options else outer.cells[name]
            inner = outer
        if name in graph.top.cells or name in graph.rebound:
            return graph.top.cell(name)
        known: list[Node] = [Imported(f"{star}.{name}") for star in graph.stars]
        if name in _BUILTINS:
            known.append(Imported(f"builtins.{name}"))
        if known:
            return known[0] if len(known) == 1 else Choice(known)
        return Unknown(name=name)


def _is_settled(cell: Cell, value: Node) -> bool:
    """Whether a value cannot make its name notable, as an alias of a function can."""
    if type(value) is Defined:
        return value.scope.name == cell.scope.qualify(cell.name)
    return type(value) is Const
