"""The shortcut: reading only the functions that can have to do with an effect.

A function is read if it holds a telling word or a notable name. A name is notable if
it holds a catalogued library, a writer, or something made from either.
"""

import ast
from bisect import bisect_left
from collections.abc import Collection, Iterator

from ..catalog.patterns import last_name, root_name
from .interest import Interest, is_public
from .module import Module
from .names import Binding
from .nodes import Attr, Imported, Node
from .records import DYNAMIC, PRIED, is_computed
from .scopes import Scope
from .shapes import Shape, module_with, variable
from .telling import telling_words

# Each round follows one more alias. Past this, reading everything is quicker.
_MAX_ROUNDS = 10

# A qualified name, and the paths that it holds or gives.
_Candidate = tuple[str, tuple[str, ...]]


class Notable:
    """`names` are the notable ones, each qualified."""

    def __init__(self, module: Module, interest: Interest, roots: Collection[str]):
        self._module = module
        self._roots = roots
        self.interest = interest
        self.names: set[str] = set()
        self.private: set[str] = set()
        self._marked_lines: list[int] = []
        self._scopes_seen = 0
        self._unmarked: list[Binding] = []
        self._typed: list[Binding] = []
        self._undecided: list[_Candidate] = []
        self._classes: list[Scope] = []
        telling = telling_words(module.catalog)
        self._unseen = {w: telling[w] for w in module.words.listed if w in telling}
        defined = {name.rpartition(".")[2] for name in module.graph.definitions}
        for name in sorted(defined & module.catalog.untyped.keys()):
            interest.add_name(name)  # It may be aliased under another.
            self.watch_word(name)
        for lead in interest.leads:
            if lead.startswith(PRIED):
                self.watch_word(lead.removeprefix(PRIED))
        imports = module.graph.unread_imports
        module.read(scope for path, scope in imports if interest.holds(path))

    def matters(self, node: Node) -> bool:
        if isinstance(node, Attr) and not self.interest.may_call(node.name):
            return False
        return self.interest.matters(self._module.typer.paths(node))

    def is_own_or_legacy(self, module: str) -> bool:
        is_legacy = self._module.catalog.legacy_module(module) is not None
        return is_legacy or root_name(module) in self._roots

    def follow(self, module: str) -> None:
        """Take a module of the project that is imported dynamically as a lead too."""
        if root_name(module) in self._roots and not self.interest.is_led(module):
            self.interest.add_lead(module)

    def add(self, symbol: str, shape: Shape | None = None) -> None:
        """A public member makes its class notable too, since instances lead to it."""
        if symbol in self.names:
            return
        owner, _, name = symbol.rpartition(".")
        self.names.add(symbol)
        self.interest.add_name(name)
        self.watch_word(name, None if owner else shape or variable)
        for scope in self._module.graph.definitions.get(symbol, ()):
            if scope.is_class:
                self._module.read_instance_makers_of(scope)
        if not owner:
            return
        is_pried = PRIED + name in self.interest.leads
        if is_public(name) or is_pried or not self._module.graph.defers:
            self.add(owner)
        else:
            self.private.add(name)

    def watch_word(self, word: str, shape: Shape | None = None) -> None:
        self._unseen[word] = shape if self._unseen.get(word, shape) is shape else None

    def read_functions(self) -> None:
        module = self._module
        rounds = 0
        while self._unseen or self._scopes_seen < len(module.graph.lowered):
            if rounds == _MAX_ROUNDS or module.graph.stars:
                module.read_all()
            unseen, self._unseen = self._unseen, {}
            if not module.is_all_read:
                lines_with = module.words.lines_with
                lines = [n for w, s in unseen.items() for n in lines_with(w, s)]
                self._marked_lines = sorted(self._marked_lines + lines)
                module.read(module.functions_at(lines))
            self._grow()
            rounds += 1

    def _grow(self) -> None:
        candidates, self._undecided = [*self._undecided, *self._new_candidates()], []
        for symbol, paths in candidates:
            if symbol in self.names:
                continue
            if any(map(self.interest.holds, paths)):
                self._consider(symbol, paths)
            # What it takes from this file's other names may yet prove notable.
            if own := tuple(path for path in paths if ":" in path):
                self._undecided.append((symbol, own))

    def _new_candidates(self) -> Iterator[_Candidate]:
        module, graph = self._module, self._module.graph
        scopes = graph.lowered[self._scopes_seen :]
        self._scopes_seen += len(scopes)
        self._classes += (scope for scope in scopes if scope.bases)
        if graph.is_table_changed:  # What was taken from it may now be notable.
            graph.is_table_changed = False
            module.typer.forget()
            scopes = graph.lowered.copy()
            graph.bindings += self._typed
            self._typed = []
        for scope in scopes:
            if scope.decorators and (made := module.symbols.made_by_decorators(scope)):
                yield scope.name, made
            if scope.is_function and (scope.returns or scope.annotation):
                yield scope.name, module.symbols.returned(scope)
        yield from self._heirs()
        bindings, self._unmarked = self._unmarked + graph.bindings, []
        graph.bindings = []
        holds = self.interest.holds
        for binding in bindings:
            if type(binding.value) is Imported and not holds(binding.value.path):
                continue
            if module.is_all_read or self._is_marked(binding.statement):
                self._typed.append(binding)
                name = binding.cell.scope.qualify(binding.cell.name)
                yield name, module.typer.paths(binding.value)
            else:
                self._unmarked.append(binding)

    def _heirs(self) -> Iterator[_Candidate]:
        """Through `self`, methods may use what they inherit, private fields too."""
        module = self._module
        for scope in list(self._classes):
            path = module.typer.path_of(scope)
            bases = module.linker.ancestors(path)[1:]
            foreign = [b for b in bases if root_name(b) in self._roots and ":" not in b]
            notable = tuple(filter(self.interest.holds, bases))
            if notable or not any(":" in base for base in bases):
                self._classes.remove(scope)
            if foreign or notable:
                self.interest.add_heir(path, foreign)
                module.read(scope.children)
            if notable:
                yield scope.name, notable

    def _consider(self, symbol: str, written: tuple[str, ...]) -> None:
        module, interest = self._module, self.interest
        paths = list(filter(interest.holds, module.linker.resolve_all(written)))
        own = [p.partition(":")[2] for p in paths if module.symbols.owns(p)]
        if len(paths) == len(own) and not any(map(self._leads_on, own)):
            return
        are_items = DYNAMIC not in paths and all(map(is_computed, paths))
        if are_items and module.symbols.promises_data(symbol):
            return
        shape = None
        if len(written) == 1 and not interest.is_led(written[0]):
            members = module.catalog.members_that_matter(written[0])
            shape = module_with(members) if members else None
        self.add(symbol, shape)

    def _leads_on(self, own: str) -> bool:
        name = own.removesuffix("<>")
        is_writer = last_name(name) in self._module.catalog.untyped
        return is_writer or name.removesuffix("()") in self.names

    def _is_marked(self, statement: ast.stmt | None) -> bool:
        if statement is None:
            return True
        lines = self._marked_lines
        index = bisect_left(lines, statement.lineno)
        return index < len(lines) and lines[index] <= (statement.end_lineno or 0)
