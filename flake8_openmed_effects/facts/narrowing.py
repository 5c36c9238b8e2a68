"""What a test says about values on each of its branches."""

import ast
from collections.abc import Callable
from functools import partial

from .names import Names
from .nodes import (
    Attr,
    Call,
    Checked,
    Choice,
    Container,
    Imported,
    Logic,
    Node,
    Test,
    Typed,
    bare,
    instance_of,
    leaves,
)
from .scopes import State

_HOST_PARTS = frozenset({"hostname", "netloc", "host"})
_DATA_MODULES = ("builtins.", "collections.", "typing.")


class Narrowing(Names):
    def branch(self, start: State, test: Node, outcome: bool) -> None:
        """Go on from `start` along the path on which `test` has this outcome."""
        self.state = start.fork()
        self._assume(test, outcome)

    def _assume(self, test: Node, outcome: bool) -> None:
        test = bare(test)
        if isinstance(test, Test) and isinstance(test.op, ast.Not):
            self._assume(test.operands[0], not outcome)
            return
        self.conditions |= {(test, outcome)}
        if called := self.state.called:
            opposite = (test, not outcome)
            self.state.called = frozenset(c for c in called if opposite not in c[1])
        if isinstance(test, Logic):
            if isinstance(test.op, ast.And) == outcome:
                for option in test.options:
                    self._assume(option, outcome)
        elif isinstance(test, Test) and len(test.operands) == 2:
            if isinstance(test.op, ast.In if outcome else ast.NotIn):
                self._narrow(test, "among")
            elif isinstance(test.op, ast.Eq if outcome else ast.NotEq):
                self._narrow(test, "equal")
        elif isinstance(test, Call) and outcome:
            match test:
                case Call(
                    func=Attr(
                        name="startswith", base=text, at=ast.Attribute(value=spelled)
                    ),
                    args=[prefix],
                ):
                    self._mark(spelled, text, "prefix", prefix)
                case Call(
                    func=Imported(path="builtins.isinstance"),
                    args=[value, kinds],
                    at=ast.Call(args=[spelled, _]),
                ):
                    self.know_class(spelled, value, kinds)

    def know_class(self, spelled: ast.expr, value: Node, kinds: Node) -> None:
        """Let a variable that still holds `value` be an instance of one of these."""
        if isinstance(kinds, Container):
            kinds = Choice([kind for _, kind in kinds.entries])
        if not all(map(_is_plain_data, leaves(kinds))) and not instance_of(value):
            self._replace(spelled, value, partial(Typed, annotation=kinds))

    def _narrow(self, test: Test, how: str) -> None:
        subject, against = test.operands
        self._mark(test.left, subject, how, against)
        host = bare(subject)
        if isinstance(host, Attr) and host.name in _HOST_PARTS:
            match bare(host.base):
                case Call(args=[url], at=ast.Call(args=[spelled])):
                    self._mark(spelled, url, "host", against)

    def _mark(self, spelled: ast.expr, value: Node, test: str, against: Node) -> None:
        self._replace(spelled, value, partial(Checked, test=test, against=against))

    def _replace(
        self, spelled: ast.expr, value: Node, wrap: Callable[[Node], Node]
    ) -> None:
        if isinstance(spelled, ast.Name):
            held = self.state.values.get(spelled.id)
            if held is not None and bare(held) is bare(value):
                self.state.values[spelled.id] = wrap(held)


def _is_plain_data(kind: Node) -> bool:
    return isinstance(kind, Imported) and kind.path.startswith(_DATA_MODULES)
