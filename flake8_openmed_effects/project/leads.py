"""Which of a module's imports it must follow closely, given what other modules hold."""

from collections.abc import Iterable, Iterator, Mapping

from ..catalog import Catalog
from ..catalog.patterns import last_name
from ..facts.interest import is_public, is_source
from ..facts.linker import Linker
from ..facts.records import LAZY_HOOK, PRIED, REQUESTS, Facts, Import
from .definitions import Definitions
from .layout import Layout


def likely_leads(
    imports: Iterable[Import], layout: Layout, catalog: Catalog, is_whole: bool
) -> set[str]:
    """For a file that is read whole, every name that it imports from the project.

    For any other, a guess that saves a second reading: names from `models` and such.
    """
    homes = catalog.words["store_modules"]
    return bound_modules(imports, layout.children).union(
        f"{each.module}.{name}"
        for each in imports
        if each.module in layout.children
        for name in each.names
        if name != "*"
        and (is_whole or name in catalog.wrappers or last_name(each.module) in homes)
    )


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
            leads.update(f"{each.module}.{n}" for n in inside.intersection(each.names))
    return leads


class Leads:
    """A file cannot tell whether what it takes from another is notable. This can."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._layout = definitions.layout
        self._linker = Linker(definitions)
        self._claimed: dict[str, frozenset[str]] = {}
        # Modules that may pass on any name: by a star import, or by a lazy hook.
        self._relays: set[str] = set()
        self._loaders: set[str] = set()
        self._verdicts: dict[str, bool] = {}
        self._pried = frozenset[str]().union(
            *(facts.pried for facts in definitions.facts.values())
        )
        # Heirs and re-exports may prove notable too; asking now saves a round.
        own = {p: f.notable.union(f.subclasses) for p, f in definitions.facts.items()}
        anywhere = self._anywhere = frozenset[str]().union(*own.values())
        for path, facts in definitions.facts.items():
            if names := own[path] | anywhere.intersection(self._reexports(path, facts)):
                module = self._layout.files[path].module
                self._claimed[module] = names.union(self._claimed.get(module, ()))
                self._loaders.update(
                    f"{module}:{load.function.partition('.')[0]}"
                    for load in facts.loads
                    if load.forwards and load.function != LAZY_HOOK
                )
            if facts.stars or LAZY_HOOK in facts.notable:
                self._relays.add(self._layout.files[path].module)

    def missing(self, facts: Facts, followed: tuple[str, ...]) -> set[str]:
        """The leads that a file needs and was read without."""
        needed = bound_modules(facts.imports, self._layout.children)
        needed.update(PRIED + name for name in facts.private & self._pried)
        for each in facts.imports:
            for name in self._taken(each):
                path = f"{each.module}.{name}"
                if self._is_loader(path):
                    needed |= {path, path + REQUESTS}
                elif path not in followed and any(
                    map(self._is_notable, self._linker.declarations(path))
                ):
                    needed.add(path)
        for load in facts.loads:
            module, _, hook = load.callee.rpartition(".")
            if hook == LAZY_HOOK and self._loaders:
                attributes = (f"{module}.{name}" for _, name in load.targets)
                needed.update(
                    path + REQUESTS for path in attributes if self._is_loader(path)
                )
        return needed.difference(followed)

    def from_heirs(self) -> dict[str, set[str]]:
        """By module: leads for notable fields that its classes have only in heirs."""
        supplied: dict[str, set[str]] = {}
        for path, facts in self._definitions.facts.items():
            for name in facts.subclasses:
                heir = f"{self._layout.files[path].module}:{name}"
                fields = {c: self._fields(c) for c in self._linker.ancestors(heir)}
                for each, own in list(fields.items())[1:]:
                    home = each.rpartition(":" if ":" in each else ".")[0]
                    supplied.setdefault(home, set()).update(
                        PRIED + name
                        for other, theirs in fields.items()
                        if not other.startswith(f"{home}:")
                        for name in theirs - own
                    )
        return supplied

    def _fields(self, class_path: str) -> set[str]:
        return {
            last_name(member)
            for member in self._members(class_path)
            if (symbol := self._linker.definition(member))
            and symbol.kind in ("value", "property")
            and self._is_notable(member)
        }

    def _taken(self, each: Import) -> frozenset[str]:
        """The names of an import that may be notable."""
        if each.names != ("*",):
            return self._may_give(each.module).intersection(each.names)
        loaders = self._may_give(each.module).intersection(
            map(last_name, self._loaders)
        )
        return loaders.union(self._claimed.get(each.module, ()))

    def _may_give(self, module: str) -> frozenset[str]:
        is_relay = module in self._relays
        return self._anywhere if is_relay else self._claimed.get(module, frozenset())

    def _reexports(self, path: str, facts: Facts) -> Iterator[str]:
        for each in facts.imports if self._layout.files[path].is_package else ():
            yield from each.names

    def _is_loader(self, path: str) -> bool:
        """Whether this is a function that imports by key, or a class that has one."""
        module, _, name = path.rpartition(".")
        if self._definitions.is_module(module) and name not in self._may_give(module):
            return False
        resolved = self._linker.resolve(path)
        return any(each.removesuffix("()") in self._loaders for each in resolved)

    def _is_notable(self, path: str) -> bool:
        if path not in self._verdicts:
            self._verdicts[path] = False  # What a cycle gets.
            if symbol := self._linker.definition(path):
                held = self._linker.resolve_all(symbol.holds + symbol.gives)
                members = self._public_members(path) if symbol.kind == "class" else ()
                self._verdicts[path] = any(map(self._is_notable_value, held)) or any(
                    map(self._is_notable, members)
                )
        return self._verdicts[path]

    def _is_notable_value(self, path: str) -> bool:
        path, catalog = path.replace("<>", ""), self._definitions.catalog
        if self._definitions.is_module(path):
            return path in self._claimed or bool(self._layout.children[path])
        defined = path.removesuffix("()")
        if self._linker.definition(defined):
            return is_source(path, catalog) or self._is_notable(defined)
        return is_source(path, catalog) and (
            "(" not in path or bool(catalog.writer(path)) or catalog.is_receiver(path)
        )

    def _public_members(self, class_path: str) -> Iterator[str]:
        for member in self._members(class_path):
            if is_public(name := last_name(member)) or name in self._pried:
                yield member

    def _members(self, class_path: str) -> Iterator[str]:
        module, _, name = class_path.partition(":")
        for file in self._layout.modules.get(module, ())[:1] if name else ():
            for member in self._definitions.details(file).symbols:
                if member.rpartition(".")[0] == name:
                    yield f"{module}:{member}"
