"""One module under analysis. Its functions are read only as questions need them."""

import ast
from collections.abc import Callable, Iterable

from ..catalog import Catalog
from .folding import Folder
from .linker import Linker
from .names import ModuleGraph
from .nodes import Attr, Cell, Const, Defined, Imported, Node, bare
from .scopes import Scope
from .source import Source, words
from .statements import lower_function, lower_module
from .symbols import OwnSymbols
from .typer import Typer

# Gives the value at a dotted path in another file of the project, if there is one.
Foreign = Callable[[str], Node | None]


class Module:
    def __init__(
        self,
        source: Source,
        name: str,
        is_package: bool,
        catalog: Catalog,
        foreign: Foreign = lambda path: None,
    ) -> None:
        self.name = name
        self.source = source
        self.catalog = catalog
        self.foreign = foreign
        self.graph = ModuleGraph(source, name, is_package, catalog.legacy_names)
        self.symbols = OwnSymbols(self)
        self.linker = Linker(self.symbols)
        self.typer = Typer(self)
        self.folder = Folder(self)
        self._texts: dict[Scope, bytes] = {}
        self._searched: set[str] = set()
        lower_module(self.graph)

    def linked(self, node: Node) -> tuple[str, ...]:
        return self.linker.resolve_all(self.typer.paths(node))

    def sole(self, node: Node) -> Node:
        """The one thing that a name is bound to, or else the name's cell."""
        node = bare(node)
        if isinstance(node, Cell) and len(node.options) == 1:
            only = node.options[0]
            if (
                isinstance(only, Imported | Defined)
                and node.name not in self.graph.rebound
            ):
                return only
        return node

    def constant(self, names: list[str]) -> Node | None:
        """The value of `a.b.c` in this module, for another module to fold."""
        if names[0] not in self.graph.top.cells:
            stars = (
                self.foreign(".".join([star, *names])) for star in self.graph.stars
            )
            return next(filter(None, stars), None)
        node: Node = self.graph.top.cells[names[0]]
        for name in names[1:]:
            node = Attr(node, name, ast.Name(name))
        return self.folder.frozen(node)

    def read(self, scopes: Iterable[Scope]) -> None:
        for scope in list(scopes):
            if scope.is_function and not scope.is_lowered:
                lower_function(self.graph, scope)

    def unread(self) -> list[Scope]:
        return [scope for scope in self.graph.waiting if not scope.is_lowered]

    def text(self, scope: Scope) -> bytes:
        if scope not in self._texts:
            at = scope.at
            assert isinstance(at, ast.FunctionDef | ast.AsyncFunctionDef)
            first = at.decorator_list[0].lineno if at.decorator_list else at.lineno
            self._texts[scope] = self.source.between(first, at.end_lineno or at.lineno)
        return self._texts[scope]

    def read_with(self, wanted: set[bytes] | frozenset[bytes]) -> None:
        """Read the functions that hold any of these words."""
        self.read(
            [s for s in self.unread() if not wanted.isdisjoint(words(self.text(s)))]
        )

    def read_mentions_of(self, name: str) -> None:
        if name not in self._searched:
            self._searched.add(name)
            word = name.encode()
            holders = [s for s in self.unread() if word in self.text(s)]
            self.read([s for s in holders if word in words(self.text(s))])

    def read_writers_of(self, variable: Cell) -> None:
        """Read whatever could change a module's variable, or what it holds."""
        is_fixed = all(
            isinstance(option, Const | Imported | Defined)
            for option in variable.options
        )
        if variable.name in self.graph.rebound or not is_fixed:
            self.read_mentions_of(variable.name)
