"""The writes that a function can reach, for the rules that forbid any."""

from collections.abc import Callable, Iterator

from ..facts.flow_records import ORDERS_WRITE, WRITES_FILE, Step
from ..project.callgraph import CallGraph, Visit
from ..project.project import Site
from ..project.reach import Hop

_NOT_WRITES = ("dynamic.call", "dynamic.import", "sql.session", "wrapper.definition")
_UNPROVEN = ("sql.unknown", "http.request", "dynamic.exec")


def writes_from(
    graph: CallGraph,
    name: str,
    follows: Callable[[Step], bool] = bool,
) -> Iterator[tuple[Hop, ...]]:
    """The shortest chain to a write from each line that leads to one."""
    lines: set[int] = set()
    for visit in graph.walk([name], follows):
        for write in _writes_in(graph, visit):
            chain = (*visit.chain(), write)
            if chain[0].line not in lines:
                lines.add(chain[0].line)
                yield chain


def _writes_in(graph: CallGraph, visit: Visit) -> Iterator[Hop]:
    project = graph.project
    module, _, function = visit.name.rpartition(":")
    for site in project.sites(module, function):
        if _is_write(graph, visit, site):
            action = f"has an effect: {project.catalog.kinds[site.kind]}"
            yield Hop(site.path, site.line, site.column, module, function, action)
    for place in graph.steps_of(visit.name):
        step = place.step
        if WRITES_FILE in step.marks:
            yield place.unit.hop(step, "writes a file")
        elif ORDERS_WRITE in step.marks and _runs_what_it_is_given(graph, step):
            yield place.unit.hop(step, "hands a write to a helper")


def _is_write(graph: CallGraph, visit: Visit, site: Site) -> bool:
    """A shared helper's unproven statement is judged by what its callers pass."""
    if site.kind in _UNPROVEN:
        return visit.through is None
    if site.kind == "sql.commit":  # One that ends a `with` serves reads as well.
        found = graph.function(visit.name)
        return not (found and found[1].is_generator) and not visit.name.endswith(
            "exit__"
        )
    return site.kind not in _NOT_WRITES


def _runs_what_it_is_given(graph: CallGraph, call: Step) -> bool:
    for visit in graph.walk(graph.targets(call)):
        module, _, function = visit.name.rpartition(":")
        sites = graph.project.sites(module, function)
        if any(site.kind in _UNPROVEN for site in sites):
            return True
    return False
