"""What a call is to the adapter rules: a source, a guard, a sink, or none of them."""

from collections.abc import Iterator
from typing import Literal

from ..catalog.model import Slot
from ..catalog.patterns import last_name, root_name
from ..facts.flow_records import (
    COPIES_ACTOR,
    GIVEN_FHIR_PATH,
    GIVES_RESOURCE,
    GIVES_RESPONSE,
    Step,
)
from ..facts.records import UNKNOWN
from .callgraph import CallGraph
from .units import Place

Role = Literal[
    "guard", "scan", "sanitiser", "vets_host", "model", "log", "actor", "fhir_search",
    "fhir_read", "response", "verdict", "suite", "opaque_result", "",
]  # fmt: skip

_BY_PATH: tuple[Role, ...] = (
    *("guard", "scan", "sanitiser", "vets_host", "model", "log", "actor"),
    *("verdict", "suite", "fhir_search", "fhir_read"),
)


class Roles:
    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._catalog = graph.project.catalog
        self._known: dict[tuple[tuple[str, ...], tuple[str, ...]], Role] = {}
        self._host_checks: dict[str, bool] = {}

    def of(self, call: Step) -> Role:
        key = call.paths, call.marks
        if key not in self._known:
            self._known[key] = self._find(call)
        return self._known[key]

    def host_slot(self, call: Step) -> Slot:
        """Where a call takes the host that it contacts, if it contacts one."""
        if self._graph.targets(call):
            return ()
        if outbound := self._catalog.outbound.first(self._graph.resolve(call)):
            return outbound.at
        is_http = GIVES_RESPONSE in call.marks
        return (int(call.name == "request"), "url") if is_http else ()

    def checks_host(self, call: Place) -> bool:
        """Whether a call is made only to refuse a URL by its host."""
        if call.step.op != "call" or call.takers():
            return False
        return self.of(call.step) == "vets_host" or any(
            map(self._judges_host, self._graph.targets(call.step))
        )

    def is_local_state(self, call: Step, keyword: str) -> bool:
        """Whether a run hands this argument to its tools, and not to the model."""
        return keyword in self._catalog.words["state_keywords"] and self._catalog.has(
            "stateful_run", self._graph.resolve(call)
        )

    def is_screened_by_decorator(self, name: str) -> bool:
        """Whether a decorator passes what the function gives through the guard."""
        graph = self._graph
        found = graph.function(name)
        if found is None:
            return False
        unit, function = found
        return any(
            self._screens_wrapped(decorator)
            for index in function.decorators
            for decorator in graph.targets(unit.steps[index])
        )

    def has_effect(self, call: Step) -> bool:
        """Its result is an answer from elsewhere, not its arguments in another form."""
        return any(map(self._catalog.writer, self._graph.resolve(call)))

    def keeps_content(self, call: Step) -> bool:
        paths = self._graph.resolve(call)
        is_class = any(last_name(path)[:1].isupper() for path in paths)
        return is_class or self._catalog.has("same_content", paths)

    def _find(self, call: Step) -> Role:
        graph, catalog = self._graph, self._catalog
        resolved = graph.resolve(call)
        paths = [p for p in resolved if not catalog.has("look_alike", [p])]
        is_own = bool(graph.targets(call))
        # As written too, since a configured name may be a re-export or a lazy one.
        written = [p for p in call.paths if ":" not in p and p[0] != UNKNOWN]
        spellings = paths + written if len(paths) == len(resolved) else paths
        if COPIES_ACTOR in call.marks:
            return "actor"
        for role in _BY_PATH:
            if catalog.has(role, spellings) and not (role == "log" and is_own):
                return (
                    "" if role == "fhir_read" and self._screens_itself(call) else role
                )
        untyped = [
            p
            for p in paths
            if p[0] == UNKNOWN
            or (not is_own and (graph.owns(p) or catalog.has("app_state", [p])))
        ]
        if catalog.has("guard_by_name", untyped) or catalog.has("guard_method", paths):
            return "guard"
        if catalog.has("model_by_name", untyped):
            return "model"
        is_builtin = any(root_name(path) == "builtins" for path in paths)
        is_http = GIVES_RESPONSE in call.marks and not is_builtin
        is_read = GIVES_RESOURCE in call.marks or (
            GIVEN_FHIR_PATH in call.marks and (not is_own or self._fetches(call))
        )
        if (is_http or is_read) and not self._screens_itself(call):
            return "response" if is_http and not is_own else "fhir_read"
        is_opaque = not is_own and catalog.has("opaque_result", paths)
        return "opaque_result" if is_opaque else ""

    def _names_near(self, call: Step) -> Iterator[str]:
        """What the project's function behind a call goes on to use."""
        graph = self._graph
        for name in graph.near(graph.targets(call)):
            for place in graph.steps_of(name):
                yield from map(last_name, place.step.paths)

    def _screens_itself(self, call: Step) -> bool:
        """A project's own reader that calls the guard is judged by its body."""
        return any(name.startswith("guard_") for name in self._names_near(call))

    def _fetches(self, call: Step) -> bool:
        return not self._catalog.words["http_reads"].isdisjoint(self._names_near(call))

    def _screens_wrapped(self, decorator: str) -> bool:
        graph = self._graph
        found = graph.function(decorator)
        if found is None:
            return False
        unit, inside = found[0], decorator.rpartition(":")[2] + "."
        guards = (
            place
            for name in unit.flows.functions
            if name.startswith(inside)
            for place in graph.steps_of(unit.qualify(name))
            if place.step.op == "call" and self.of(place.step) == "guard"
        )
        # The wrapped function is a parameter, called by its bare name.
        return any(
            step.op == "call" and not step.name and step.paths[0][0] == UNKNOWN
            for guard in guards
            for step in (each.step for each in graph.ingredients(guard))
            if step.paths
        )

    def _judges_host(self, name: str) -> bool:
        if name not in self._host_checks:
            graph = self._graph
            found = graph.function(name)
            self._host_checks[name] = bool(found and found[1].can_refuse) and any(
                function.reads_host
                for _, function in filter(None, map(graph.function, graph.near([name])))
            )
        return self._host_checks[name]
