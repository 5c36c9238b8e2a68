"""Lowering assignments. Those of a module or class wait until their value is needed."""

import ast
from copy import copy
from functools import partial

from .expressions import Expressions
from .names import ModuleGraph
from .nodes import Choice, Deferred, Node, Operation, Text, Typed, Unknown
from .scopes import Scope, spelled_name

Assignment = ast.Assign | ast.AnnAssign


class Assignments(Expressions):
    def __init__(self, graph: ModuleGraph, scope: Scope) -> None:
        super().__init__(graph, scope)
        self._declared: dict[str, Node] = {}

    def assignment_statement(self, statement: Assignment) -> None:
        targets: list[ast.expr] = (
            statement.targets
            if isinstance(statement, ast.Assign)
            else [statement.target]
        )
        scope, first = self.scope, targets[0]
        if scope.is_function:
            self._assign_locally(statement, targets)
            return
        if (
            len(targets) == 1
            and isinstance(first, ast.Name)
            and self._can_wait(first.id, statement)
        ):
            known = len(scope.bindings)
            later = partial(_lower_later, self.graph, scope, known, statement, first)
            self.assignment = statement
            self.bind(first.id, Deferred(later))
        else:
            value = self._assigned(statement, targets)
            self.assignment = statement
            for target in targets:
                self.assign(target, value)
        self.assignment = None

    def _assign_locally(self, statement: Assignment, targets: list[ast.expr]) -> None:
        """A variable keeps the type that it was once declared with."""
        value = self._assigned(statement, targets)
        for target in targets:
            if not isinstance(target, ast.Name):
                self.assign(target, value)
            elif isinstance(statement, ast.Assign):
                declared = self._declared.get(target.id)
                self.bind(target.id, Typed(value, declared) if declared else value)
            else:
                assert isinstance(value, Typed)
                self._declared[target.id] = value.annotation
                if statement.value is not None:
                    self.bind(target.id, value)

    def augmented_statement(self, statement: ast.AugAssign) -> None:
        old, added = self.value(statement.target), self.value(statement.value)
        is_add = isinstance(statement.op, ast.Add)
        new = Text([old, added]) if is_add else Operation(statement.op, old, added)
        self.assign(statement.target, new)

    def _can_wait(self, name: str, statement: Assignment) -> bool:
        """Most of a module's own code is tables and fields that no rule asks about."""
        if not self.graph.defers or name in self.scope.cells:
            return False
        kind = type(statement.value)
        if kind is ast.Constant:
            return type(statement) is not ast.Assign
        # Other files ask what an instance is, as in `app = create_app()`.
        return kind is not ast.Call or self.scope.is_class or name.isupper()

    def _assigned(self, statement: Assignment, targets: list[ast.expr]) -> Node:
        value = (
            self._right_side(statement.value, targets) if statement.value else Unknown()
        )
        if isinstance(statement, ast.Assign):
            return value
        at = self.scope.at
        is_field = isinstance(at, ast.ClassDef) and (at.decorator_list or at.bases)
        if is_field and spelled_name(statement.annotation) not in ("ClassVar", "Final"):
            value = Choice([value, Unknown()])  # The constructor may replace it.
        return Typed(value, self.annotation(statement.annotation))

    def _right_side(self, value: ast.expr, targets: list[ast.expr]) -> Node:
        kinds = set(map(type, targets))
        if ast.Subscript in kinds:
            return self.escaping(value, under=targets[0])
        if (
            ast.Attribute in kinds
            or not self.scope.is_function
            or self.scope.outer_names
        ):
            return self.escaping(value, assigned=True, under=targets[0])
        if ast.Tuple in kinds and isinstance(value, ast.Tuple):
            # It is taken apart at once, so nothing is kept.
            return self.annotation(value)
        return self.value(value)


def _lower_later(
    graph: ModuleGraph,
    scope: Scope,
    known: int,
    statement: Assignment,
    target: ast.Name,
) -> Node:
    """In a copy of its scope, so that what it holds shows as newly read."""
    part = copy(scope)
    part.bases = ()
    graph.lowered.append(part)
    walk = Assignments(graph, part)
    if scope.is_class:
        walk.temporaries = {
            name: scope.cells[name] for name, _ in scope.bindings[:known]
        }
    value = walk._assigned(statement, [target])
    value.home = scope.cells[target.id]
    return value
