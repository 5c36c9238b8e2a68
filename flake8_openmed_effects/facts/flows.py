"""A module's value graph, reduced to the calls and flows that the cache may keep."""

import ast
from bisect import bisect_left
from collections.abc import Iterable

from msgspec.structs import replace

from ..catalog.patterns import last_name, root_name
from . import flow_records as flow
from .calls import calls_in, handed_on, with_bound_arguments
from .fhir import is_subscription_view
from .flow_records import CONSTANT, Flows, Function, Op, Step
from .marks import fixes_host, marks_of, names_tenant_table, unscoped_sql
from .module import Module
from .nodes import (
    Attr,
    Call,
    Cell,
    Checked,
    Choice,
    Const,
    Container,
    Defined,
    Entry,
    Imported,
    Item,
    Lambda,
    Node,
    Param,
    Spread,
    Test,
    Text,
    Typed,
    bare,
    inputs,
    leaves,
)
from .records import UNKNOWN
from .scopes import Scope, spelled_name
from .symbols import is_stub

_PAIRING = ("builtins.enumerate", "builtins.zip")


def extract_flows(module: Module) -> Flows:
    module.read_all()
    return _Builder(module).build()


class _Builder:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._paths = module.typer.paths
        self._steps: list[Step] = []
        self._indexes: dict[Node, int | None] = {}
        self._owners = {node: scope.owner for node, scope in module.graph.accesses}
        self._invoked: dict[Call, Call] = {}
        self._has_tenant_sql = names_tenant_table(module)
        self._raises = list(module.words.lines_with("raise"))
        self._host_readers = {
            scope
            for node, scope in module.graph.accesses
            if isinstance(node, Attr)
            and node.name in module.catalog.words["host_parts"]
        }

    def build(self) -> Flows:
        module = self._module
        scopes = list(module.graph.lowered)
        calls = [call for scope in scopes for call in calls_in(module, scope)]
        for call in calls:
            self._prepare(call)
        for call in calls:
            self._step(call)
        functions = {}
        for scope in scopes:
            self._mentions(scope)
            if scope.is_function:
                functions[scope.name] = self._function(scope)
            else:
                for cell in list(scope.cells.values()):
                    self._step(cell)
        names = [
            s.qualify(name) for s in scopes if not s.is_function for name in s.cells
        ]
        described = {
            n: module.symbols.symbol(module.name, n)
            for n in [*names, *module.graph.definitions]
        }
        symbols = {name: symbol for name, symbol in described.items() if symbol}
        return Flows(tuple(self._steps), functions, symbols, tuple(module.graph.stars))

    def _prepare(self, call: Call) -> None:
        if call.invoker is not None:
            self._invoked[call.invoker] = call
        for callee in leaves(call.func):
            if isinstance(callee, Lambda):
                for param, argument in zip(callee.params, call.args, strict=False):
                    param.options.append(argument)

    def _mentions(self, scope: Scope) -> None:
        def may_be_own(node: Node) -> bool:
            return not isinstance(node, Call) and bool(self._own(self._paths(node)))

        for value, at, _ in handed_on(self._module, scope, may_be_own):
            paths = tuple(p for p in self._own(self._paths(value)) if p[-1] not in ")]")
            if paths:
                self._add(self._placed(Step("mention", paths=paths), scope.owner, at))

    def _function(self, scope: Scope) -> Function:
        at = scope.at
        assert isinstance(at, ast.FunctionDef | ast.AsyncFunctionDef)
        returns = [
            self._add(self._placed(Step("join", (step,)), scope.name, place))
            for value, place in zip(scope.returns, scope.return_places, strict=True)
            if (step := self._step(value)) != CONSTANT
        ]
        if scope.is_generator:
            returns = [
                self._add(replace(self._steps[r], op="put", inputs=(r,)))
                for r in returns
            ]
        for param in scope.params:
            if param.stores:
                stored = self._entries(param.stores)
                self._add(Step("out", stored, param.name, function=scope.name))
        return Function(
            at.lineno,
            self._module.source.column(at),
            tuple(self._param_step(param) for param in scope.params),
            self._add(Step("exit", tuple(returns), function=scope.name)),
            tuple(self._step(decorator) for decorator in scope.decorators),
            is_method=bool(scope.params and scope.params[0].instance_of),
            is_stub=is_stub(scope),
            is_generator=scope.is_generator,
            can_refuse=self._can_refuse(scope, at),
            reads_host=scope in self._host_readers,
        )

    def _can_refuse(self, scope: Scope, at: ast.stmt) -> bool:
        first, last = at.lineno, at.end_lineno or at.lineno
        if bisect_left(self._raises, first) < bisect_left(self._raises, last + 1):
            return True
        return any(isinstance(n, Test) for v in scope.returns for n in leaves(v))

    def _param_step(self, param: Param) -> int:
        index = self._step(param)
        return (
            index if self._steps[index].op == "param" else self._steps[index].inputs[0]
        )

    def _add(self, step: Step) -> int:
        self._steps.append(step)
        return len(self._steps) - 1

    def _over(self, op: Op, steps: Iterable[int], name: str = "") -> int:
        carrying = tuple(dict.fromkeys(step for step in steps if step != CONSTANT))
        if op == "join" and len(carrying) == 1:
            return carrying[0]
        return self._add(Step(op, carrying, name)) if carrying else CONSTANT

    def _step(self, node: Node) -> int:
        if isinstance(node, Const):
            return CONSTANT
        if node in self._indexes:
            index = self._indexes[node]
            if index is None:  # A cycle: keep a place, to be filled when it closes.
                index = self._indexes[node] = self._add(Step("join"))
            return index
        self._indexes[node] = None
        index = self._convert(node)
        if node.stores and not isinstance(node, Cell | Container):
            index = self._over("join", [index, *self._entries(node.stores)])
        if (kept := self._indexes[node]) is not None and kept != index:
            self._steps[kept] = Step("join", (index,) if index != CONSTANT else ())
        self._indexes[node] = index
        return index

    def _convert(self, node: Node) -> int:
        if ways := self._module.folder.strings.parts(node):
            return self._text(node, ways[0])
        match node:
            case Call() if parts := _joined_path(node):
                return self._text(node, parts)
            case Call():
                return self._call(node)
            case Attr():
                return self._attribute(node)
            case Imported() if node.path.startswith("builtins."):
                return CONSTANT
            case Imported() | Defined():
                paths = self._paths(node)
                return self._add(Step("ref", name=last_name(paths[0]), paths=paths))
            case Param():
                return self._param(node)
            case Item():
                return self._over("get", [self._step(node.base)], _key(node.key))
            case Container():
                return self._container(node)
            case Checked():
                is_vetted = node.test != "prefix" or fixes_host(
                    self._module, [node.against]
                )
                return self._over(
                    "vetted" if is_vetted else "join", [self._step(node.options[0])]
                )
            case Cell() if not node.scope.is_function:
                held = [*map(self._step, node.options), *self._entries(node.stores)]
                carrying = tuple(step for step in held if step != CONSTANT)
                return self._add(Step("cell", carrying, node.scope.qualify(node.name)))
            case Lambda():
                return self._step(node.body)
        op: Op = "join" if isinstance(node, Choice | Typed | Spread) else "mix"
        return self._over(op, [self._step(each) for each in inputs(node)])

    def _text(self, node: Node, parts: list[Node]) -> int:
        if isinstance(node, Call):
            self._call(node)  # The template's own `format` is still a call.
        steps = [self._step(part) for part in parts]
        carrying = [n for n, step in enumerate(steps) if step != CONSTANT]
        fixed = next(
            (n for n in carrying if n and fixes_host(self._module, parts[:n])),
            len(parts),
        )
        before = self._over("mix", steps[:fixed])
        return self._over("join", [before, self._over("path", steps[fixed:])])

    def _attribute(self, node: Attr) -> int:
        base = self._step(node.base)
        paths = self._paths(node)
        if node.name not in self._module.catalog.role("fhir_attribute").by_name:
            paths = self._own(paths)
        if base == CONSTANT and not paths:
            return CONSTANT
        step = Step("get", (base,) if base != CONSTANT else (), node.name, paths)
        return self._add(self._placed(step, self._owners.get(node, ""), node.at))

    def _param(self, node: Param) -> int:
        at = node.scope.at
        assert isinstance(at, ast.FunctionDef | ast.AsyncFunctionDef)
        marks = {
            flow.SUBSCRIPTION: is_subscription_view(self._module, node.scope),
            flow.OPTIONAL: node.default is not None,
            flow.ENUMERATED: node.at.annotation is not None
            and spelled_name(node.at.annotation) == "Literal",
            flow.KEYWORD_ONLY: node.at in at.args.kwonlyargs,
            flow.GATHERS_POSITIONS: node.at is at.args.vararg,
            flow.GATHERS_KEYWORDS: node.at is at.args.kwarg,
        }
        step = Step(
            "param",
            name=node.name,
            paths=self._paths(node) + self._metadata(node.annotation),
            marks=tuple(mark for mark, applies in marks.items() if applies),
        )
        return self._add(self._placed(step, node.scope.name, node.at))

    def _metadata(self, annotation: Node | None) -> tuple[str, ...]:
        """What `Annotated[T, ...]` adds, as in `Depends(...)`."""
        return tuple(
            path
            for leaf in (leaves(annotation) if annotation else ())
            if isinstance(leaf, Item) and isinstance(leaf.key, Container)
            for _, extra in leaf.key.entries[1:]
            for path in self._paths(extra)
        )

    def _container(self, node: Container) -> int:
        entries = node.entries
        if node.ordered and not node.stores:
            entries = [(Const(n), value) for n, (_, value) in enumerate(entries)]
        steps = self._entries([*entries, *node.stores])
        # An empty one has a step, since a callee may fill it.
        return (
            self._add(Step("join", steps))
            if steps or node.kind != "tuple"
            else CONSTANT
        )

    def _entries(self, entries: Iterable[Entry]) -> tuple[int, ...]:
        steps = []
        for key, value in entries:
            step = self._step(value)
            steps.append(
                step
                if isinstance(value, Spread)
                else self._over("put", [step], _key(key))
            )
            if key is not None:
                steps.append(self._over("put", [self._step(key)], "key"))
        return tuple(step for step in steps if step != CONSTANT)

    def _call(self, written: Call) -> int:
        module = self._module
        call = with_bound_arguments(module, written)
        func, paths = bare(call.func), self._paths(call.func)
        if isinstance(func, Attr):
            receiver = self._step(func.base)
            if func.name in ("get", "pop") and call.args and _key(call.args[0]):
                receiver = self._over("get", [receiver], _key(call.args[0]))
        else:
            receiver = self._step(func)
        arguments = [("*" if isinstance(a, Spread) else "", a) for a in call.args]
        arguments += [(name or "**", value) for name, value in call.keywords]
        steps = [self._argument(value, call) for _, value in arguments]
        step = Step(
            "call",
            (receiver, *steps),
            func.name if isinstance(func, Attr) else "",
            paths,
            keywords=tuple(name for name, _ in arguments),
            marks=tuple(marks_of(module, written)),
        )
        index = self._add(self._placed(step, call.scope.owner, call.at))
        if written in self._invoked:
            invoker = module.catalog.invokers.first(paths)
            if invoker and invoker.passes in ("all", "items"):
                result = self._step(self._invoked[written])
                given = (
                    self._over("put", [result]) if invoker.passes == "items" else result
                )
                return self._over("join", [given, receiver])
        if isinstance(func, Lambda):
            return receiver
        if paths and paths[0] in _PAIRING:
            first = int(paths[0].endswith("enumerate"))
            items = [
                self._over("get", [each]) for each in steps[: 1 if first else None]
            ]
            pair = [
                self._over("put", [item], str(n)) for n, item in enumerate(items, first)
            ]
            return self._over("put", pair)
        return index

    def _argument(self, value: Node, call: Call) -> int:
        step = self._step(value)
        if self._has_tenant_sql and isinstance(bare(value), Const | Text | Choice):
            if tables := unscoped_sql(self._module, value):
                sql = self._placed(Step("sql", marks=tables), call.scope.owner, call.at)
                return self._over("join", [step, self._add(sql)])
        return step

    def _own(self, paths: tuple[str, ...]) -> tuple[str, ...]:
        """The paths that may name something of the project's."""
        libraries = self._module.catalog.libraries
        return tuple(
            path
            for path in paths
            if not path.startswith((UNKNOWN, "builtins."))
            and root_name(path) not in libraries
        )

    def _placed(
        self, step: Step, function: str, at: ast.expr | ast.arg | ast.stmt
    ) -> Step:
        column = self._module.source.column(at)
        return replace(step, function=function, line=at.lineno, column=column)


def _joined_path(call: Call) -> list[Node]:
    """The pieces of `"/".join([a, b])`; none for any other call."""
    match call.func, [bare(argument) for argument in call.args]:
        case Attr(name="join", base=Const(value="/") as slash), [Container() as items]:
            if items.ordered and not items.stores:
                return [part for _, item in items.entries for part in (slash, item)][1:]
    return []


def _key(key: Node | None) -> str:
    """A key as a part's name; empty if it could be any."""
    value = key.value if isinstance(key, Const) else None
    if isinstance(value, str) and value.isidentifier() and len(value) < 64:
        return value
    return str(value) if type(value) is int and 0 <= value < 1000 else ""
