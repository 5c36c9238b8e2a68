"""The calls that code makes, those that it leaves to an invoker included."""

import ast
from collections.abc import Callable, Iterator

from ..catalog.model import Invoker
from .arguments import given
from .module import Module
from .nodes import (
    Attr,
    Call,
    Const,
    Imported,
    Item,
    Node,
    Spread,
    Unknown,
    may_be_callable,
)
from .proofs import WRITE_METHODS
from .records import Role
from .scopes import Scope, spelled_name

_PARTIALS = ("functools.partial", "functools.partialmethod")


def calls_in(module: Module, scope: Scope) -> Iterator[Call]:
    for call in scope.calls:
        yield call
        while (inner := invoked_by(module, call)) is not None:
            yield inner
            call = inner


def invoked_by(module: Module, call: Call) -> Call | None:
    """`f(x)`, when `call` is `to_thread(f, x)` or the like."""
    invokers = module.catalog.invokers
    if not (call.args or call.keywords) or (
        isinstance(call.func, Attr) and call.func.name not in invokers.by_name
    ):
        return None
    invoker = invokers.first(module.typer.paths(call.func))
    func = given(call, invoker.at) if invoker else None
    if invoker is None or func is None or isinstance(func, Unknown):
        return None
    args, keywords = _passed_through(call, invoker, func)
    inner = Call(func, args, keywords, _spelling(call, func), call.scope)
    inner.invoker, inner.after = call, call.after
    return inner


def handed_on(
    module: Module, scope: Scope, matters: Callable[[Node], bool]
) -> Iterator[tuple[Node, ast.expr, Role]]:
    """Of the values that code passes, returns or stores, those that matter."""
    for value, at, assigned, label in scope.escapes:
        if not matters(value):
            continue
        # `{"commit": build.commit}` copies data; `{"save": unit.commit}` does not.
        if label and spelled_name(at) not in label.lower():
            yield value, at, "stored" if assigned else "callback"
        else:
            yield value, at, "kept" if assigned else "passed"
    for call in scope.calls:
        values = call.args
        if call.keywords:
            values = values + [value for _, value in call.keywords]
        for value in filter(matters, filter(may_be_callable, values)):
            yield from _passed(module, call, value)


def _passed(
    module: Module, call: Call, value: Node
) -> Iterator[tuple[Node, ast.expr, Role]]:
    catalog, inner = module.catalog, invoked_by(module, call)
    if catalog.has("reads_data", module.typer.paths(call.func)) or (
        inner and inner.func is value
    ):
        return
    for slot, argument, at in written_arguments(call):
        if argument is value:
            is_first = slot == 0 and len(call.args) + len(call.keywords) > 1
            is_callback = is_first or slot in catalog.words["callback_keywords"]
            if is_first and _names_write_method(call.args[1:2]):
                yield value, at, "invoked"
            else:
                yield value, at, "callback" if is_callback else "passed"


def _names_write_method(arguments: list[Node]) -> bool:
    """As in `retry(client.request, "POST", url)`."""
    return any(isinstance(a, Const) and a.value in WRITE_METHODS for a in arguments)


def with_bound_arguments(module: Module, call: Call) -> Call:
    """The call with the arguments that a `partial` has put before its own."""
    root = call.func
    while isinstance(root, Attr):
        root = root.base
    if "partial" not in module.words or isinstance(module.sole(root), Imported):
        return call
    options = module.folder.resolve(call.func)
    made = options[0][0]
    if len(options) == 1 and isinstance(made, Call) and made.args:
        if module.typer.is_a(made.func, *_PARTIALS):
            args, keywords = made.args[1:] + call.args, call.keywords + made.keywords
            return Call(made.args[0], args, keywords, call.at, call.scope)
    return call


def written_arguments(call: Call) -> list[tuple[int | str | None, Node, ast.expr]]:
    """Each argument's position or keyword, value and place."""
    if not isinstance(call.at, ast.Call) or call.invoker is not None:
        return []
    return [
        *(
            (n, *pair)
            for n, pair in enumerate(zip(call.args, call.at.args, strict=False))
        ),
        *(
            (name, value, keyword.value)
            for (name, value), keyword in zip(
                call.keywords, call.at.keywords, strict=False
            )
        ),
    ]


def _spelling(call: Call, func: Node) -> ast.expr:
    places = [at for _, value, at in written_arguments(call) if value is func]
    return places[0] if places else call.at


def _passed_through(
    call: Call, invoker: Invoker, func: Node
) -> tuple[list[Node], list[tuple[str | None, Node]]]:
    rest = call.args[call.args.index(func) + 1 :] if func in call.args else call.args
    keywords = [(name, value) for name, value in call.keywords if value is not func]
    if invoker.passes == "all":
        return rest, keywords
    if invoker.passes == "some":
        return [*rest, Spread(Unknown())], keywords
    if invoker.passes == "items":
        return [Item(each, None, call.at) for each in rest], []
    args, options = given(call, ("args",)), given(call, ("kwargs",))
    return [Spread(args or Unknown())], [(None, options or Unknown())]
