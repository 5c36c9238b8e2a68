"""One module under analysis. Its functions are read only as questions need them."""

import ast
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import cast

from ..catalog import Catalog
from .annotations import Annotations
from .folding import Folder
from .linker import Linker
from .names import ModuleGraph
from .nodes import Attr, Cell, Choice, Const, Defined, Imported, Node, bare
from .records import is_class_name
from .scopes import Scope
from .shapes import Shape, declaration, whole_value
from .source import Function, Source
from .statements import lower_function, lower_module, note_imports
from .symbols import OwnSymbols
from .telling import vocabulary
from .typer import Typer
from .words import Words

# Gives the value at a dotted path in another file of the project, if there is one.
Foreign = Callable[[str], Node | None]


class Module:
    """With `is_whole`, everything is read at once and in order."""

    def __init__(
        self,
        source: Source,
        name: str,
        is_package: bool,
        catalog: Catalog,
        foreign: Foreign = lambda path: None,
        is_whole: bool = False,
    ) -> None:
        self.name = name
        self.source = source
        self.catalog = catalog
        self.foreign = foreign
        self.words = Words(source.text, vocabulary(catalog))
        self.graph = ModuleGraph(
            source, name, is_package, catalog.legacy_names, not is_whole
        )
        self.graph.rebound.update(self.words.rebound())
        self.symbols = OwnSymbols(self)
        self.linker = Linker(self.symbols)
        self.typer = Typer(self)
        self.annotations = Annotations(self)
        self.folder = Folder(self)
        self._searched: set[tuple[str, Shape | None]] = set()
        self.is_all_read = False
        lower_module(self.graph)
        self._functions = self.graph.waiting
        self._starts = list(map(_first_line, self._functions))
        if is_whole:
            self.read_all()
        else:
            importers = dict(self._unread_at(self.words.lines_with("import")))
            source.complete_imports(map(_definition, importers))
            for scope in importers:
                note_imports(self.graph, scope)
            self.read_mentions_of("global", declaration)

    def linked(self, node: Node) -> tuple[str, ...]:
        return self.linker.resolve_all(self.typer.paths(node))

    def sole(self, node: Node) -> Node:
        """The one thing that a name is bound to, or else the name's cell."""
        node = bare(node)
        if isinstance(node, Cell) and len(node.options) == 1:
            only = node.options[0]
            if isinstance(only, Imported | Defined):
                return only
        return node

    def is_class(self, node: Node) -> bool:
        """As far as its name can tell."""
        node = self.sole(node)
        if isinstance(node, Imported):
            return is_class_name(node.path)
        return isinstance(node, Defined) and node.scope.is_class

    def constant(self, names: list[str]) -> Node | None:
        """The value of `a.b.c` in this module, for another module to fold."""
        if names[0] not in self.graph.top.cells:
            stars = (self.foreign(".".join([s, *names])) for s in self.graph.stars)
            values = list(filter(None, stars))
            return Choice(values) if values else None
        node: Node = self.graph.top.cells[names[0]]
        for name in names[1:]:
            node = Attr(node, name, ast.Name(name))
        return self.folder.frozen(node)

    def functions_at(self, lines: Iterable[int]) -> list[Scope]:
        """The outermost functions whose code, docstrings aside, is on these lines."""
        found = list(self._unread_at(lines))
        self._complete(scope for scope, _ in found)
        return [scope for scope, line in found if self._is_code(scope, line)]

    def read(self, scopes: Iterable[Scope]) -> None:
        unread = [s for s in scopes if s.is_function and not s.is_lowered]
        self._complete(unread)
        for scope in unread:
            if not scope.is_lowered:
                lower_function(self.graph, scope)

    def read_all(self) -> None:
        if not self.is_all_read:
            self.read(self._functions)
            self.is_all_read = True

    def read_mentions_of(self, name: str, shape: Shape | None = None) -> None:
        if self.is_all_read:
            return
        if (name, shape) not in self._searched and (name, None) not in self._searched:
            self._searched.add((name, shape))
            self.read(self.functions_at(self.words.lines_with(name, shape)))

    def read_instance_makers_of(self, owner: Scope) -> None:
        """A method may give an instance without naming its class."""
        if not self.is_all_read:
            self.read(s for s in owner.children if s in self._instance_makers)

    @cached_property
    def _instance_makers(self) -> set[Scope]:
        words = "self", "cls", "Self", "__class__"
        lines = (n for word in words for n in self.words.lines_with(word, whole_value))
        return {scope for scope, _ in self._unread_at(lines)}

    def read_writers_of(self, variable: Cell) -> None:
        """Read whatever could change what a module's variable holds."""
        fixed = Const | Imported | Defined
        if not all(isinstance(option, fixed) for option in variable.options):
            self.read_mentions_of(variable.name)

    def share_read(self) -> float:
        read = sum(scope.is_lowered for scope in self._functions)
        return read / max(len(self._functions), 1)

    def discard(self) -> None:
        """Break the cycles: the garbage collector is slow to walk a syntax tree."""
        for scope in self.graph.lowered:
            for cell in scope.cells.values():
                cell.options.clear()
            vars(scope).clear()
        for part in self.graph, self.folder, self.symbols, self:
            vars(part).clear()

    def _unread_at(self, lines: Iterable[int]) -> Iterator[tuple[Scope, int]]:
        for line in lines:
            index = bisect_right(self._starts, line) - 1
            if index >= 0 and not (scope := self._functions[index]).is_lowered:
                if line <= (_definition(scope).end_lineno or 0):
                    yield scope, line

    def _complete(self, scopes: Iterable[Scope]) -> None:
        if functions := set(map(_definition, scopes)):
            self.source.complete(sorted(functions, key=attrgetter("lineno")))

    def _is_code(self, function: Scope, line: int) -> bool:
        at = _definition(function)
        match at.body:
            case [ast.Expr(value=ast.Constant()) as docstring, following, *_]:
                if at.lineno < docstring.lineno <= line < following.lineno:
                    is_alone = self.source.starts_line(docstring)
                    return not is_alone or line > (docstring.end_lineno or 0)
        return line <= (at.end_lineno or 0)


def _definition(scope: Scope) -> Function:
    return cast(Function, scope.at)


def _first_line(scope: Scope) -> int:
    at = _definition(scope)
    return at.decorator_list[0].lineno if at.decorator_list else at.lineno
