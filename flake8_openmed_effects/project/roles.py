"""What a call is to the adapter rules: a source, a guard, a sink, or none of them."""

from typing import Literal

from ..catalog.model import Slot
from ..catalog.patterns import last_name, root_name
from ..facts.flow_records import GIVES_RESOURCE, GIVES_RESPONSE, Step
from ..facts.records import UNKNOWN
from .callgraph import CallGraph

Role = Literal[
    "guard", "sanitiser", "vets_host", "model", "log", "actor", "fhir_search",
    "fhir_read", "response", "verdict", "suite", "opaque_result", "",
]  # fmt: skip

_BY_PATH: tuple[Role, ...] = (
    *("guard", "sanitiser", "vets_host", "model", "log", "actor"),
    *("verdict", "suite", "fhir_search", "fhir_read"),
)


class Roles:
    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._catalog = graph.project.catalog
        self._known: dict[tuple[tuple[str, ...], tuple[str, ...]], Role] = {}

    def of(self, call: Step) -> Role:
        key = call.paths, call.marks
        if key not in self._known:
            self._known[key] = self._find(call)
        return self._known[key]

    def host_slot(self, call: Step) -> Slot:
        """Where a call takes the host that it contacts, if it contacts one."""
        graph = self._graph
        outbound = (
            None
            if graph.targets(call)
            else self._catalog.outbound.first(graph.resolve(call))
        )
        if (
            outbound is None
            and GIVES_RESPONSE in call.marks
            and not graph.targets(call)
        ):
            return (int(call.name == "request"), "url")
        return outbound.at if outbound else ()

    def has_effect(self, call: Step) -> bool:
        """Its result is an answer from elsewhere, not its arguments in another form."""
        return any(map(self._catalog.writer, self._graph.resolve(call)))

    def keeps_content(self, call: Step) -> bool:
        paths = self._graph.resolve(call)
        is_class = any(last_name(path)[:1].isupper() for path in paths)
        return is_class or self._catalog.has("same_content", paths)

    def _find(self, call: Step) -> Role:
        graph, catalog = self._graph, self._catalog
        paths = graph.resolve(call)
        # As written too, since a configured name may be a re-export or a lazy one.
        spellings = paths + tuple(
            p for p in call.paths if ":" not in p and p[0] != UNKNOWN
        )
        is_own = bool(graph.targets(call))
        untyped = [
            p for p in paths if p[0] == UNKNOWN or (graph.owns(p) and not is_own)
        ]
        for role in _BY_PATH:
            if catalog.has(role, spellings):
                if role == "fhir_read" and self._screens_itself(call):
                    return ""
                if role != "log" or not is_own:
                    return role
        if catalog.has("guard_by_name", untyped):
            return "guard"
        if catalog.has("model_by_name", untyped):
            return "model"
        if not self._screens_itself(call):
            if GIVES_RESOURCE in call.marks:
                return "fhir_read"
            if GIVES_RESPONSE in call.marks and not any(
                root_name(p) == "builtins" for p in paths
            ):
                return "fhir_read" if is_own else "response"
        return (
            "opaque_result"
            if not is_own and catalog.has("opaque_result", paths)
            else ""
        )

    def _screens_itself(self, call: Step) -> bool:
        """A project's own reader that calls the guard is judged by its body."""
        graph = self._graph
        return any(
            last_name(path).startswith("guard_")
            for count, visit in zip(
                range(20), graph.walk(graph.targets(call)), strict=False
            )
            for place in graph.steps_of(visit.name)
            for path in place.step.paths
        )
