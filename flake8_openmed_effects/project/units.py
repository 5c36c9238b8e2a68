"""Each file's flows, loaded when a question reaches the file."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ..catalog.patterns import last_name, root_name
from ..facts.flow_records import CONSTANT, Flows, Function, Step
from ..facts.records import MODULE_OWNER, Symbol
from ..facts.shapes import called
from ..facts.source import UnreadableSource
from ..facts.words import Vocabulary, Words, as_python_reads
from .layout import SourceFile
from .project import Project
from .reach import Hop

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

    @cached_property
    def methods(self) -> dict[str, list[str]]:
        """The methods that have a body, by their own name."""
        found: dict[str, list[str]] = {}
        for name, function in self.flows.functions.items():
            if function.is_method and not function.is_stub:
                found.setdefault(last_name(name), []).append(self.qualify(name))
        return found

    def qualify(self, name: str) -> str:
        return f"{self.file.module}:{name}"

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

    def hop(self, action: str) -> Hop:
        return self.unit.hop(self.step, action)

    def beside(self, position: int) -> "Place":
        return Place(self.unit, position)

    def takers(self) -> list[tuple["Place", int]]:
        """The steps that take this one, and as which of their inputs."""
        taking = self.unit.successors.get(self.position, ())
        return [(self.beside(position), slot) for position, slot in taking]


class Units:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._layout = project.layout
        self._tests: dict[str, SourceFile] = {}
        self._units: dict[str, Unit] = {}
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
        # Apart, each starts with a literal, which is many times as quick to find.
        patterns = [
            re.compile(rf"@[\w.]*\b(?:{'|'.join(sorted(decorators))})\b"),
            re.compile(r"\.(?:post|put|route)\(.*\)\("),
        ]
        vocabulary = Vocabulary([*names - {"path"}, "urlpatterns"])

        def registers(text: str) -> bool:
            words = Words(text, vocabulary)
            return (
                "urlpatterns" in words.listed
                or any(any(words.lines_with(name, called)) for name in words.listed)
                or any(pattern.search(text) for pattern in patterns)
            )

        return self.load(f for f in self._layout.checked() if registers(self._text(f)))

    def load_named(self, paths: Iterable[str]) -> None:
        """Load in parallel the modules that resolving these would load one by one."""
        modules, own = self._layout.modules, set(filter(self.owns, paths))
        names = set()
        for path in own.union(self.project.linker.resolve_all(own)):
            name = path.partition(":")[0]
            while name and name not in modules:
                name = name.rpartition(".")[0]
            names.add(name)
        self.load(modules[name][0] for name in sorted(names - {""}))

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

    def values_of(self, variable: str) -> list[Place]:
        """What a module's variable is assigned."""
        module, _, own = variable.rpartition(":")
        unit = self.unit(module)
        if unit is None:
            return []
        cells = (step for step in unit.steps if step.op == "cell" and step.name == own)
        return [Place(unit, index) for cell in cells for index in cell.inputs]

    def users(self, modules: Iterable[str], name: str = "") -> list[SourceFile]:
        """These modules' files, and those that import them at any remove.

        With a `name`, only by way of modules that could pass that name on.
        """
        found = list(dict.fromkeys(modules))
        seen = set(found)
        for module in found:
            if name and not self._may_export(module, name):
                continue
            fresh = self._importers.get(module, set()) - seen
            seen |= fresh
            found += sorted(fresh)
        files = (
            file for module in found for file in self._layout.modules.get(module, ())
        )
        return [*files, *(self._tests[m] for m in found if m in self._tests)]

    def mentions(self, file: SourceFile, word: str) -> bool:
        return word in self._text(file)

    def has_name(self, file: SourceFile, name: str) -> bool:
        """As a whole word, which is slower to tell than `mentions`."""
        text = self._text(file)
        return (
            name in text
            and re.search(rf"{re.escape(name)}\b(?<!\w{re.escape(name)})", text)
            is not None
        )

    def may_define(self, file: SourceFile, name: str) -> bool:
        definition = rf"(?:def|class)[\s\\]+{re.escape(name)}\b"
        return self.mentions(file, name) and bool(
            re.search(definition, self._text(file))
        )

    def _may_export(self, module: str, name: str) -> bool:
        return any(
            self.has_name(file, name) or self.mentions(file, "import *")
            for file in self._layout.modules.get(module, ())
        )

    def _text(self, file: SourceFile) -> str:
        if file.path not in self._texts:
            try:
                text = self.project.store.reader.text(file.path)
                self._texts[file.path] = as_python_reads(text)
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

    def is_shadowed(self, module: str) -> bool:
        return self.project.definitions.is_shadowed(module)

    def symbol(self, module: str, name: str) -> Symbol | None:
        unit = self.unit(module)
        return unit.flows.symbols.get(name) if unit else None

    def stars(self, module: str, name: str) -> Iterable[str]:
        unit = self.unit(module)
        return unit.flows.stars if unit else ()
