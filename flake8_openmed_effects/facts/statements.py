"""Lowering statements: the one walk over a file's syntax tree."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Iterable
from typing import Any

from .expressions import parameters
from .matching import Matching
from .names import ModuleGraph
from .nodes import (
    Call,
    Choice,
    Defined,
    Imported,
    Item,
    Param,
    Unknown,
    leaves,
)
from .scopes import Scope, State, blocks, merge, spelled_name
from .source import Definition, Function


def lower_module(graph: ModuleGraph) -> None:
    """Read the module's own code and its class bodies. Functions are left waiting."""
    walk = Statements(graph, graph.top)
    walk.block(graph.source.tree.body)
    walk.finish()


def lower_function(graph: ModuleGraph, scope: Scope) -> None:
    """Read a function and, once all its variables are known, those inside it."""
    pending = [scope]
    while pending:
        current = pending.pop()
        if current.is_function:
            graph.lowered.append(current)
            walk = Statements(graph, current)
            walk.function_body()
            walk.finish()
        pending += reversed(current.children)


def note_imports(graph: ModuleGraph, scope: Scope) -> None:
    """Record a function's imports, which is far quicker than reading it."""
    pending: list[tuple[ast.AST, bool]] = [(scope.at, False)]
    for node, type_only in pending:
        if isinstance(node, ast.Import | ast.ImportFrom):
            graph.unread_imports += [
                (p, scope) for _, p in graph.note_import(node, type_only)
            ]
        elif not isinstance(node, ast.Expr | ast.Assign | ast.Return):
            hidden = (
                node.body
                if isinstance(node, ast.If) and _is_type_checking(node)
                else ()
            )
            pending += [(c, type_only or c in hidden) for b in blocks(node) for c in b]


def _is_type_checking(statement: ast.If) -> bool:
    return spelled_name(statement.test) == "TYPE_CHECKING"


class Statements(Matching):
    def __init__(self, graph: ModuleGraph, scope: Scope) -> None:
        super().__init__(graph, scope)
        self._type_only = False
        # For each open loop: the states at its `break`s and at its `continue`s.
        self._loops: list[tuple[list[State], list[State]]] = []

    def block(self, body: Iterable[ast.stmt]) -> None:
        for statement in body:
            _LOWER.get(type(statement), Statements._plain)(self, statement)

    def function_body(self) -> None:
        scope, definition = self.scope, self.scope.at
        assert isinstance(definition, Function)
        assert scope.parent is not None
        if scope.parent.is_class:  # The signature sees the class's own names.
            self.temporaries = dict(scope.parent.cells)
            self.temporaries.pop(definition.name, None)
        self._header(definition)
        for argument, default in parameters(definition.args):
            param = Param(argument.arg, scope, argument)
            if argument.annotation is not None:
                param.annotation = self.annotation(argument.annotation)
            if default is not None:
                param.default = self.escaping(default, assigned=True)
            scope.params.append(param)
        if definition.returns is not None:
            scope.annotation = self.annotation(definition.returns)
        self.temporaries = {}
        is_method = scope.parent.is_class and not scope.decorated_with("staticmethod")
        if is_method and (definition.args.args or definition.args.posonlyargs):
            scope.params[0].instance_of = scope.parent
        for param in scope.params:
            self.bind(param.name, param)
        self.block(definition.body)

    def _header(self, definition: Definition) -> None:
        for expression in definition.decorator_list:
            decorator = self.value(expression)
            if isinstance(expression, ast.Call):
                assert isinstance(decorator, Call)
            else:
                decorator = Call(decorator, [], [], expression, self.scope)
                self.scope.calls.append(decorator)
            decorator.decorates = True
            self.scope.decorators.append(decorator)
        for type_param in getattr(definition, "type_params", ()):
            self._plain(type_param)

    def _define(self, definition: Definition) -> Scope:
        outer = self.scope
        scope = Scope(outer.qualify(definition.name), definition, outer)
        self.graph.definitions.setdefault(scope.name, []).append(scope)
        outer.children.append(scope)
        if outer.is_function:
            scope.closure = self.state.values.copy(), self.next_binding()
        return scope

    def _function(self, definition: Function) -> None:
        scope = self._define(definition)
        outer: Scope | None = self.scope
        while outer is not None and outer.is_class:
            outer = outer.parent
        if outer is self.graph.top:
            self.graph.waiting.append(scope)
        self.bind(definition.name, Defined(scope))

    def _class(self, definition: ast.ClassDef) -> None:
        scope = self._define(definition)
        self.graph.lowered.append(scope)
        walk = Statements(self.graph, scope)
        if self.scope.is_class:
            walk.temporaries = dict(self.state.values)
        walk._type_only = self._type_only
        walk._header(definition)
        scope.bases = [walk.annotation(base) for base in definition.bases]
        for keyword in definition.keywords:
            walk.value(keyword.value)
        walk.temporaries = {}
        walk.block(definition.body)
        walk.finish()
        self.bind(definition.name, Defined(scope))

    def _import(self, statement: ast.Import | ast.ImportFrom) -> None:
        graph = self.graph
        for name, path in graph.note_import(statement, self._type_only):
            if name == "*":
                graph.stars.append(path[:-2])
                self._free.clear()
                # It may replace any constant above it, as local settings do.
                for known, value in list(self.state.values.items()):
                    if known.isupper():
                        self.bind(known, Choice([value, Imported(path[:-1] + known)]))
            else:
                self.bind(name, Imported(path))
        for alias in statement.names:
            if alias.name in graph.noted and isinstance(statement, ast.ImportFrom):
                graph.mentions.append((alias.name, alias, self.scope))

    def _if(self, statement: ast.If) -> None:
        test = self.value(statement.test)
        start, outer, type_only = self.state, self.conditions, self._type_only
        self._type_only |= _is_type_checking(statement)
        self.branch(start, test, True)
        self.block(statement.body)
        taken, self.conditions, self._type_only = self.state, outer, type_only
        self.state = start
        self._assume(test, False)
        self.block(statement.orelse)
        self.state, self.conditions = merge([taken, self.state]), outer

    def _loop(self, statement: ast.For | ast.AsyncFor | ast.While) -> None:
        items = None if isinstance(statement, ast.While) else self.value(statement.iter)
        before, outer_start = self.state, self.loop_start
        first_call = len(self.scope.calls)
        self.loop_start = self.next_binding()
        heads = {name: Choice([value]) for name, value in before.values.items()}
        self.state = State(dict(heads), before.called, before.alive)
        breaks: list[State] = []
        continues: list[State] = []
        if isinstance(statement, ast.While):
            self.value(statement.test)
        tested = self.state.fork()
        if items is not None:
            assert not isinstance(statement, ast.While)
            self.assign(statement.target, Item(items, None, statement.iter))
        self._loops.append((breaks, continues))
        self.block(statement.body)
        self._loops.pop()
        again = merge([self.state, *continues])
        # What one pass has called comes before every call of the next.
        repeated = (
            {name for name, _ in again.called - before.called} if again.alive else set()
        )
        for call in self.scope.calls[first_call:] if repeated else ():
            call.after |= repeated
        for name, head in heads.items():
            if again.values.get(name, head) is not head:
                head.options.append(again.values[name])
        self.loop_start = outer_start
        self.state = merge([tested, again])
        self.block(statement.orelse)
        self.state = merge([self.state, *breaks])
        values = self.state.values
        for name, head in heads.items():
            if values.get(name) is head and len(head.options) == 1:
                values[name] = head.options[0]

    def _jump(self, statement: ast.Break | ast.Continue) -> None:
        if self._loops:
            self._loops[-1][isinstance(statement, ast.Continue)].append(
                self.state.fork()
            )
        self.state.alive = False

    def _interruptible(self, body: list[ast.stmt]) -> State:
        """Lower `body`, and give the state in which an error may leave it."""
        cut_short = self.state.fork()
        bindings, calls = len(self.scope.bindings), len(self.param_calls)
        self.block(body)
        cut_short.absorb(self.scope.bindings[bindings:])
        cut_short.called |= frozenset(self.param_calls[calls:])
        return cut_short

    def _try(self, statement: ast.Try | ast.TryStar) -> None:
        first_call, first_binding = len(self.scope.calls), len(self.scope.bindings)
        failed = self._interruptible(statement.body)
        self.block(statement.orelse)
        exits = [self.state]
        for handler in statement.handlers:
            self.state = failed.fork()
            if handler.type is not None:
                self.annotation(handler.type)
            if handler.name:
                self.bind(handler.name, Unknown())
            self.block(handler.body)
            exits.append(self.state)
        self.state = merge(exits)
        if statement.finalbody:
            failed.absorb(self.scope.bindings[first_binding:])
            self._finally(statement.finalbody, failed, self.scope.calls[first_call:])

    def _finally(
        self, body: list[ast.stmt], any_exit: State, calls: list[Call]
    ) -> None:
        normal, self.state = self.state, any_exit
        bindings, param_calls = len(self.scope.bindings), len(self.param_calls)
        self.block(body)
        for name, _ in self.scope.bindings[bindings:]:
            normal.values[name] = self.state.values.get(name) or self.scope.cells[name]
        # What the body returns reaches the caller only after these calls.
        late = self.param_calls[param_calls:]
        for call in calls if late else ():
            call.after |= {name for name, _ in late}
        normal.called |= frozenset(late)
        normal.alive &= self.state.alive
        self.state = normal

    def _with(self, statement: ast.With | ast.AsyncWith) -> None:
        for item in statement.items:
            value = self.value(item.context_expr)
            if item.optional_vars is not None:
                self.assign(item.optional_vars, value)
        if any(spelled_name(i.context_expr) == "suppress" for i in statement.items):
            cut_short = self._interruptible(statement.body)
            self.state = merge([self.state, cut_short])
        else:
            self.block(statement.body)

    def _match(self, statement: ast.Match) -> None:
        subject, start = self.value(statement.subject), self.state
        exits = []
        for case in statement.cases:
            self.state = start.fork()
            self.pattern(case.pattern, subject, statement.subject)
            if case.guard is not None:
                self.value(case.guard)
            self.block(case.body)
            exits.append(self.state)
        match statement.cases[-1]:
            case ast.match_case(pattern=ast.MatchAs(pattern=None), guard=None):
                self.state = merge(exits)
            case _:
                self.state = merge([*exits, start])

    def _type_alias(self, statement: Any) -> None:
        """Python 3.12's `type Name = ...`."""
        for type_param in statement.type_params:
            self._plain(type_param)
        self.bind(statement.name.id, self.annotation(statement.value))

    def _return(self, statement: ast.Return) -> None:
        if statement.value is not None:
            value = self.escaping(statement.value)
            self.scope.returns.append(value)
            self.scope.return_places.append(statement)
            certain = {n for n, when in self.state.called if when <= self.conditions}
            for leaf in leaves(value) if certain else ():
                if isinstance(leaf, Call):
                    leaf.after |= certain
        self.state.alive = False

    def _raise(self, statement: ast.Raise) -> None:
        self._plain(statement)
        self.state.alive = False

    def _assert(self, statement: ast.Assert) -> None:
        test, outer = self.value(statement.test), self.conditions
        if statement.msg is not None:
            self.value(statement.msg)
        self._assume(test, True)
        self.conditions = outer

    def _global(self, statement: ast.Global | ast.Nonlocal) -> None:
        for name in statement.names:
            owner = self.graph.top
            outer = self.scope.parent if isinstance(statement, ast.Nonlocal) else None
            while outer is not None and owner is self.graph.top:
                if outer.is_function and name in outer.cells:
                    owner = outer
                outer = outer.parent
            if owner is not self.scope:
                self.scope.outer_names[name] = owner

    def _expression(self, statement: ast.Expr) -> None:
        if type(statement.value) is not ast.Constant:
            self.value(statement.value)

    def _plain(self, statement: ast.AST) -> None:
        """A statement with no control flow, or one newer than this code."""
        for child in ast.iter_child_nodes(statement):
            if isinstance(child, ast.expr):
                self.annotation(child)
            elif isinstance(child, ast.stmt):
                self.block([child])
            else:
                self._plain(child)


_LOWER: dict[type, Callable[[Statements, Any], None]] = {
    ast.FunctionDef: Statements._function,
    ast.AsyncFunctionDef: Statements._function,
    ast.ClassDef: Statements._class,
    ast.Import: Statements._import,
    ast.ImportFrom: Statements._import,
    ast.Assign: Statements.assignment_statement,
    ast.AnnAssign: Statements.assignment_statement,
    ast.AugAssign: Statements.augmented_statement,
    ast.If: Statements._if,
    ast.For: Statements._loop,
    ast.AsyncFor: Statements._loop,
    ast.While: Statements._loop,
    ast.Break: Statements._jump,
    ast.Continue: Statements._jump,
    ast.Try: Statements._try,
    ast.TryStar: Statements._try,
    ast.With: Statements._with,
    ast.AsyncWith: Statements._with,
    ast.Match: Statements._match,
    ast.Return: Statements._return,
    ast.Assert: Statements._assert,
    ast.Raise: Statements._raise,
    ast.Global: Statements._global,
    ast.Nonlocal: Statements._global,
    ast.Expr: Statements._expression,
}
if sys.version_info >= (3, 12):
    _LOWER[ast.TypeAlias] = Statements._type_alias
