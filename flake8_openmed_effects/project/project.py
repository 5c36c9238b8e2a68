"""A project as the rules see it: its files, their facts, and its manifest."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self, TypeVar

from .. import catalog
from ..catalog.patterns import root_name
from ..facts.effects import effects_of, looks_like_writer
from ..facts.linker import Linker
from ..facts.records import Details, Facts
from ..facts.scopes import definition_lines
from ..facts.source import UnreadableSource, deep_stack, parse
from .aliases import ending, writer_endings
from .config import load_config
from .definitions import Definitions
from .files import InvalidFile
from .layout import Layout, SourceFile
from .manifest import Manifest, Owner, Row, read_manifest
from .overrides import Overrides
from .store import Options, Store

T = TypeVar("T")


class Site(NamedTuple):
    path: str
    line: int
    column: int
    kind: str


class Inventory(NamedTuple):
    """`look_alikes` are places named like a write and proven to be none."""

    candidates: dict[Owner, list[Site]]
    look_alikes: dict[Owner, list[Site]]


def count_effects(sites: Iterable[Site]) -> dict[str, int]:
    return dict(sorted(Counter(site.kind for site in sites).items()))


class Project:
    """Use it in a `with`, which ends any workers that it has started."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.layout = store.reader.layout
        self.config = self.layout.config
        self.catalog = catalog.load(self.config.policy)
        self._inventories: dict[str, Inventory] = {}
        self._lines: dict[str, dict[str, int]] = {}

    @classmethod
    def at(cls, root: Path, options: Options | None = None) -> Self:
        return cls(Store(Layout(load_config(root)), options or Options()))

    def edited(
        self, buffers: Mapping[str, str], layout: Layout | None = None
    ) -> "Project":
        """The project as it would be with these texts in place of its files."""
        return Project(self.store.edited(layout or self.layout, buffers))

    def promptly(self, work: Callable[["Project"], T]) -> T:
        """`work(self)`, begun while the last syntax checks are still running."""
        if self.config.problem:  # Then no file is read.
            return work(self)
        likely = Project(self.store)
        likely.facts = self.store.likely_facts
        result = work(likely)
        return result if self.facts == likely.facts else work(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, *raised: type[BaseException] | BaseException | TracebackType | None
    ) -> None:
        self.store.close()

    @cached_property
    def facts(self) -> dict[str, Facts]:
        """By path, for every file that is not excluded."""
        return self.store.facts

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self.layout, self.facts)

    @cached_property
    def linker(self) -> Linker:
        return Linker(self.definitions)

    @cached_property
    def overrides(self) -> Overrides:
        return Overrides(self.definitions, self.linker, self.store.reader.text)

    @cached_property
    def manifest(self) -> Manifest | InvalidFile:
        try:
            return read_manifest(self.manifest_path, self.catalog.kinds)
        except InvalidFile as problem:
            return problem

    @property
    def rows(self) -> dict[Owner, Row]:
        """The manifest's rows; none if it is missing or invalid."""
        return self.manifest.rows if isinstance(self.manifest, Manifest) else {}

    @property
    def manifest_path(self) -> Path:
        return self.config.root / self.config.manifest

    @cached_property
    def banned_names(self) -> frozenset[str]:
        """OpenMed's names are innocent in a project that has nothing to do with it."""
        vendors = {root_name(name) for name in self.catalog.words["legacy_modules"]}
        uses_openmed = not vendors.isdisjoint(self.layout.roots) or any(
            root_name(name) in vendors
            for facts in self.facts.values()
            for name in (
                *(each.module for each in facts.imports),
                *(
                    target
                    for load in facts.loads
                    for _, target in load.targets
                    if not load.callee
                ),
            )
        )
        own = frozenset(self.config.policy.legacy_names)
        return self.catalog.legacy_names if uses_openmed else own

    def is_current(self) -> bool:
        """Whether the manifest and every file are as they were when first read."""
        if "facts" not in vars(self):
            return False
        before = vars(self).pop("manifest", None)
        return self.manifest == before and self.store.is_current()

    def details(self, file: SourceFile) -> Details:
        return self.definitions.details(file)

    def lines(self, file: SourceFile) -> dict[str, int]:
        """Where each definition stands. Few runs ask, so the file is parsed anew."""
        if file.path not in self._lines:
            self._lines[file.path] = {}
            with deep_stack(), suppress(UnreadableSource):  # Its facts report it.
                tree = parse(self.store.reader.text(file.path))
                self._lines[file.path] = definition_lines(tree)
        return self._lines[file.path]

    def is_unread(self, module: str) -> bool:
        """Whether a file of this module could not be parsed."""
        files = self.layout.modules.get(module, ())
        return any(f.path in self.facts and self.facts[f.path].failure for f in files)

    def inventory(self, modules: Iterable[str] | None = None) -> Inventory:
        """The effects of the checked files, of all modules or of those given."""
        # In a whole project, it pays to rule most uses out before resolving them.
        endings = self._writer_endings if modules is None else None
        whole = Inventory({}, {})
        for module in self.layout.modules if modules is None else modules:
            part = self._inventory_of(module, endings)
            whole.candidates.update(part.candidates)
            whole.look_alikes.update(part.look_alikes)
        return whole

    def sites(self, module: str, function: str) -> list[Site]:
        return self._inventory_of(module).candidates.get((module, function), [])

    def _inventory_of(self, module: str, endings: set[str] | None = None) -> Inventory:
        if module not in self._inventories:
            found = self._inventories[module] = Inventory({}, {})
            for file in self.layout.modules.get(module, ()):
                if file.standing == "checked" and self.facts[file.path].has_uses:
                    self._take_stock(file, found, endings)
        return self._inventories[module]

    @cached_property
    def _writer_endings(self) -> set[str]:
        files = (self.layout.files[path] for path in self.facts)
        symbols = (row for file in files for row in self.details(file).symbols.items())
        return writer_endings(self.catalog, symbols)

    def _take_stock(
        self, file: SourceFile, inventory: Inventory, endings: set[str] | None
    ) -> None:
        for use in self.details(file).uses:
            if endings and use.name not in self.catalog.named:
                if endings.isdisjoint(map(ending, use.paths)):
                    continue
            owner = file.module, use.function
            if use.assumes or use.receiver:
                use = self.overrides.applied_to(file.module, use)
            kinds = effects_of(use, self.catalog, self.linker)
            sites = [Site(file.path, use.line, use.column, kind) for kind in kinds]
            if sites:
                inventory.candidates.setdefault(owner, []).extend(sites)
            elif looks_like_writer(use, self.catalog):
                harmless = Site(file.path, use.line, use.column, "")
                inventory.look_alikes.setdefault(owner, []).append(harmless)
