"""What the surfaces can load, and by which shortest chain."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..catalog.patterns import last_name, root_name
from ..facts.paths import split
from ..facts.records import (
    ANY_NAME,
    LAZY_HOOK,
    MODULE_OWNER,
    Facts,
    Import,
    Load,
    table_key,
)
from .layout import SourceFile
from .project import Project


class Hop(NamedTuple):
    """One step of a chain: a place, and what happens there."""

    path: str
    line: int
    column: int
    module: str
    function: str
    action: str

    def doing(self, action: str) -> "Hop":
        return self._replace(action=action)


# Where a route starts in a reached module, then any lazy tables that it runs through.
Route = tuple[Hop, ...]


class Breach(NamedTuple):
    target: str
    route: Route


def surfaces_of(project: Project) -> list[str]:
    config, layout = project.config, project.layout
    scripts = [
        s.partition(":")[0] for s in config.scripts if root_name(s) in layout.roots
    ]
    if config.surfaces:
        return list(dict.fromkeys([*config.surfaces, *scripts]))
    modules = [file.module for file in layout.checked()]
    everything = [name for name in modules if not project.catalog.legacy_module(name)]
    return list(dict.fromkeys([*scripts, *everything]))


class Reach:
    def __init__(
        self,
        project: Project,
        surfaces: Iterable[str] | None = None,
        with_submodules: bool = True,
    ) -> None:
        self._project = project
        self._layout = project.layout
        # For each reached module, the last route of its chain; a surface has none.
        self.modules: dict[str, Route] = {}
        self.legacy: list[Breach] = []
        self.unchecked: list[Breach] = []
        self._queue: deque[str] = deque()
        self._asked: set[tuple[str, str | None, Hop]] = set()
        # Hooks of what holds no module: reading an attribute there loads nothing.
        self._idle_callees: set[str] = set()
        self._hiding: dict[str, bool] = {}
        self._unlisted: dict[str, bool] = {}
        self._lazy = {
            self._layout.files[path].module
            for path, facts in project.facts.items()
            if LAZY_HOOK in facts.notable
        }
        self._start(
            list(surfaces_of(project) if surfaces is None else surfaces),
            with_submodules,
        )
        while self._queue:
            for file in self._layout.modules.get(self._queue.popleft(), ()):
                if file.path in project.facts:
                    self._follow(file, project.facts[file.path])

    def chain(self, module: str) -> list[Hop]:
        """The hops from a surface to a reached module."""
        hops: list[Hop] = []
        while route := self.modules.get(module):
            hops[:0] = route
            module = route[0].module
        return hops

    def _start(self, surfaces: list[str], with_submodules: bool) -> None:
        layout, catalog = self._layout, self._project.catalog
        for name in surfaces:
            files = layout.modules.get(name, [])
            if files and (legacy := catalog.legacy_module(name)):
                hop = Hop(files[0].path, 1, 1, name, MODULE_OWNER, "is a surface")
                self.legacy.append(Breach(legacy, (hop,)))
            pending = [name]
            for module in pending:
                is_excluded = all(
                    f.standing == "excluded" for f in layout.modules.get(module, ())
                )
                if module in self.modules or catalog.legacy_module(module):
                    continue
                if module in layout.children and not (
                    is_excluded and module in layout.modules
                ):
                    self.modules[module] = ()
                    self._queue.append(module)
                inside = layout.children.get(module, ()) if with_submodules else ()
                pending += (f"{module}.{child}" for child in sorted(inside))
        for module in list(self._queue):
            parent = module.rpartition(".")[0]
            if parent and parent not in self.modules and module in layout.modules:
                path = layout.modules[module][0].path
                self._enter(parent, (Hop(path, 1, 1, module, MODULE_OWNER, "lies in"),))

    def _follow(self, file: SourceFile, facts: Facts) -> None:
        for each in facts.imports:
            if self._is_old_ground(each):
                continue
            action = "imports, for type checking only," if each.type_only else "imports"
            route = (
                Hop(
                    file.path, each.line, each.column, file.module, MODULE_OWNER, action
                ),
            )
            for module in self._meanings(each.module, file):
                self._enter(module, route)
                for name in self._names(module, each.names):
                    self._attribute(module, name, route)
        for load in facts.loads:
            if load.callee not in self._idle_callees:
                self._fire(file, load, (), None)

    def _is_old_ground(self, each: Import) -> bool:
        """Most imports take plain names from a module that is reached already."""
        module = each.module
        if module not in self.modules or each.names == ("*",):
            return False
        inside = self._layout.children[module]
        return inside.isdisjoint(each.names) and not self._loads_unlisted(module)

    def _holds_more(self, path: str) -> bool:
        """Whether an attribute of this may be, or may load, a module."""
        return ":" not in path and bool(
            self._layout.children.get(path) or self._loads_unlisted(path)
        )

    def _loads_unlisted(self, module: str) -> bool:
        """Whether a name that is none of its known submodules may load something."""
        return module in self._lazy or self._may_hide(module)

    def _may_hide(self, package: str) -> bool:
        """Whether a name inside a package may be a module that the layout lacks."""
        if package not in self._hiding:
            legacy = self._project.catalog.legacy_modules
            is_partial = any(
                f.standing == "linked" for f in self._layout.modules.get(package, ())
            )
            self._hiding[package] = is_partial or any(
                m.startswith(f"{package}.") for m in legacy
            )
        return self._hiding[package]

    def _meanings(self, name: str, importer: SourceFile) -> Iterator[str]:
        """A script also imports what lies beside it, in a folder that is no package."""
        yield name
        layout, folder = self._layout, importer.module
        if name.partition(".")[0] not in layout.roots:
            while folder := folder.rpartition(".")[0]:
                if (
                    folder not in layout.modules
                    and f"{folder}.{name}" in layout.children
                ):
                    yield f"{folder}.{name}"

    def _names(self, module: str, names: tuple[str, ...]) -> Iterable[str]:
        """Those of the names imported that may load something."""
        if names == ("*",):
            files = self._layout.modules.get(module, ())
            names = tuple(n for f in files for n in self._project.details(f).exported)
        if self._loads_unlisted(module):
            return names
        return filter(self._layout.children.get(module, set()).__contains__, names)

    def _enter(self, module: str, route: Route) -> None:
        """Load a module, and before it the packages that it lies in."""
        layout, target = self._layout, module
        while module and module not in self.modules:
            if legacy := self._project.catalog.legacy_module(module):
                self.legacy.append(Breach(legacy, _leading_to(route, legacy)))
                module = legacy
            elif self._is_unchecked(module):
                self.unchecked.append(Breach(module, _leading_to(route, module)))
                return
            elif module in layout.children:
                # A name that is no module may be a literal, and is not shown.
                is_inner = module != target and target in layout.children
                shown = f"{target}, which lies in {module}" if is_inner else module
                self.modules[module] = _leading_to(route, shown)
                self._queue.append(module)
            module = module.rpartition(".")[0]

    def _is_unchecked(self, module: str) -> bool:
        layout = self._layout
        if module in layout.children:
            return any(f.standing == "excluded" for f in layout.modules.get(module, ()))
        if module not in self._unlisted:
            parent = module.rpartition(".")[0]
            is_in_checked = any(
                f.standing == "checked" for f in layout.modules.get(parent, ())
            )
            self._unlisted[module] = not is_in_checked and layout.exists_unlisted(
                module
            )
        return self._unlisted[module]

    def _attribute(self, module: str, name: str | None, route: Route) -> None:
        """Read `module.name`, where None is a name that is not known."""
        inner = f"{module}.{name}"
        catalog = self._project.catalog
        if name and (inner in self._layout.children or self._may_hide(module)):
            if not catalog.legacy_module(module) and (
                inner in self._layout.children
                or catalog.legacy_module(inner)
                or self._is_unchecked(inner)
            ):
                self._enter(inner, route)
        if module in self._lazy:
            # The hook may be one that it has imported.
            for hook in self._project.linker.resolve(f"{module}.{LAZY_HOOK}"):
                self._ask(hook, name, route)

    def _ask(self, loader: str, key: str | None, route: Route) -> None:
        """Call a function that imports what its key selects."""
        if (loader, key, route[0]) in self._asked:
            return
        self._asked.add((loader, key, route[0]))
        module, _, function = loader.partition(":")
        for file in self._layout.modules.get(module, ()):
            for load in self._project.facts.get(file.path, Facts()).loads:
                if load.function == function and load.forwards:
                    self._fire(file, load, route, key)

    def _fire(
        self, file: SourceFile, load: Load, before: Route, key: str | None
    ) -> None:
        """With no route before it, a load runs only as far as it needs no key."""
        names: list[str | None]
        if not before:
            names = [name for k, name in load.targets if k is None or not load.forwards]
            names += [None] * bool(load.template and not load.forwards)
        elif key is None:
            names = [name for _, name in load.targets] + [None] * bool(load.template)
        else:
            normal = table_key(key)
            names = [name for k, name in load.targets if k is not None and k == normal]
            if load.template and not names:
                keys = dict.fromkeys(filter(None, (key, normal)))
                names = [load.template.replace(ANY_NAME, k) for k in keys]
        action = "loads" if not load.callee else "asks for"
        hop = Hop(file.path, load.line, load.column, file.module, load.function, action)
        route = (*before, hop)
        for name in dict.fromkeys(names):
            if load.callee:
                self._pass_key(load.callee, name, route)
            elif name:
                self._enter(name, route)

    def _pass_key(self, callee: str, name: str | None, route: Route) -> None:
        project = self._project
        owner, step = split(callee)
        if step == f".{LAZY_HOOK}":
            modules = [m for m in project.linker.resolve(owner) if self._holds_more(m)]
            if not modules:
                self._idle_callees.add(callee)
            for module in modules:
                self._attribute(module, name, route)
            return
        for path in project.linker.resolve(callee):
            if ":" in path:
                self._ask(path, name, route)
            if last_name(path) in project.catalog.words["adapter_requests"]:
                self._request_adapter(path, name, route)

    def _request_adapter(self, callee: str, name: str | None, route: Route) -> None:
        """OpenMed's registry is known to list its legacy modules, even when unseen."""
        for legacy in sorted(self._project.catalog.words["legacy_modules"]):
            is_unseen = ":" not in callee and root_name(callee) == root_name(legacy)
            if table_key(name) == last_name(legacy) if name else is_unseen:
                self.legacy.append(Breach(legacy, _leading_to(route, legacy)))


def _leading_to(route: Route, target: str) -> Route:
    """The route with each hop saying where it leads."""
    *through, last = route
    hops = [hop.doing("asks a lazy table for a module") for hop in through]
    return (*hops, last.doing(f"{last.action} {target}"))
