"""The definitions of every module, as the linker asks for them."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import msgpack

from .. import catalog
from ..catalog.patterns import root_name
from ..facts.records import Details, Facts, Symbol
from .layout import Layout, SourceFile

_DECODER = msgpack.Decoder(Details)


class Definitions:
    def __init__(self, layout: Layout, facts: Mapping[str, Facts]) -> None:
        self.layout = layout
        self.facts = facts
        self.catalog = catalog.load(layout.config.policy)
        self._details: dict[str, Details] = {}
        self._homes: dict[str, dict[str, str]] = {}

    def details(self, file: SourceFile) -> Details:
        if file.path not in self._details:
            encoded = self.facts.get(file.path, Facts()).details
            self._details[file.path] = _DECODER.decode(encoded)
        return self._details[file.path]

    def owns(self, path: str) -> bool:
        return root_name(path) in self.layout.roots

    def is_module(self, path: str) -> bool:
        return path in self.layout.children

    def is_shadowed(self, module: str) -> bool:
        """Whether its package says `from .name import name`, which hides the module."""
        return module in self._shadowed

    @cached_property
    def _shadowed(self) -> set[str]:
        files = self.layout.files
        return {
            each.module
            for path, facts in self.facts.items()
            for each in (facts.imports if files[path].is_package else ())
            if each.module.removeprefix(f"{files[path].module}.") in each.names
        }

    def symbol(self, module: str, name: str) -> Symbol | None:
        files = self.layout.modules.get(module)
        if not files:
            return None
        symbol = self.details(files[0]).symbols.get(name)
        # The facts omit a plain import.
        if symbol is None and (home := self._imported(files[0].path).get(name)):
            return Symbol("value", (f"{home}.{name}",))
        return symbol

    def _imported(self, path: str) -> dict[str, str]:
        if path not in self._homes:
            imports = self.facts[path].imports if path in self.facts else ()
            self._homes[path] = {n: each.module for each in imports for n in each.names}
        return self._homes[path]

    def stars(self, module: str) -> Iterable[str]:
        files = self.layout.modules.get(module)
        facts = self.facts.get(files[0].path) if files else None
        return facts.stars if facts else ()
