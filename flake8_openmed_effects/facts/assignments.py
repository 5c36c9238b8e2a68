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
        is_plain = isinstance(statement, ast.Assign)
        targets: list[ast.expr] = (
            statement.targets
            if isinstance(statement, ast.Assign)
            else [statement.target]
        )
        first = targets[0]
        if self.scope.is_function:
            value = self._assigned(statement, targets)
            if (
                isinstance(first, ast.Name)
                and isinstance(value, Typed)
                and not is_plain
            ):
                self._declared[first.id] = value.annotation
                if statement.value is None:
                    return
        elif len(targets) == 1 and self._can_wait(first, statement):
            known = len(self.scope.bindings)
            value = Deferred(
                partial(_lower_later, self.graph, self.scope, known, statement, first)
            )
        else:
            value = self._assigned(statement, targets)
        self.assignment = None if self.scope.is_function else statement
        for target in targets:
            declared = (
                is_plain
                and isinstance(target, ast.Name)
                and self._declared.get(target.id)
            )
            self.assign(target, Typed(value, declared) if declared else value)
        self.assignment = None

    def augmented_statement(self, statement: ast.AugAssign) -> None:
        old, added = self.value(statement.target), self.value(statement.value)
        is_add = isinstance(statement.op, ast.Add)
        new = Text([old, added]) if is_add else Operation(statement.op, old, added)
        self.assign(statement.target, new)

    def _can_wait(self, target: ast.expr, statement: Assignment) -> bool:
        """Most of a module's own code is tables and fields that no rule asks about."""
        if not self.graph.defers or not isinstance(target, ast.Name):
            return False
        if isinstance(statement, ast.Assign) and isinstance(
            statement.value, ast.Constant
        ):
            return False
        # Other files ask what an instance is, as in `app = create_app()`.
        is_instance = isinstance(statement.value, ast.Call) and not target.id.isupper()
        return target.id not in self.scope.cells and (
            self.scope.is_class or not is_instance
        )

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
            return self.annotation(
                value
            )  # It is taken apart at once, so nothing is kept.
        return self.value(value)


def _lower_later(
    graph: ModuleGraph,
    scope: Scope,
    known: int,
    statement: Assignment,
    target: ast.expr,
) -> Node:
    """In a copy of its scope, so that what it holds shows as newly read."""
    part = copy(scope)
    part.calls, part.escapes, part.bases = [], [], []
    graph.lowered.append(part)
    walk = Assignments(graph, part)
    if scope.is_class:
        walk.temporaries = {
            name: scope.cells[name] for name, _ in scope.bindings[:known]
        }
    value = walk._assigned(statement, [target])
    assert isinstance(target, ast.Name)
    value.home = scope.cells[target.id]
    return value
