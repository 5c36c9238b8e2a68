"""The shortcut: which names, and so which functions, can have to do with an effect.

A function is read only if it holds a telling word or a notable name. A name is
notable if it holds a catalogued library, a writer, or something made from either.
"""

import ast
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator

from ..catalog import Catalog
from ..catalog.patterns import last_name, root_name
from .module import Module
from .nodes import Attr, Cell, Const, Defined, Imported, Node, leaves
from .records import DYNAMIC, REQUESTS, UNKNOWN
from .scopes import Scope
from .telling import telling_words
from .words import Shape, module_with

_NAMES = re.compile(r"\w+")
# Each round follows one more alias. Past this, reading everything is quicker.
_MAX_ROUNDS = 10


class Notable:
    """`leads` are the imported paths that the rest of the project knows to be so."""

    def __init__(
        self, module: Module, leads: Iterable[str], roots: Collection[str]
    ) -> None:
        self._module = module
        self._catalog = module.catalog
        self.leads = frozenset(leads)
        self._under_leads = _under(self.leads)
        loaders = (
            lead.removesuffix(REQUESTS)
            for lead in self.leads
            if lead.endswith(REQUESTS)
        )
        self._under_loaders = _under(loaders)
        self.names: set[str] = set()
        self.symbols: set[str] = set()
        # Of the symbols, those that other files must know of.
        self.exported: set[str] = set()
        self._roots = roots
        self._heirs: set[Scope] = set()
        self._heir_paths: tuple[str, ...] = ()
        self._foreign_bases: tuple[str, ...] = ()
        self._verdicts: dict[tuple[str, ...], bool] = {}
        self._lines: list[int] = []
        telling = telling_words(self._catalog)
        self._unseen = {w: telling[w] for w in module.words.all.intersection(telling)}
        for path, scope in module.graph.unread_imports:
            if self._is_source(path):
                module.read([scope])

    def is_led(self, path: str) -> bool:
        return path in self.leads or path.startswith(self._under_leads)

    def may_load(self, path: str) -> bool:
        return (path + ".").startswith(self._under_loaders)

    def holds(self, path: str) -> bool:
        if self.is_led(path) or path == DYNAMIC:
            return True
        if ":" in path:
            return not self.names.isdisjoint(_NAMES.findall(path.partition(":")[2]))
        return self._catalog.is_tracked(path)

    def is_open(self, path: str) -> bool:
        """Whether another file has a say in what this path is."""
        return self.is_led(path) or path.startswith(self._foreign_bases)

    def matters(self, node: Node) -> bool:
        """Whether a callable may be one that the gate has anything to say about."""
        catalog = self._catalog
        name = (
            node.name
            if isinstance(node, Attr) and not (self.leads or self._heir_paths)
            else None
        )
        if name and name not in catalog.callee_names and name not in self.names:
            return False
        paths = self._module.typer.paths(node)
        if paths not in self._verdicts:
            self._verdicts[paths] = any(map(self._path_matters, paths))
        return self._verdicts[paths]

    def _path_matters(self, path: str) -> bool:
        catalog, name = self._catalog, last_name(path)
        if self.holds(path) or path.startswith(
            ("operator.", *self._heir_paths, *self._foreign_bases)
        ):
            return True
        if name not in catalog.callee_names:
            return False
        # An everyday name needs a receiver that the catalog knows.
        is_everyday = name in catalog.named or name in catalog.seeds.by_name
        return bool(
            not is_everyday
            or name in catalog.untyped
            or catalog.writer(path)
            or catalog.seeds.match(path)
        )

    def add(
        self, symbol: str, exports: bool = True, shape: Shape | None = None
    ) -> None:
        """A public member makes its class notable too, since instances lead to it."""
        owner, _, name = symbol.rpartition(".")
        self.symbols.update(filter(None, (symbol, owner)))
        if name not in self.names:
            self.names.add(name)
            self._verdicts.clear()
            self.watch_word(name, shape)
        if exports and symbol not in self.exported:
            self.exported.add(symbol)
            if owner and (not name.startswith("_") or name.endswith("__")):
                self.add(owner)

    def watch_word(self, word: str, shape: Shape | None = None) -> None:
        self._unseen[word.encode()] = shape

    def read_functions(self) -> None:
        module = self._module
        if module.graph.stars:
            self._read_everything()
        rounds = 0
        while True:
            unseen, self._unseen = self._unseen, {}
            lines = [
                n for w, s in unseen.items() for n in module.words.lines_with(w, s)
            ]
            self._lines = sorted({*self._lines, *lines})
            read = len(module.graph.lowered)
            module.read(map(module.function_at, lines))
            if len(module.graph.lowered) > read:
                module.typer.forget()
            read = len(module.graph.lowered)
            self._grow()
            if not self._unseen and len(module.graph.lowered) == read:
                return
            rounds += 1
            if rounds == _MAX_ROUNDS:
                self._read_everything()

    def _read_everything(self) -> None:
        self._module.read_all()
        self._lines = list(range(1, self._module.source.text.count("\n") + 2))

    def _grow(self) -> None:
        for scope in list(self._module.graph.lowered):
            for name, written in self._bindings(scope):
                if any(map(self._is_source, written)):
                    self._consider(name, written)

    def _consider(self, symbol: str, written: tuple[str, ...]) -> None:
        module = self._module
        paths = [p for p in module.linker.resolve_all(written) if self._is_source(p)]
        own = [
            p.partition(":")[2].removesuffix("<>")
            for p in paths
            if module.symbols.owns(p)
        ]
        leading = [name for name in own if name.removesuffix("()") in self.exported]
        if len(paths) == len(own) and not leading:
            return
        # Computed attributes are mostly data, so they are followed only so far.
        is_computed = set(paths) == {DYNAMIC}
        members = (
            self._catalog.members_that_matter(written[0])
            if len(written) == 1 and not self.is_led(written[0])
            else None
        )
        shape = module_with(members) if members and symbol not in self.names else None
        self.add(symbol, exports=not (is_computed and "." in symbol), shape=shape)

    def _bindings(self, scope: Scope) -> Iterator[tuple[str, tuple[str, ...]]]:
        module = self._module
        if scope.is_function:
            if scope.name not in self.exported and (scope.returns or scope.annotation):
                yield scope.name, module.symbols.returned(scope)
            return
        if scope.bases and scope not in self._heirs:
            yield from self._inherit(scope)
        if scope.is_class and not self._is_marked(scope.at):
            return
        for name, cell in list(scope.cells.items()):
            if scope.qualify(name) not in self.exported:
                paths = [p for v in self._suspects(cell) for p in module.typer.paths(v)]
                if paths:
                    yield scope.qualify(name), tuple(paths)

    def _inherit(self, scope: Scope) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Through `self`, methods may use what they inherit, private fields too."""
        module = self._module
        bases = module.linker.ancestors(module.typer.path_of(scope))[1:]
        foreign = [b for b in bases if root_name(b) in self._roots and ":" not in b]
        notable = [b for b in bases if self.holds(b)]
        if foreign or notable:
            self._foreign_bases = tuple({*self._foreign_bases, *foreign})
            self._heir_paths = tuple({*self._heir_paths, module.typer.path_of(scope)})
            self._verdicts.clear()
            module.read(scope.children)
        if notable:
            self._heirs.add(scope)
            yield scope.name, tuple(notable)

    def _suspects(self, cell: Cell) -> Iterator[Node]:
        """A variable's values, but for those written with no notable word."""
        for option in cell.options:
            if isinstance(option, Imported):
                yield option
            elif not isinstance(option, Const | Defined):
                statement = self._module.graph.bound_at.get(option)
                if statement is None or self._is_marked(statement):
                    yield option
                else:
                    yield from (v for leaf in leaves(option) for _, v in leaf.stores)
        yield from (value for _, value in cell.stores)

    def _is_marked(self, at: ast.AST) -> bool:
        assert isinstance(at, ast.stmt)
        index = bisect_left(self._lines, at.lineno)
        return index < len(self._lines) and self._lines[index] <= (at.end_lineno or 0)

    def _is_source(self, path: str) -> bool:
        return self.holds(path) or is_source(path, self._catalog)


def is_source(path: str, catalog: Catalog) -> bool:
    """Whether a value is a writer, or one that a catalogued call can start from."""
    if path == DYNAMIC or catalog.is_tracked(path):
        return True
    writer = catalog.untyped.get(last_name(path.removesuffix("<>")))
    is_bare = path.count(".") <= path.startswith(UNKNOWN)
    if writer is None or ":" in path or is_bare:
        return False
    return not (writer.proof and writer.proof.by == "sql_text")


def _under(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(path + step for path in paths for step in ".([<")
