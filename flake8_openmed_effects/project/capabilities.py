"""What each tool, route and command can do."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..facts.source import deep_stack
from .callgraph import CallGraph, Visit
from .entrypoints import EntryPoint, entry_points
from .project import Project, count_effects
from .reach import Hop

UNREVIEWED = "unreviewed"


class Reached(NamedTuple):
    """A function with effects, and the calls that lead to it from a handler."""

    name: str
    classification: str
    effects: dict[str, int]
    chain: list[Hop]


class Capability(NamedTuple):
    """`unresolved` are the calls of unknown target, past which nothing is proven."""

    entry: EntryPoint
    path: str
    line: int
    reached: list[Reached]
    unresolved: list[Hop]


def all_entry_points(graph: CallGraph) -> list[EntryPoint]:
    project = graph.project
    scripts = [
        EntryPoint("command", name)
        for script in project.config.scripts
        for name in graph.linker.resolve(script.replace(":", "."))
        if graph.function(name)
    ]
    return sorted({*entry_points(graph, graph.load_registrars()), *scripts})


def capabilities(project: Project, glob: str = "*") -> list[Capability]:
    graph = CallGraph(project)
    with deep_stack():
        entries = [e for e in all_entry_points(graph) if fnmatchcase(e.name, glob)]
        graph.load_reach_of(entry.name for entry in entries)
        unresolved: dict[str, list[Hop]] = {}
        return [_capability(graph, entry, unresolved) for entry in entries]


def _capability(
    graph: CallGraph, entry: EntryPoint, known: dict[str, list[Hop]]
) -> Capability:
    found = graph.function(entry.name)
    assert found is not None
    reached: list[Reached] = []
    unresolved: list[Hop] = []
    for visit in graph.walk([entry.name]):
        reached += _effects(graph.project, visit)
        if visit.name not in known:
            places = (
                p for p in graph.steps_of(visit.name) if graph.is_unresolved(p.step)
            )
            known[visit.name] = [
                p.unit.hop(p.step, "calls something unknown") for p in places
            ]
        unresolved += known[visit.name]
    return Capability(entry, found[0].file.path, found[1].line, reached, unresolved)


def _effects(project: Project, visit: Visit) -> Iterator[Reached]:
    module, _, function = visit.name.rpartition(":")
    if sites := project.sites(module, function):
        row, effects = project.rows.get((module, function)), count_effects(sites)
        is_reviewed = row is not None and row.effects in (None, effects)
        classification = row.classification if row and is_reviewed else UNREVIEWED
        yield Reached(visit.name, classification, effects, visit.chain())
