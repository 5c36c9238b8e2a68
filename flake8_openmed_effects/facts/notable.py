"""The shortcut: which names, and so which functions, can have to do with an effect.

A function is read only if it holds a telling word or a notable name. A name is
notable if it holds a catalogued library, a writer, or something made from either.
"""

import re
from collections.abc import Iterable, Iterator

from ..catalog.patterns import last_name
from .module import Module
from .nodes import Choice, Node
from .records import DYNAMIC
from .scopes import Scope

_NAMES = re.compile(r"\w+")
# Each round follows one more alias. Past this, reading everything is quicker.
_MAX_ROUNDS = 10


class Notable:
    """`leads` are the imported paths that the rest of the project knows to be so."""

    def __init__(self, module: Module, leads: Iterable[str]) -> None:
        self._module = module
        self._catalog = module.catalog
        self.leads = tuple(leads)
        self.names: set[str] = set()
        self.symbols: set[str] = set()
        self._heirs: set[Scope] = set()
        self._unseen = {w.encode() for w in self._catalog.telling_words}

    def holds(self, path: str) -> bool:
        if path.startswith(self.leads) or path == DYNAMIC:
            return True
        if ":" in path:
            names = _NAMES.findall(path.partition(":")[2])
            return not self.names.isdisjoint(names)
        return self._catalog.is_tracked(path)

    def add(self, symbol: str) -> None:
        """A member makes its class notable too, since instances lead to it."""
        while symbol and symbol not in self.symbols:
            self.symbols.add(symbol)
            symbol, _, name = symbol.rpartition(".")
            if name not in self.names:
                self.names.add(name)
                self.watch_word(name)

    def watch_word(self, word: str) -> None:
        self._unseen.add(word.encode())

    def read_functions(self) -> None:
        module = self._module
        if module.graph.stars:
            module.read(module.unread())
        for _ in range(_MAX_ROUNDS):
            self._grow()
            if not self._unseen:
                return
            wanted, self._unseen = self._unseen, set()
            module.read_with(wanted)
            module.typer.forget()
        module.read(module.unread())
        while self._unseen:
            self._unseen = set()
            self._grow()

    def _grow(self) -> None:
        module = self._module
        for scope in list(module.graph.lowered):
            for name, paths in self._bindings(scope):
                if any(self.holds(path) or self._is_writer(path) for path in paths):
                    self.add(name)

    def _bindings(self, scope: Scope) -> Iterator[tuple[str, Iterable[str]]]:
        typer = self._module.typer
        if scope.is_function:
            if scope.name not in self.symbols and (scope.returns or scope.annotation):
                yield scope.name, self._module.symbols.returned(scope)
            return
        if scope.bases and scope not in self._heirs:
            bases = self._module.symbols.bases(scope)
            if any(map(self.holds, bases)):
                # Its methods may use what it inherits through `self`.
                self._heirs.add(scope)
                self._module.read(scope.children)
                self._unseen.add(b"")  # Asks for one more round.
                yield scope.name, bases
        for name, cell in list(scope.cells.items()):
            if scope.qualify(name) not in self.symbols:
                values: list[Node] = [cell, *(value for _, value in cell.stores)]
                yield scope.qualify(name), typer.paths(Choice(values))

    def _is_writer(self, path: str) -> bool:
        name = last_name(path.removesuffix("<>"))
        return name in self._catalog.untyped and path.count(".") > 1 and ":" not in path
