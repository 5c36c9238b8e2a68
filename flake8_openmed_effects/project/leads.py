"""Which of a module's imports it must follow closely, given what other modules hold."""

from collections.abc import Iterable, Iterator, Mapping

from ..facts.linker import Linker
from ..facts.notable import is_source
from ..facts.records import LAZY_HOOK, REQUESTS, Facts, Import
from .definitions import Definitions


def bound_modules(
    imports: Iterable[Import], submodules: Mapping[str, set[str]]
) -> set[str]:
    """The project's modules that are bound whole: any name in them may be used."""
    leads = set()
    for each in imports:
        inside = submodules.get(each.module)
        if inside is None:
            continue
        if not each.names or each.names == ("*",):
            leads.add(each.bound or each.module)
        elif not inside.isdisjoint(each.names):
            leads.update(
                f"{each.module}.{name}" for name in inside.intersection(each.names)
            )
    return leads


class Leads:
    """A file cannot tell whether what it takes from another is notable. This can."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._layout = definitions.layout
        self._linker = Linker(definitions)
        self._claimed: dict[str, frozenset[str]] = {}
        self._loaders: set[str] = set()
        self._verdicts: dict[str, bool] = {}
        for path, facts in definitions.facts.items():
            if facts.notable:
                module = self._layout.files[path].module
                self._loaders.update(
                    f"{module}:{load.function.partition('.')[0]}"
                    for load in facts.loads
                    if load.forwards and load.function != LAZY_HOOK
                )
                self._claimed[module] = facts.notable.union(
                    self._claimed.get(module, ())
                )

    def missing(self, facts: Facts, followed: tuple[str, ...]) -> set[str]:
        """The leads that a file needs and was read without."""
        children = self._layout.children
        needed = bound_modules(facts.imports, children)
        needed.update(
            name
            for load in facts.loads
            if not load.callee and not load.forwards
            for _, name in load.targets
            if name in children
        )
        needed.update([name + REQUESTS for name in needed if self._holds_loader(name)])
        for each in facts.imports:
            if claimed := self._claimed.get(each.module):
                for name in claimed.intersection(each.names):
                    path = f"{each.module}.{name}"
                    if self._leads_to_loader(path):
                        needed |= {path, path + REQUESTS}
                    elif path not in followed and self._is_notable(
                        f"{each.module}:{name}"
                    ):
                        needed.add(path)
        return needed.difference(followed)

    def _is_notable(self, path: str) -> bool:
        if path not in self._verdicts:
            self._verdicts[path] = False  # What a cycle gets.
            self._verdicts[path] = any(
                map(self._is_notable_value, self._contents(path))
            )
        return self._verdicts[path]

    def _is_notable_value(self, path: str) -> bool:
        path = path.replace("<>", "")
        if self._definitions.is_module(path):
            return True
        defined = path.removesuffix("()")
        if self._linker.definition(defined):
            return self._is_notable(defined)
        catalog = self._definitions.catalog
        return is_source(path, catalog) and (
            "(" not in path or bool(catalog.writer(path)) or catalog.is_receiver(path)
        )

    def _contents(self, path: str) -> Iterator[str]:
        """What a definition holds or gives; for a class, its public members too."""
        module, _, name = path.partition(":")
        symbol = self._linker.definition(path)
        if symbol is None:
            return
        yield from self._linker.resolve_all(symbol.holds + symbol.gives)
        if symbol.kind == "class":
            symbols = self._definitions.details(self._layout.modules[module][0]).symbols
            for member in symbols:
                owner, _, own = member.rpartition(".")
                if owner == name and (not own.startswith("_") or own.endswith("__")):
                    yield f"{module}:{member}"

    def _leads_to_loader(self, path: str) -> bool:
        """Whether this is a function that imports by key, or a class that has one."""
        return any(
            resolved.removesuffix("()") in self._loaders
            for resolved in self._linker.resolve(path)
        )

    def _holds_loader(self, package: str) -> bool:
        if package not in self._verdicts:
            self._verdicts[package] = any(
                self._leads_to_loader(f"{module}.{name}")
                for module, names in self._claimed.items()
                if f"{module}.".startswith(f"{package}.")
                for name in names
            )
        return self._verdicts[package]
