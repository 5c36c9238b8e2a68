"""Who calls whom, across files. A module is loaded when a question reaches it."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ..catalog.patterns import last_name, root_name
from ..facts.flow_records import CONSTANT, Flows, Function, Step
from ..facts.linker import Linker
from ..facts.records import DYNAMIC, LAMBDA, MODULE_OWNER, UNKNOWN, Symbol
from ..facts.source import UnreadableSource
from .layout import SourceFile
from .project import Project
from .reach import Hop, Reach

# The catalog's roles for calls that register a handler.
REGISTRAR_ROLES = ("tool", "tool_wrapper", "route_wrapper", "command_wrapper")
DECORATOR_ROLES = ("tool", "route", "command")


class Unit:
    """One file's flows, indexed."""

    def __init__(self, file: SourceFile, flows: Flows) -> None:
        self.file = file
        self.flows = flows
        self.steps = flows.steps

    @cached_property
    def successors(self) -> dict[int, list[tuple[int, int]]]:
        """For each step: the steps that take it, and as which of their inputs."""
        found: dict[int, list[tuple[int, int]]] = {}
        for index, step in enumerate(self.steps):
            for slot, source in enumerate(step.inputs):
                if source != CONSTANT:
                    found.setdefault(source, []).append((index, slot))
        return found

    @cached_property
    def by_function(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for index, step in enumerate(self.steps):
            if step.paths and step.function and step.op != "param":
                found.setdefault(step.function, []).append(index)
        return found

    @cached_property
    def by_name(self) -> dict[str, list[int]]:
        """The steps that call or read something of this name."""
        found: dict[str, list[int]] = {}
        for index, step in enumerate(self.steps):
            if step.op != "param":
                for name in {last_name(path).removesuffix("()") for path in step.paths}:
                    found.setdefault(name, []).append(index)
        return found

    def hop(self, step: Step, action: str) -> Hop:
        function = step.function or MODULE_OWNER
        return Hop(
            self.file.path, step.line, step.column, self.file.module, function, action
        )


class Place(NamedTuple):
    unit: Unit
    position: int

    @property
    def step(self) -> Step:
        return self.unit.steps[self.position]


class Visit(NamedTuple):
    """A reached function, as `module:function`, and the calls that lead to it."""

    name: str
    through: "Visit | None" = None
    call: Place | None = None

    def chain(self) -> list[Hop]:
        hops, visit = [], self
        while visit.through and visit.call:
            verb = "calls" if visit.call.step.op == "call" else "uses"
            hops.append(visit.call.unit.hop(visit.call.step, f"{verb} {visit.name}"))
            visit = visit.through
        return hops[::-1]


class CallGraph:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.linker = Linker(self)
        self._layout = project.layout
        self._tests: dict[str, SourceFile] = {}
        self._units: dict[str, Unit] = {}
        self._targets: dict[tuple[tuple[str, ...], bool], list[str]] = {}
        self._overrides: dict[str, list[str]] = {}
        self._readers: dict[str, list[Place]] = {}
        self._texts: dict[str, str] = {}

    def load(self, files: Iterable[SourceFile]) -> list[Unit]:
        files = [file for file in files if file.standing != "excluded"]
        flows = self.project.store.flows(f for f in files if f.path not in self._units)
        for file in files:
            if file.path not in self._units:
                self._units[file.path] = Unit(file, flows[file.path])
        return [self._units[file.path] for file in files]

    def load_registrars(self) -> list[Unit]:
        """The checked files that have a word by which handlers are registered."""
        catalog = self.project.catalog
        names = {
            name for role in REGISTRAR_ROLES for name in catalog.role(role).by_name
        }
        decorators = {
            name for role in DECORATOR_ROLES for name in catalog.role(role).by_name
        }
        pattern = re.compile(
            rf"@[\w.]*\b(?:{'|'.join(sorted(decorators))})\b|\.(?:post|put|route)\(.*\)\("
            rf"|\b(?:{'|'.join(sorted(names - {'path'}))})\(|\burlpatterns\b"
        )
        return self.load(
            f for f in self._layout.checked() if pattern.search(self._text(f))
        )

    def load_imports_of(self, modules: Iterable[str]) -> None:
        """Load in parallel what a walk from these modules is likely to need."""
        reached = Reach(self.project, set(modules), with_submodules=False).modules
        self.load(
            file for name in reached for file in self._layout.modules.get(name, ())
        )

    def load_tests(self, word: str) -> list[Unit]:
        """The test files that hold this word. The others can then be linked to."""
        self._tests = self._tests or {f.module: f for f in self._layout.test_files()}
        return self.load(f for f in self._tests.values() if self.mentions(f, word))

    def unit(self, module: str) -> Unit | None:
        files = self._layout.modules.get(module)
        file = files[0] if files else self._tests.get(module)
        if file is None or file.standing == "excluded":
            return None
        return self._units.get(file.path) or self.load([file])[0]

    def function(self, name: str) -> tuple[Unit, Function] | None:
        module, _, own = name.rpartition(":")
        unit = self.unit(module) if module else None
        found = unit.flows.functions.get(own) if unit else None
        return (unit, found) if unit and found else None

    def resolve(self, step: Step) -> tuple[str, ...]:
        return self.linker.resolve_all(step.paths)

    def targets(self, step: Step) -> list[str]:
        """The project's functions that a step may run, overrides included."""
        key = step.paths, step.op == "get"
        if key not in self._targets:
            self._targets[key] = []
            found = (
                self._properties(step) if step.op == "get" else self._callables(step)
            )
            self._targets[key] = list(
                dict.fromkeys(
                    n for name in found for n in (name, *self._overriding(name))
                )
            )
        return self._targets[key]

    def is_unresolved(self, step: Step) -> bool:
        """Whether a call may run project code that the graph cannot name."""
        if step.op != "call":
            return False
        functions = [self.function(name) for name in self.targets(step)]
        if functions:
            return all(found and found[1].is_stub for found in functions)
        plain = self.project.catalog.words["plain_methods"]
        return any(
            path == DYNAMIC
            or (
                (path.startswith(UNKNOWN) or self.owns(path))
                and path != LAMBDA
                and last_name(path) not in plain
                and not self.linker.definition(path)
            )
            for path in self.resolve(step)
        )

    def steps_of(self, name: str) -> list[Place]:
        """The calls, mentions and attribute reads in a function."""
        module, _, own = name.rpartition(":")
        unit = self.unit(module)
        return (
            [Place(unit, index) for index in unit.by_function.get(own, ())]
            if unit
            else []
        )

    def walk(
        self, starts: Iterable[str], follows: Callable[[Step], bool] = bool
    ) -> Iterator[Visit]:
        """Every function that these reach, each once and the nearest first."""
        queue = deque(Visit(name) for name in dict.fromkeys(starts))
        seen = {visit.name for visit in queue}
        while queue:
            yield (visit := queue.popleft())
            for place in self.steps_of(visit.name):
                for target in self.targets(place.step) if follows(place.step) else ():
                    if target not in seen:
                        seen.add(target)
                        queue.append(Visit(target, visit, place))

    def callers(self, name: str) -> list[Place]:
        owner, _, own = name.rpartition(".")
        spelled = (
            last_name(owner) if own in ("__init__", "__call__") else last_name(name)
        )
        places = self._named(name, spelled)
        return [
            p
            for p in places
            if p.step.op in ("call", "get") and name in self.targets(p.step)
        ]

    def readers(self, variable: str) -> list[Place]:
        """The steps that read a module's variable or a class's field."""
        if variable not in self._readers:
            self._readers[variable] = [
                place
                for place in self._named(variable, last_name(variable))
                if place.step.op in ("get", "ref")
                and any(variable in self._origins(path) for path in place.step.paths)
            ]
        return self._readers[variable]

    def referenced(self, place: Place) -> set[str]:
        """The functions that a value is, wraps, or is made by."""
        steps = (each.step for each in self._ingredients(place))
        return {
            name
            for step in steps
            if step.op != "param"
            for name in self._callables(step, with_instances=True)
        }

    def parameters_behind(self, place: Place) -> list[Place]:
        return [each for each in self._ingredients(place) if each.step.op == "param"]

    def _ingredients(self, place: Place) -> list[Place]:
        found = [place] if place.position != CONSTANT else []
        seen = {place.position, CONSTANT}
        for current in found:
            step = current.step
            # `service.lookup` is that method, not all that `service` is made by.
            if step.op != "get" or not self._callables(step):
                fresh = [source for source in step.inputs if source not in seen]
                seen.update(fresh)
                found += [Place(place.unit, source) for source in fresh]
        return found

    def users(self, modules: Iterable[str]) -> list[SourceFile]:
        """These modules' files, and those that import them at any remove."""
        found = list(dict.fromkeys(modules))
        seen = set(found)
        for module in found:
            fresh = self._importers.get(module, set()) - seen
            seen |= fresh
            found += sorted(fresh)
        files = (
            file for module in found for file in self._layout.modules.get(module, ())
        )
        return [*files, *(self._tests[m] for m in found if m in self._tests)]

    def mentions(self, file: SourceFile, word: str) -> bool:
        return word in self._text(file)

    def _text(self, file: SourceFile) -> str:
        if file.path not in self._texts:
            try:
                self._texts[file.path] = self.project.store.reader.text(file.path)
            except UnreadableSource:
                self._texts[file.path] = ""
        return self._texts[file.path]

    @cached_property
    def _importers(self) -> dict[str, set[str]]:
        importers: dict[str, set[str]] = {}
        children = self._layout.children
        for path, facts in self.project.facts.items():
            importer = self._layout.files[path].module
            for each in facts.imports:
                if each.module in children:
                    importers.setdefault(each.module, set()).add(importer)
                    for name in children[each.module].intersection(each.names):
                        importers.setdefault(f"{each.module}.{name}", set()).add(
                            importer
                        )
        return importers

    def _named(self, definition: str, name: str) -> list[Place]:
        """The steps that go by this name or an alias, wherever it is in reach."""
        module, _, own = definition.rpartition(":")
        owner = own.rpartition(".")[0]
        homes = (
            [a.rpartition(":")[0] for a in self.linker.ancestors(f"{module}:{owner}")]
            if owner
            else []
        )
        files = self.users([module, *filter(None, homes)])
        names, places = [name], []
        for spelled in names:
            for unit in self.load(f for f in files if self.mentions(f, spelled)):
                places += [
                    Place(unit, index) for index in unit.by_name.get(spelled, ())
                ]
                names += [
                    alias
                    for symbol_name, symbol in unit.flows.symbols.items()
                    if symbol.holds
                    and (alias := last_name(symbol_name)) not in names
                    and any(last_name(path) == spelled for path in symbol.holds)
                ]
        return places

    def _origins(self, path: str) -> list[str]:
        """The variables that a path names, through re-exports."""
        found = self.linker.declarations(path)
        for declared in found:
            symbol = self.linker.definition(declared)
            for held in (
                symbol.holds if symbol and "." not in declared.partition(":")[2] else ()
            ):
                found += [d for d in self.linker.declarations(held) if d not in found]
        return found

    def _properties(self, step: Step) -> list[str]:
        declared = (d for path in step.paths for d in self.linker.declarations(path))
        return [
            d
            for d in declared
            if (s := self.linker.definition(d)) and s.kind == "property"
        ]

    def _callables(self, step: Step, with_instances: bool = False) -> list[str]:
        found: list[str] = []
        for path in self.resolve(step):
            path = path.replace("<>", "") if step.op != "call" else path
            symbol = self.linker.definition(path.removesuffix("()"))
            if symbol is None or (path.endswith("()") and symbol.kind != "class"):
                continue
            if symbol.kind == "function":
                found.append(path)
            elif symbol.kind == "class" and (step.op == "call" or with_instances):
                made = ["__call__"] if path.endswith("()") or with_instances else []
                made += (
                    []
                    if path.endswith("()")
                    else [
                        "__init__",
                        "__post_init__",
                        "__enter__",
                        "__exit__",
                        "__aenter__",
                        "__aexit__",
                    ]
                )
                members = (f"{path.removesuffix('()')}().{name}" for name in made)
                found += [
                    d for member in members for d in self.linker.declarations(member)
                ]
        return found

    def _overriding(self, method: str) -> list[str]:
        if method not in self._overrides:
            self._overrides[method] = []
            owner, _, name = method.rpartition(".")
            symbol = self.linker.definition(owner)
            if symbol and symbol.kind == "class" and not name.endswith("init__"):
                self._overrides[method] = [
                    f"{heir}.{name}"
                    for heir in self._heirs.get(owner, ())
                    if self.function(f"{heir}.{name}")
                ]
        return self._overrides[method]

    @cached_property
    def _heirs(self) -> dict[str, list[str]]:
        """Subclasses, from the gate's own facts, so that no flows need loading."""
        project, heirs = self.project, dict[str, list[str]]()
        for path, facts in project.facts.items():
            file = self._layout.files[path]
            for name in facts.subclasses:
                for base in project.linker.ancestors(f"{file.module}:{name}")[1:]:
                    heirs.setdefault(base, []).append(f"{file.module}:{name}")
        return heirs

    @cached_property
    def _test_roots(self) -> set[str]:
        return set(map(root_name, self._tests))

    # What the linker asks.

    def owns(self, path: str) -> bool:
        root = root_name(path)
        return root in self._layout.roots or (
            bool(self._tests) and root in self._test_roots
        )

    def is_module(self, path: str) -> bool:
        return path in self._layout.children or path in self._tests

    def symbol(self, module: str, name: str) -> Symbol | None:
        unit = self.unit(module)
        return unit.flows.symbols.get(name) if unit else None

    def stars(self, module: str) -> Iterable[str]:
        unit = self.unit(module)
        return unit.flows.stars if unit else ()
