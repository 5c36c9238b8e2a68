"""Light typing: the access paths that a node may stand for."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..catalog.patterns import last_name
from .arguments import given
from .lazy_tables import as_key_of, rows, share_a_key
from .nodes import (
    Attr,
    Call,
    Choice,
    Const,
    Container,
    Defined,
    Imported,
    Item,
    Lambda,
    Node,
    Operation,
    Param,
    Slice,
    Spread,
    Text,
    Typed,
    Unknown,
    bare,
    leaves,
)
from .paths import extend, extend_all, telling_items, thinned
from .records import (
    DYNAMIC,
    LAMBDA,
    SHARED,
    UNKNOWN,
    Paths,
    is_computed,
    is_dotted_name,
)
from .results import result_of
from .scopes import Scope
from .shared_state import is_shared_state
from .templates import HOLE

if TYPE_CHECKING:
    from .module import Module

STRING = "builtins.str()"
_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")


class Typer:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._catalog = module.catalog
        self._known: dict[Node, Paths] = {}

    def paths(self, node: Node) -> Paths:
        found = self._known.get(node)
        if found is None:
            kind = _COMPUTE.get(type(node), Typer._unknown)
            found = self._known[node] = kind(self, node)
        return found

    def forget(self) -> None:
        self._known.clear()

    def path_of(self, scope: Scope) -> str:
        return f"{self._module.name}:{scope.name}"

    def is_a(self, node: Node, *paths: str) -> bool:
        return any(path in paths for path in self.paths(node))

    def lookup(self, node: Node) -> tuple[Paths, Node] | None:
        """For `getattr(a, b)` and its kin: what `a` is, and the node of `b`."""
        if isinstance(node, Item) and node.key is not None:
            owner = self._namespace(node.base)
            return (owner, node.key) if owner else None
        if not isinstance(node, Call) or not node.args:
            return None
        func, args = bare(node.func), node.args
        if isinstance(func, Attr) and func.name in ("__getattribute__", "__getattr__"):
            return self.paths(args[0] if len(args) > 1 else func.base), args[-1]
        if isinstance(func, Attr) and func.name == "get":
            owner = self._namespace(func.base)
            return (owner, args[0]) if owner else None
        for path in self.paths(func):
            if (
                last_name(path) in self._catalog.words["lookups"]
                and len(args) > 1
                and ":" not in path
            ):
                return self.paths(args[0]), args[1]
            if path == "operator.attrgetter()":
                for getter, _ in self._module.folder.resolve(func):
                    if isinstance(getter, Call) and getter.args:
                        return self.paths(args[0]), getter.args[0]
        return None

    def attributes(self, owners: Paths, name: Node) -> Paths:
        """The paths of the attribute that `name` folds to, on each of `owners`."""
        found: list[str] = []
        for text in self._module.folder.texts(name):
            if HOLE in text:
                found.append(DYNAMIC)
            elif is_dotted_name(text):
                found += [f"{o}.{text}".lstrip(".") for o in owners or (UNKNOWN,)]
        return tuple(found)

    def _choice(self, node: Choice) -> Paths:
        self._known[node] = ()
        options = node.options
        if len(options) == 1 and not isinstance(options[0], Choice):
            return self.paths(options[0])
        found: dict[str, None] = {}
        for leaf in leaves(node):
            for path in (UNKNOWN,) if isinstance(leaf, Choice) else self.paths(leaf):
                found[path] = None
            # A loop that leads back here sees what is known so far.
            self._known[node] = tuple(found)
        return tuple(found)

    def _unknown(self, node: Node) -> Paths:
        name = node.name if isinstance(node, Unknown) else ""
        return (f"{UNKNOWN}.{name}" if name else UNKNOWN,)

    def _constant(self, node: Const) -> Paths:
        return (
            () if node.value is None else (f"builtins.{type(node.value).__name__}()",)
        )

    def _attribute(self, node: Attr) -> Paths:
        step = f".{node.name}"
        found = self._step(self.paths(node.base), step) or (UNKNOWN + step,)
        if is_shared_state(self._module, node.base):
            found += (SHARED + step,)
        if node.name not in self._module.graph.assigned:
            return found
        self._known[node] = found  # It may be stored back.
        stored = (
            path
            for holder in leaves(node.base)
            for key, value in holder.stores
            if isinstance(key, Const) and key.value == node.name
            for path in self.paths(value)
        )
        return tuple(dict.fromkeys([*found, *stored]))

    def _container(self, node: Container) -> Paths:
        kind = node.kind if node.kind in ("dict", "set", "tuple") else "list"
        own = self._known[node] = (f"builtins.{kind}()",)  # It may hold itself.
        return own + self.items([*node.entries, *node.stores])

    def _lambda(self, node: Lambda) -> Paths:
        self._known[node] = (LAMBDA,)
        held = self.items([(None, node.body)])
        vague = UNKNOWN, "builtins."
        return (LAMBDA, *(p for p in held if is_computed(p) or not p.startswith(vague)))

    def _typed(self, node: Typed) -> Paths:
        return self._module.annotations.assigned(node)

    def _operation(self, node: Operation) -> Paths:
        if isinstance(node.op, ast.BitOr):  # Merged tables, and LangChain's pipes.
            return self.paths(node.left) + self.paths(node.right)
        is_text = isinstance(node.op, ast.Mod) and self.paths(node.left) == (STRING,)
        return (STRING if is_text else UNKNOWN,)

    def _step(self, paths: Paths, step: str) -> Paths:
        if len(paths) == 1:
            longer = extend(paths[0], step)
            return (longer,) if longer else ()
        return tuple(extend_all(thinned(paths), step))

    def _slice(self, node: Slice) -> Paths:
        whole = self.paths(node.inputs[0])
        return (UNKNOWN, *(p for p in whole if not p.startswith("builtins.")))

    def _sum(self, node: Text) -> Paths:
        parts = [self.paths(part) for part in node.parts]
        if (STRING,) in parts:
            return (STRING,)
        return (UNKNOWN, *(p for paths in parts for p in paths if p.endswith("<>")))

    def _parameter(self, node: Param) -> Paths:
        if node.instance_of is not None:
            scope = node.scope
            of_class = scope.decorated_with("classmethod") or scope.name.endswith(
                _CLASS_METHODS
            )
            own = self.path_of(node.instance_of) + ("" if of_class else "()")
            host = node.annotation and self._module.annotations.instances(
                node.annotation
            )
            return (own, *(p for p in host or () if not p.startswith("typing")))
        default = self.paths(node.default) if node.default else ()
        unknown = f"{UNKNOWN}.{node.name}"
        paths = self._module.annotations.declared(node.annotation, (unknown, *default))
        if unknown not in paths and self._may_be_a_writer(node.name, paths):
            return (*paths, unknown)
        return paths

    def _may_be_a_writer(self, name: str, stated: Paths) -> bool:
        """A type that no catalog knows may be a protocol for a callable."""
        catalog = self._catalog
        if name not in catalog.untyped or name in catalog.words["data_names"]:
            return False
        return not all(map(catalog.knows, stated))

    def items(self, entries: list[tuple[Node | None, Node]]) -> Paths:
        found: dict[str, None] = {}
        for _, value in entries:
            if isinstance(value, Spread):
                found |= {p: None for p in self.paths(value.value) if p.endswith("<>")}
            elif not isinstance(value, Const):
                for path in self.paths(value):
                    if path.count("<>") < 3:
                        found[path + "<>"] = None
        return tuple(found)

    def _item(self, node: Item) -> Paths:
        if lookup := self.lookup(node):
            return self.attributes(*lookup)
        bases = self.paths(node.base)
        if node.key is not None and "sys.modules" in bases:
            return self.modules(node.key, None)
        if node.key is not None and self._catalog.has("generic", bases):
            return self._step(bases, "[]") + self._module.annotations.alias(node)
        whole = bare(node.base)
        if paired := self._paired(whole, node):
            return self.paths(paired)
        if isinstance(whole, Container) and isinstance(node.key, Const):
            self._known[node] = (UNKNOWN,)  # It may be stored back.
            values = self._module.folder.select(whole, node.key)
            return self._choice(Choice([value for value, _ in values]))
        return self._step(telling_items(bases), "[]") + self._keyed(bases, node.key)

    def _paired(self, pair: Node, part: Item) -> Item | None:
        """For a part of what `enumerate` or `zip` gives: the item that it is."""
        match pair, part.key:
            case Item(base=Call() as call, key=None), Const(value=int(index)):
                callees = self.paths(call.func)
                if "builtins.enumerate" in callees and index == 1:
                    index = 0
                elif "builtins.zip" not in callees:
                    return None
                if source := given(call, (index,)):
                    return Item(source, None, part.at)
        return None

    def _keyed(self, bases: Paths, key: Node | None) -> Paths:
        """The key of a `TypedDict` is declared as a field is."""
        name = key.value if isinstance(key, Const) else None
        if not isinstance(name, str) or not name.isidentifier():
            return ()
        if name in self._catalog.callee_names:  # If undeclared, it would pass for one.
            return ()
        return tuple(
            f"{path}.{name}"
            for path in bases
            if path.endswith("()") and last_name(path)[:1].isupper()
        )

    def _result(self, node: Call) -> Paths:
        if lookup := self.lookup(node):
            default = self.paths(node.args[2]) if len(node.args) > 2 else ()
            if found := self._in_lazy_table(node.args[0], lookup[1]):
                has_gap = HOLE in self._module.folder.texts(lookup[1])
                return found + (DYNAMIC,) * has_gap + default
            return self.attributes(*lookup) + default
        callees, args = self.paths(node.func), node.args
        for callee in callees:
            if (known := result_of(self._module, callee, node)) is not None:
                return known
        results = self._step(callees, "()")
        if any("<>." in callee for callee in callees):
            results = tuple(r for r in results if not r.startswith("builtins.dict()."))
            results += self.paths(args[1]) if len(args) > 1 else ()
        return results or (UNKNOWN,)

    def _in_lazy_table(self, owner: Node, name: Node) -> Paths:
        """Each row's own attribute; none if this is not a read of a lazy table."""
        call, folder = bare(owner), self._module.folder
        if not isinstance(call, Call):
            return ()
        is_import = self.is_a(call.func, "importlib.import_module")
        target = given(call, (0, "name")) if is_import else None
        if target is None:
            return ()
        name = as_key_of(target, name) or name
        if not share_a_key(target, name):
            return ()
        modules = folder.module_names(target, given(call, (1, "package")))
        return rows(modules, folder.worded(name))

    def modules(self, name: Node, package: Node | None) -> Paths:
        names = self._module.folder.module_names(name, package)
        return tuple(n if is_dotted_name(n) else f"{UNKNOWN}.module" for n, _ in names)

    def _namespace(self, node: Node) -> Paths:
        """The owner, if `node` is its `vars()`, `globals()` or `__dict__`."""
        node = bare(node)
        if isinstance(node, Attr) and node.name == "__dict__":
            return self.paths(node.base)
        if isinstance(node, Call) and isinstance(func := bare(node.func), Imported):
            if func.path == "builtins.vars" and node.args:
                return self.paths(node.args[0])
            if func.path in ("builtins.globals", "builtins.locals", "builtins.vars"):
                return (self._module.name,)
        return ()


_COMPUTE: dict[type, Callable[[Typer, Any], Paths]] = {
    **dict.fromkeys((Choice, *Choice.__subclasses__()), Typer._choice),
    Attr: Typer._attribute,
    Call: Typer._result,
    Const: Typer._constant,
    Container: Typer._container,
    Defined: lambda typer, node: (typer.path_of(node.scope),),
    Imported: lambda typer, node: (node.path,),
    Item: Typer._item,
    Lambda: Typer._lambda,
    Operation: Typer._operation,
    Param: Typer._parameter,
    Slice: Typer._slice,
    Text: Typer._sum,
    Typed: Typer._typed,
}
