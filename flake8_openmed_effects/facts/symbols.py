"""A module's own definitions, as the linker asks for them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from .nodes import Call, Cell, Choice, Defined, Item, Node, leaves
from .records import Symbol
from .scopes import Scope
from .shapes import assigned
from .source import Function

if TYPE_CHECKING:
    from .module import Module

_PROPERTIES = ("property", "cached_property", "classproperty")
_UNWRAPS_YIELD = ("contextmanager", "asynccontextmanager", "fixture")
_PLAIN_DECORATORS = frozenset(
    {
        "staticmethod",
        "classmethod",
        "cache",
        "lru_cache",
        "dataclass",
        "override",
        "final",
    }
)
_PLAIN_DATA = re.compile(
    r"(?i)(?:(?:str|bytes|int|float|bool|None)\b|[\], .|]"
    r"|(?:tuple|list|set|dict|Optional|Sequence|Mapping|Iterable|Iterator)\[)+"
)


class OwnSymbols:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._graph = module.graph
        self._prefix = f"{module.name}:"
        self._known: dict[str, Symbol | None] = {}

    def owns(self, path: str) -> bool:
        return path.startswith(self._prefix)

    def is_module(self, path: str) -> bool:
        return False

    def is_shadowed(self, module: str) -> bool:
        return False

    def stars(self, module: str, name: str) -> Iterable[str]:
        return ()

    def symbol(self, module: str, name: str) -> Symbol | None:
        if module != self._module.name:
            return None
        if name not in self._known:
            self._known[name] = None
            self._known[name] = self._describe(name)
        return self._known[name]

    def cells(self, name: str) -> list[Cell]:
        """The variable or field with this qualified name."""
        owner, _, member = name.rpartition(".")
        scopes = self._graph.definitions.get(owner, []) if owner else [self._graph.top]
        if any(scope.is_class for scope in scopes):
            self._module.read_mentions_of(member, assigned)
        return [
            s.cells[member] for s in scopes if not s.is_function and member in s.cells
        ]

    def scopes(self, node: Node) -> list[Scope]:
        """The definitions that `node` stands for, if all of them are this module's."""
        found: list[Scope] = []
        for path in self._module.linked(node):
            scopes = self._graph.definitions.get(path.removeprefix(self._prefix))
            if not scopes or not self.owns(path):
                return []
            found += scopes
            owner, _, member = scopes[0].name.rpartition(".")
            for related in self._family(owner, with_bases=False) if owner else ():
                found += self._graph.definitions.get(f"{related}.{member}", [])
        self._module.read(found)
        return found

    def fields(self, owners: Iterable[str], name: str) -> list[Cell]:
        """A field of this module's classes, wherever in their family it is set."""
        found: list[Cell] = []
        for path in self._module.linker.resolve_all(owners):
            owner = path.removeprefix(self._prefix).removesuffix("()")
            if not self.owns(path) or owner not in self._graph.definitions:
                return []
            self._module.read_mentions_of(name)
            for member in self._family(owner):
                found += self.cells(f"{member}.{name}")
        return found

    def bases(self, scope: Scope) -> tuple[str, ...]:
        typer, catalog = self._module.typer, self._module.catalog
        nodes = [base.base if isinstance(base, Item) else base for base in scope.bases]
        paths = [path for node in nodes for path in typer.paths(node)]
        return tuple(path for path in paths if not catalog.has("empty_base", [path]))

    def is_wrapped(self, scope: Scope) -> bool:
        """Whether a decorator may have changed what the definition does."""
        return not _PLAIN_DECORATORS.issuperset(scope.decorator_names())

    def promises_data(self, name: str) -> bool:
        """Whether a function's annotation allows only text and numbers."""
        stated = [
            ast.unparse(at.returns) if isinstance(at, Function) and at.returns else ""
            for at in (scope.at for scope in self._graph.definitions.get(name, ()))
        ]
        return bool(stated) and all(map(_PLAIN_DATA.fullmatch, stated))

    def made_by_decorators(self, scope: Scope) -> tuple[str, ...]:
        known = self._module.catalog.decorators
        return tuple(known[name] for name in scope.decorator_names() if name in known)

    def returned(self, scope: Scope) -> tuple[str, ...]:
        typer = self._module.typer
        paths = typer.paths(Choice(scope.returns)) if scope.returns else ()
        if scope.is_generator:
            paths = ("builtins.generator()", *(f"{path}<>" for path in paths))
        paths = self._module.annotations.declared(scope.annotation, paths)
        if scope.is_generator and scope.decorated_with(*_UNWRAPS_YIELD):
            return tuple(path[:-2] for path in paths if path.endswith("<>"))
        if scope.parent is not None and scope.parent.is_class:
            own = f"{typer.path_of(scope.parent)}()"
            return tuple(own if path.endswith(".Self()") else path for path in paths)
        return paths

    def _family(self, name: str, with_bases: bool = True) -> list[str]:
        """A class and its bases, then its subclasses and what they mix in."""
        linker = self._module.linker
        own = linker.ancestors(self._prefix + name)
        lines = (
            linker.ancestors(self._prefix + other)
            for other, scopes in list(self._graph.definitions.items())
            if scopes[0].bases
        )
        others = (p for line in lines if own[0] in line for p in line if p not in own)
        found = dict.fromkeys([*(own if with_bases else ()), *others])
        return [path.removeprefix(self._prefix) for path in found]

    def _describe(self, name: str) -> Symbol | None:
        typer = self._module.typer
        scopes = self._graph.definitions.get(name, [])
        cells = self.cells(name)
        if not scopes and not cells:
            return None
        values = [
            option
            for cell in cells
            for option in cell.options
            if not (isinstance(option, Defined) and option.scope in scopes)
        ]
        holds = (
            typer.paths(Choice(values) if values[1:] else values[0]) if values else ()
        )
        added = [value for cell in cells for _, value in cell.stores]
        holds += tuple(f"{path}<>" for value in added for path in typer.paths(value))
        if not scopes:
            return Symbol("value", holds)
        self._module.read(scopes)
        holds += self.made_by_decorators(scopes[-1])
        kind: Literal["class", "function", "property"] = "class"
        if scopes[-1].is_function:
            is_property = any(scope.decorated_with(*_PROPERTIES) for scope in scopes)
            kind = "property" if is_property else "function"
        gives = [
            path
            for scope in scopes
            for path in (self.bases(scope) if scope.is_class else self.returned(scope))
        ]
        is_asked = name.rpartition(".")[2] in self._module.catalog.untyped
        inert = is_asked and not values and all(self._is_inert(s) for s in scopes)
        return Symbol(kind, holds, tuple(dict.fromkeys(gives)), inert)

    def _is_inert(self, scope: Scope) -> bool:
        if self.is_wrapped(scope):
            return False
        if scope.is_class:
            made_by = [
                c for c in scope.children if c.name.endswith(("init__", "__new__"))
            ]
            self._module.read(made_by)
            bases = self.bases(scope)
            return all(b.endswith("BaseModel") for b in bases) and all(
                self._is_inert(method) for method in made_by
            )
        calls = [call for call in scope.calls if not call.decorates]
        return not is_stub(scope) and all(self._is_builtin(call) for call in calls)

    def _is_builtin(self, call: Call) -> bool:
        module = self._module
        if any(isinstance(leaf, Defined) for leaf in leaves(call.func)):
            return False
        paths = [path for path in module.linked(call.func) if "<>." not in path]
        return bool(paths) and all(
            module.catalog.has("builtin", [path])
            and not module.catalog.has("impure_builtin", [path])
            for path in paths
        )


def is_stub(scope: Scope) -> bool:
    """A body that only stands in for one given elsewhere."""
    assert isinstance(scope.at, Function)
    return all(
        isinstance(statement, ast.Pass | ast.Raise)
        or (
            isinstance(statement, ast.Delete)
            and all(isinstance(target, ast.Name) for target in statement.targets)
        )
        or (
            isinstance(statement, ast.Expr)
            and isinstance(statement.value, ast.Constant)
        )
        for statement in scope.at.body
    )
