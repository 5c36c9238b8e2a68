"""Who calls whom, across files."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..catalog.patterns import last_name
from ..facts.flow_records import CONSTANT, Step
from ..facts.linker import Linker
from ..facts.records import DYNAMIC, UNKNOWN, is_lambda
from .project import Project
from .reach import Hop
from .units import Place, Units

# What making an object runs, if it is then used in a `with`.
_LIFE_CYCLE = (
    *("__init__", "__post_init__"),
    *("__enter__", "__exit__", "__aenter__", "__aexit__"),
)
_TABLE_READS = ("get", "items", "values")
_NEARBY_FUNCTIONS = 20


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


class CallGraph(Units):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.linker = Linker(self)
        self._targets: dict[tuple[tuple[str, ...], bool], list[str]] = {}
        self._calls: dict[str, list[tuple[str, Place]]] = {}
        self._overrides: dict[str, list[str]] = {}
        self._spelled_alike: dict[str, list[Place]] = {}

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
                and not is_lambda(path)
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
            for target, place in self._calls_of(visit.name):
                if target not in seen and follows(place.step):
                    seen.add(target)
                    queue.append(Visit(target, visit, place))

    def load_reach_of(self, starts: Iterable[str]) -> None:
        """Load what walks from these will need, many files at a time."""
        level = set(starts)
        seen = set(level)
        while level:
            steps = (place.step for name in level for place in self.steps_of(name))
            self.load_named({path for step in steps for path in step.paths})
            level = {
                t for name in sorted(level) for t, _ in self._calls_of(name)
            } - seen
            seen |= level

    def near(self, names: Iterable[str]) -> Iterator[str]:
        """These functions, and the first few that they reach."""
        return (visit.name for visit in islice(self.walk(names), _NEARBY_FUNCTIONS))

    def callers(self, name: str, is_local: bool = False) -> list[Place]:
        return [
            place
            for place in self.namesakes(name, is_local)
            if place.step.op in ("call", "get") and name in self.targets(place.step)
        ]

    def namesakes(self, name: str, is_local: bool) -> list[Place]:
        """The steps that are spelled as a use of this function would be."""
        owner, _, own = name.rpartition(".")
        is_implicit = own in ("__init__", "__call__")
        return self._named(name, last_name(owner if is_implicit else name), is_local)

    def readers(self, variable: str, is_local: bool) -> list[Place]:
        """The steps that read a module's variable or a class's field."""
        return [
            place
            for place in self._named(variable, last_name(variable), is_local)
            if place.step.op in ("get", "ref")
            and any(variable in self._origins(path) for path in place.step.paths)
        ]

    def referenced(self, place: Place) -> set[str]:
        """The functions that a value is, wraps, or is made by."""
        steps = (each.step for each in self.ingredients(place))
        return {
            name
            for step in steps
            if step.op != "param"
            for name in self._callables(step, with_instances=True)
        }

    def handlers(self, place: Place) -> dict[str, bool]:
        """The functions that a value is (true), and those called to make it (false)."""
        found: dict[str, bool] = {}
        pending, seen = [place.position], {place.position}
        for position in pending:
            step = place.unit.steps[position] if position != CONSTANT else Step("join")
            sources = step.inputs
            if step.op == "call":
                found = dict.fromkeys(self._callables(step), False) | found
                made = Step("ref", paths=tuple(f"{path}()" for path in step.paths))
                found |= dict.fromkeys(self._callables(made, with_instances=True), True)
                # What a wrapper is given first, or the table that a method takes from.
                sources = (
                    step.inputs[:1] if step.name in _TABLE_READS else step.inputs[1:2]
                )
            elif step.op in ("ref", "get"):
                named = self._callables(step, with_instances=True)
                found |= dict.fromkeys(named, True)
                sources = () if named or step.paths else sources
            pending += [source for source in sources if source not in seen]
            seen.update(sources)
        return found

    def parameters_behind(self, place: Place) -> list[Place]:
        return [each for each in self.ingredients(place) if each.step.op == "param"]

    def ingredients(self, place: Place) -> list[Place]:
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

    def _calls_of(self, name: str) -> list[tuple[str, Place]]:
        if name not in self._calls:
            self._calls[name] = [
                (target, place)
                for place in self.steps_of(name)
                for target in self.targets(place.step)
            ]
        return self._calls[name]

    def _named(self, definition: str, name: str, is_local: bool) -> list[Place]:
        """The steps that go by this name; with `is_local`, in its own file only."""
        if is_local:
            unit = self.unit(definition.rpartition(":")[0])
            return [Place(unit, i) for i in unit.by_name.get(name, ())] if unit else []
        if definition not in self._spelled_alike:
            self._spelled_alike[definition] = self._named_anywhere(definition, name)
        return self._spelled_alike[definition]

    def _named_anywhere(self, definition: str, name: str) -> list[Place]:
        module, _, own = definition.rpartition(":")
        owner = own.rpartition(".")[0]
        homes = (
            [a.rpartition(":")[0] for a in self.linker.ancestors(f"{module}:{owner}")]
            if owner
            else []
        )
        names, places = [name], []
        for spelled in names:
            # A member travels with its object, through modules that never name it.
            is_own_name = not owner and spelled == name
            files = self.users(
                [module, *filter(None, homes)], name if is_own_name else ""
            )
            if owner and spelled.startswith("_"):  # Only its class's family uses it.
                heirs = self.project.overrides.heirs_of(f"{module}:{owner}")
                family = {module, *homes, *(heir.partition(":")[0] for heir in heirs)}
                files = [file for file in files if file.module in family]
            for unit in self.load(f for f in files if self.has_name(f, spelled)):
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
                is_instance = path.endswith("()")
                made = ["__call__"] if is_instance or with_instances else []
                made += () if is_instance else _LIFE_CYCLE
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
                heirs = self.project.overrides.heirs_of(owner)
                self._overrides[method] = [
                    f"{heir}.{name}"
                    for heir in heirs
                    if self.function(f"{heir}.{name}")
                ]
        return self._overrides[method]
