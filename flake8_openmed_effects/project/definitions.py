"""The definitions of every module, as the linker asks for them."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import msgpack

from .. import catalog
from ..catalog.patterns import root_name
from ..facts.records import LAZY_HOOK, SHARED, Details, Facts, Import, Symbol, homes_of
from .layout import Layout, SourceFile

_DECODER = msgpack.Decoder(Details)


class Definitions:
    def __init__(self, layout: Layout, facts: Mapping[str, Facts]) -> None:
        self.layout = layout
        self.facts = facts
        self.catalog = catalog.load(layout.config.policy)
        self._details: dict[str, Details] = {}
        self._homes: dict[str, dict[str, str]] = {}
        self._offers: dict[str, list[tuple[str, set[str] | None]]] = {}

    def details(self, file: SourceFile) -> Details:
        if file.path not in self._details:
            encoded = self.facts.get(file.path, Facts()).details
            self._details[file.path] = _DECODER.decode(encoded)
        return self._details[file.path]

    def owns(self, path: str) -> bool:
        root = root_name(path)
        return root in self.layout.roots or root == SHARED

    def is_module(self, path: str) -> bool:
        return path in self.layout.children or path == SHARED

    def is_shadowed(self, module: str) -> bool:
        """Whether its package takes `name` from the module `name`, which hides that."""
        return module in self._shadowed

    @cached_property
    def _shadowed(self) -> set[str]:
        files = self.layout.files
        return {
            each.module
            for path, facts in self.facts.items()
            for each in (facts.imports if files[path].is_package else ())
            if self._takes(each, each.module.removeprefix(f"{files[path].module}."))
        }

    def _takes(self, each: Import, name: str) -> bool:
        is_star = each.names == ("*",)
        return bool(self.symbol(each.module, name)) if is_star else name in each.names

    def symbol(self, module: str, name: str) -> Symbol | None:
        file = self._file(module)
        if file is None:
            return self._shared.get(f"{module}.{name}")
        symbol = self.details(file).symbols.get(name)
        # The facts omit a plain import.
        if symbol is None and (home := self._imported(file.path).get(name)):
            return Symbol("value", (f"{home}.{name}",))
        return symbol

    @cached_property
    def _shared(self) -> dict[str, Symbol]:
        """Each with what any file puts there."""
        held: dict[str, set[str]] = {}
        for path, facts in self.facts.items():
            symbols = (
                self.details(self.layout.files[path]).symbols if facts.shares else {}
            )
            for name, symbol in symbols.items():
                if name.startswith(SHARED):
                    held.setdefault(name, set()).update(symbol.holds)
        return {name: Symbol("value", tuple(sorted(held[name]))) for name in held}

    def _imported(self, path: str) -> dict[str, str]:
        if path not in self._homes:
            self._homes[path] = homes_of(self.facts[path].imports)
        return self._homes[path]

    def stars(self, module: str, name: str) -> Iterable[str]:
        """Of the modules that this imports `*` from, those that may give the name."""
        offers = self._offered_to(module)
        return [home for home, names in offers if names is None or name in names]

    def _offered_to(self, module: str) -> list[tuple[str, set[str] | None]]:
        if module not in self._offers:
            file = self._file(module)
            stars = self.facts[file.path].stars if file else []
            self._offers[module] = [(home, None) for home in stars]  # For a cycle.
            self._offers[module] = [(home, self._names_in(home)) for home in stars]
        return self._offers[module]

    def _names_in(self, module: str) -> set[str] | None:
        """All that the linker can find in a module; None if that may be anything."""
        file = self._file(module)
        if file is None:
            return None
        names = self.layout.children[module].union(
            self.details(file).symbols, self._imported(file.path)
        )
        for _, passed_on in self._offered_to(module):
            if passed_on is None:
                return None
            names |= passed_on
        return None if LAZY_HOOK in names else names

    def _file(self, module: str) -> SourceFile | None:
        files = self.layout.modules.get(module)
        return files[0] if files and files[0].path in self.facts else None
