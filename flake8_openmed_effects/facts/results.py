"""What the calls give whose result depends on their arguments."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..catalog.patterns import last_name
from .arguments import given
from .nodes import Call, Item, Node, Spread
from .paths import extend_all
from .records import UNKNOWN, Paths
from .scopes import Scope

if TYPE_CHECKING:
    from .module import Module

_FACTORY = ("default_factory", "factory")


def result_of(module: Module, callee: str, call: Call) -> Paths | None:
    """None if the path of the call says all that is known."""
    role = module.catalog.results.match(callee)
    return _BY_ROLE[role](module, callee, call) if role else None


def _made_by(module: Module, function: Node | None) -> list[str]:
    return extend_all(module.typer.paths(function), "()") if function else []


def _imported(module: Module, callee: str, call: Call) -> Paths | None:
    target = given(call, (0, "name"))
    if target is None:
        return None
    if last_name(callee) == "import_module":
        return module.typer.modules(target, given(call, (1, "package")))
    names = module.typer.modules(target, None)
    is_from = given(call, (3, "fromlist")) is not None
    return names if is_from else tuple(name.split(".")[0] for name in names)


def _super(module: Module, callee: str, call: Call) -> Paths:
    scope: Scope | None = call.scope
    while scope is not None and not scope.is_class:
        scope = scope.parent
    bases = module.symbols.bases(scope) if scope else ()
    return tuple(extend_all(bases, "()")) or (UNKNOWN,)


def _same_object(module: Module, callee: str, call: Call) -> Paths | None:
    if not call.args:
        return None
    made = (f"{callee}()",) if callee.startswith("builtins.") else ()
    return made + module.typer.paths(call.args[0])


def _one_item(module: Module, callee: str, call: Call) -> Paths | None:
    if not call.args:
        return None
    return module.typer.paths(Item(call.args[0], None, call.at))


def _cast(module: Module, callee: str, call: Call) -> Paths | None:
    if len(call.args) != 2:
        return None
    return module.annotations.declared(call.args[0], module.typer.paths(call.args[1]))


def _dict(module: Module, callee: str, call: Call) -> Paths:
    entries = [*map(Spread, call.args), *(value for _, value in call.keywords)]
    return ("builtins.dict()", *module.typer.items([(None, e) for e in entries]))


def _dependency(module: Module, callee: str, call: Call) -> Paths:
    provider = given(call, (0, "dependency", "fget", "func", "local"))
    made = _made_by(module, provider)
    return (f"{callee}()", *made, *extend_all(made, "[]"))


def _field(module: Module, callee: str, call: Call) -> Paths:
    """Whoever makes the instance may give the field another value."""
    factory, default = given(call, _FACTORY), given(call, ("default",))
    made = _made_by(module, factory)
    return (UNKNOWN, *made, *(module.typer.paths(default) if default else ()))


def _manager(module: Module, callee: str, call: Call) -> Paths | None:
    """A function whose call, in a `with`, gives what the argument yields."""
    if not call.args:
        return None
    yielded = extend_all(_made_by(module, call.args[0]), "[]")
    return (f"{callee}()", *(f"{path}<>" for path in yielded))


def _subtype(module: Module, callee: str, call: Call) -> Paths | None:
    base = given(call, (1, "tp") if last_name(callee) == "NewType" else ("bound",))
    return (f"{callee}()", *module.annotations.alias(base)) if base else None


def _instance(module: Module, callee: str, call: Call) -> Paths | None:
    """A container of services is asked for one by its class."""
    if len(call.args) != 1 or call.keywords or not module.is_class(call.args[0]):
        return None
    callees = module.typer.paths(call.func)
    if any("<>." in each for each in callees):  # A table whose keys are classes.
        return None
    return (*extend_all(callees, "()"), *module.annotations.instances(call.args[0]))


_BY_ROLE: dict[str, Callable[[Module, str, Call], Paths | None]] = {
    "gives_module": _imported,
    "gives_bases": _super,
    "same_object": _same_object,
    "same_type": _same_object,
    "gives_item": _one_item,
    "cast": _cast,
    "gives_dict": _dict,
    "dependency": _dependency,
    "getter": _dependency,
    "field": _field,
    "gives_manager": _manager,
    "subtype": _subtype,
    "gives_instance": _instance,
}
