"""Lowering expressions to nodes."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from .mutations import Mutations
from .nodes import (
    Attr,
    Call,
    Choice,
    Const,
    Container,
    Entry,
    Item,
    Lambda,
    Logic,
    Node,
    Operation,
    Param,
    Slice,
    Spread,
    Test,
    Text,
    Unknown,
    bare,
    instance_of,
    may_be_callable,
)
from .scopes import Escape, merge

_SEQUENCES: dict[type, str] = {ast.List: "list", ast.Tuple: "tuple", ast.Set: "set"}

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


class Expressions(Mutations):
    # In a subscript or annotation, a name is a type or a key, not a callable kept.
    in_type = False

    def value(self, expression: ast.expr) -> Node:
        return _LOWER[type(expression)](self, expression)

    def annotation(self, expression: ast.expr) -> Node:
        before, self.in_type = self.in_type, True
        node = self.value(expression)
        self.in_type = before
        return node

    def escaping(
        self,
        expression: ast.expr,
        assigned: bool = False,
        under: ast.expr | None = None,
    ) -> Node:
        node = self.value(expression)
        if may_be_callable(node) and not self.in_type:
            self.scope.escapes.append(Escape(node, expression, assigned, _label(under)))
        return node

    def assign(self, target: ast.expr, value: Node, temporary: bool = False) -> None:
        if isinstance(target, ast.Name):
            if temporary:
                self.temporaries[target.id] = value
            else:
                self.bind(target.id, value)
        elif isinstance(target, ast.Attribute):
            self._assign_attribute(self.value(target.value), target.attr, value)
        elif isinstance(target, ast.Subscript):
            self.store(self.value(target.value), self.value(target.slice), value)
        elif isinstance(target, ast.Starred):
            self.assign(target.value, Container("list", [(None, value)]), temporary)
        elif isinstance(target, ast.Tuple | ast.List):
            exact = not any(isinstance(part, ast.Starred) for part in target.elts)
            for index, part in enumerate(target.elts):
                item = Item(value, Const(index) if exact else None, part)
                self.assign(part, _literal_item(item), temporary)

    def _constant(self, expression: ast.Constant) -> Node:
        return Const(expression.value)

    def _name(self, expression: ast.Name) -> Node:
        name = expression.id
        if name == "__name__":
            return Const(self.graph.name)
        if name == "__package__":
            return Const(self.graph.package)
        node = self.look_up(name)
        if name in self.graph.noted and name not in self.temporaries:
            is_variable = self.scope.is_function and name in self.scope.cells
            if not is_variable:
                self.graph.mentions.append((name, expression, self.scope))
        return node

    def _attribute(self, expression: ast.Attribute) -> Node:
        node = Attr(self.value(expression.value), expression.attr, expression)
        self.graph.accesses.append((node, self.scope))
        if expression.attr in self.graph.noted:
            self.graph.mentions.append((expression.attr, expression, self.scope))
        return node

    def _subscript(self, expression: ast.Subscript) -> Node:
        base = self.value(expression.value)
        node = Item(base, self.annotation(expression.slice), expression)
        if isinstance(expression.slice, ast.Slice):
            return Slice([base])
        self.graph.accesses.append((node, self.scope))
        return node

    def _call(self, expression: ast.Call) -> Node:
        func = self.value(expression.func)
        args, keywords = [], []  # On Python 3.11, comprehensions are slower here.
        for argument in expression.args:
            args.append(self.value(argument))
        for keyword in expression.keywords:
            keywords.append((keyword.arg, self.value(keyword.value)))
        call = Call(func, args, keywords, expression, self.scope)
        self.scope.calls.append(call)
        if self.state.called:
            call.after = frozenset(name for name, _ in self.state.called)
        if args and self.scope.is_function:
            if not isinstance(func, Attr) or instance_of(func.base):
                self._note_lending(call, expression)
        if isinstance(func, Attr):
            self._note_mutation(func, call)
        elif not args and isinstance(param := bare(func), Param) and not self.in_lambda:
            self._note_param_call(param)
        return call

    def _starred(self, expression: ast.Starred) -> Node:
        return Spread(self.value(expression.value))

    def _sequence(self, expression: ast.List | ast.Tuple | ast.Set) -> Node:
        entries: list[Entry] = [(None, self.escaping(e)) for e in expression.elts]
        is_spread = ast.Starred in map(type, expression.elts)
        ordered = not (is_spread or isinstance(expression, ast.Set))
        return Container(_SEQUENCES[type(expression)], entries, ordered)

    def _dict(self, expression: ast.Dict) -> Node:
        entries: list[Entry] = [
            (None, Spread(self.value(value)))
            if key is None
            else (self.value(key), self.escaping(value, under=key))
            for key, value in zip(expression.keys, expression.values, strict=True)
        ]
        table = Container("dict", entries)
        table.is_shared = not self.scope.is_function
        return table

    def _comprehension(self, expression: Comprehension) -> Node:
        outer, self.temporaries = self.temporaries, self.temporaries.copy()
        for loop in expression.generators:
            item = Item(self.value(loop.iter), None, loop.iter)
            self.assign(loop.target, item, temporary=True)
            for condition in loop.ifs:
                self.value(condition)
        if isinstance(expression, ast.DictComp):
            key = self.value(expression.key)
            # Python 3.15 has no value here in `{**each for each in many}`.
            value = self.escaping(expression.value) if expression.value else key
            node = Container("dict", [(key, value)])
        else:
            node = Container("repeated", [(None, self.escaping(expression.elt))])
        self.temporaries = outer
        return node

    def _lambda(self, expression: ast.Lambda) -> Node:
        outer = self.temporaries, self.in_lambda
        params = []
        inner = self.temporaries.copy()
        for argument, default in parameters(expression.args):
            param = Choice([Unknown(name=argument.arg)])
            if default is not None:
                param.options.append(self.value(default))
            inner[argument.arg] = param
            params.append(param)
        self.temporaries, self.in_lambda = inner, True
        node = Lambda(params, self.escaping(expression.body))
        self.temporaries, self.in_lambda = outer
        return node

    def _binary(self, expression: ast.BinOp) -> Node:
        if not isinstance(expression.op, ast.Add):
            left = self.value(expression.left)
            return Operation(expression.op, left, self.value(expression.right))
        operands = []
        rest: ast.expr = expression
        while isinstance(rest, ast.BinOp) and isinstance(rest.op, ast.Add):
            operands.append(rest.right)
            rest = rest.left
        return Text([self.value(operand) for operand in [rest, *reversed(operands)]])

    def _joined(self, expression: ast.JoinedStr) -> Node:
        return Text([self.value(part) for part in expression.values])

    def _formatted(self, expression: ast.FormattedValue) -> Node:
        node = self.value(expression.value)
        if expression.format_spec is not None:
            return Unknown([node, self.value(expression.format_spec)])
        return node if expression.conversion in (-1, ord("s")) else Unknown([node])

    def _boolean(self, expression: ast.BoolOp) -> Node:
        outer = self.conditions
        options = [self.value(expression.values[0])]
        exits = []
        for operand in expression.values[1:]:
            exits.append(self.state)
            self.branch(self.state, options[-1], isinstance(expression.op, ast.And))
            options.append(self.value(operand))
        self.state, self.conditions = merge([*exits, self.state]), outer
        return Logic(expression.op, options)

    def _conditional(self, expression: ast.IfExp) -> Node:
        test = self.value(expression.test)
        start, outer = self.state, self.conditions
        options, exits = [], []
        for outcome, arm in (True, expression.body), (False, expression.orelse):
            self.branch(start, test, outcome)
            options.append(self.value(arm))
            exits.append(self.state)
            self.conditions = outer
        self.state = merge(exits)
        return Choice(options)

    def _compare(self, expression: ast.Compare) -> Node:
        operands = [
            self.annotation(e) for e in [expression.left, *expression.comparators]
        ]
        return Test(expression.ops[0], operands, expression.left)

    def _unary(self, expression: ast.UnaryOp) -> Node:
        operand = self.value(expression.operand)
        if isinstance(expression.op, ast.Not):
            return Test(expression.op, [operand], expression.operand)
        return Unknown([operand])

    def _walrus(self, expression: ast.NamedExpr) -> Node:
        node = self.value(expression.value)
        self.bind(expression.target.id, node)
        return node

    def _await(self, expression: ast.Await) -> Node:
        return self.value(expression.value)

    def _yield(self, expression: ast.Yield | ast.YieldFrom) -> Node:
        self.scope.is_generator = True
        if expression.value is not None:
            node = self.escaping(expression.value)
            if isinstance(expression, ast.YieldFrom):
                node = Item(node, None, expression)
            self.scope.returns.append(node)
            self.scope.return_places.append(expression)
        return Unknown()

    def _other(self, expression: ast.expr) -> Node:
        """Slices, and any syntax newer than this code: its parts are still read."""
        parts = ast.iter_child_nodes(expression)
        return Unknown([self.value(p) for p in parts if isinstance(p, ast.expr)])


def parameters(arguments: ast.arguments) -> list[tuple[ast.arg, ast.expr | None]]:
    """Each parameter with its default, the positional ones first."""
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    return [
        *zip(positional, defaults, strict=True),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
        *((rest, None) for rest in (arguments.vararg, arguments.kwarg) if rest),
    ]


def _label(place: ast.expr | None) -> str:
    if isinstance(place, ast.Subscript):
        place = place.slice
    if isinstance(place, ast.Constant):
        return str(place.value)
    return place.attr if isinstance(place, ast.Attribute) else ""


def _literal_item(item: Item) -> Node:
    """In `a, b = x, y`, each name gets its own value."""
    match item:
        case Item(
            base=Container(kind="tuple", ordered=True) as whole, key=Const() as at
        ):
            if isinstance(at.value, int) and at.value < len(whole.entries):
                return whole.entries[at.value][1]
    return item


_LOWER: dict[type, Callable[[Expressions, Any], Node]] = {
    **dict.fromkeys(ast.expr.__subclasses__(), Expressions._other),
    ast.Constant: Expressions._constant,
    ast.Name: Expressions._name,
    ast.Attribute: Expressions._attribute,
    ast.Subscript: Expressions._subscript,
    ast.Call: Expressions._call,
    ast.Starred: Expressions._starred,
    ast.List: Expressions._sequence,
    ast.Tuple: Expressions._sequence,
    ast.Set: Expressions._sequence,
    ast.Dict: Expressions._dict,
    ast.ListComp: Expressions._comprehension,
    ast.SetComp: Expressions._comprehension,
    ast.GeneratorExp: Expressions._comprehension,
    ast.DictComp: Expressions._comprehension,
    ast.Lambda: Expressions._lambda,
    ast.BinOp: Expressions._binary,
    ast.JoinedStr: Expressions._joined,
    ast.FormattedValue: Expressions._formatted,
    ast.BoolOp: Expressions._boolean,
    ast.IfExp: Expressions._conditional,
    ast.Compare: Expressions._compare,
    ast.UnaryOp: Expressions._unary,
    ast.NamedExpr: Expressions._walrus,
    ast.Await: Expressions._await,
    ast.Yield: Expressions._yield,
    ast.YieldFrom: Expressions._yield,
}
