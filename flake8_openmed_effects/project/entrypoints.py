"""The functions that the outside runs: tools, routes and commands."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..catalog.patterns import last_name
from ..facts.effects import is_route
from ..facts.flow_records import CONSTANT, DECORATES, READ_ONLY, SUBSCRIPTION, Step
from .callgraph import CallGraph
from .units import DECORATOR_ROLES, REGISTRAR_ROLES, Place, Unit

Kind = Literal["tool", "route", "command"]


class EntryPoint(NamedTuple):
    """Not `is_direct`, it makes the handler or is called by an unnamed one."""

    kind: Kind
    name: str
    is_read_only: bool = False
    is_subscription: bool = False
    is_direct: bool = True


def entry_points(graph: CallGraph, units: Iterable[Unit]) -> list[EntryPoint]:
    catalog = graph.project.catalog
    names = {
        name
        for role in REGISTRAR_ROLES + DECORATOR_ROLES
        for name in catalog.role(role).by_name
    }
    names |= catalog.words["view_decorators"]
    found: list[EntryPoint] = []
    for unit in units:
        for index in sorted({i for name in names for i in unit.by_name.get(name, ())}):
            if unit.steps[index].op == "call":
                found += _registered(graph, Place(unit, index))
        found += _tool_methods(graph, unit)
        found += [
            EntryPoint("route", unit.qualify(name), is_subscription=True)
            for name, function in unit.flows.functions.items()
            if function.params and SUBSCRIPTION in unit.steps[function.params[0]].marks
        ]
    return list(dict.fromkeys(found))


def _tool_methods(graph: CallGraph, unit: Unit) -> Iterator[EntryPoint]:
    """A tool may be a class, whose base runs one of its methods."""
    catalog = graph.project.catalog
    for own in sorted(catalog.words["tool_methods"]):
        for name in unit.methods.get(own, ()):
            bases = graph.linker.ancestors(name.rpartition(".")[0])[1:]
            if not catalog.words["tool_bases"].isdisjoint(map(last_name, bases)):
                yield EntryPoint("tool", name)


def _registered(graph: CallGraph, place: Place) -> Iterator[EntryPoint]:
    unit, step = place.unit, place.step
    # In `server.tool(...)(handler)`, the inner call has the name and the options.
    is_curried = all(path.endswith("()") for path in step.paths)
    is_registrar = is_curried or DECORATES in step.marks or SUBSCRIPTION in step.marks
    if not is_registrar and _only_decorates(graph, step):
        return  # Such as a table's `get`; resolving it would load other files.
    paths = [path.removesuffix("()") for path in graph.resolve(step)]
    paths += [
        path.removesuffix("()")
        for path in step.paths
        if last_name(path).startswith(("tool", "command"))
    ]
    marks = _marks(graph, place)
    if is_curried and step.inputs[0] != CONSTANT:
        marks += _marks(graph, place.beside(step.inputs[0]))
    kind = _kind(graph, paths, DECORATES in marks or is_curried)
    if kind is None and SUBSCRIPTION in marks:
        kind = "route"
    if kind is None:
        return
    if DECORATES in step.marks:
        names = {unit.qualify(step.function): True}
    else:
        given = zip(step.keywords, step.inputs[1:], strict=True)
        keywords = graph.project.catalog.words["handler_keywords"]
        # argparse has no name of its own for a handler.
        values = (
            i for name, i in given if not name or name in keywords or kind == "command"
        )
        names = {}
        for value in values:
            names |= graph.handlers(place.beside(value))
    for name in sorted(filter(graph.function, names)):
        if names[name] or kind == "tool":
            yield EntryPoint(
                kind, name, READ_ONLY in marks, SUBSCRIPTION in marks, names[name]
            )


def _only_decorates(graph: CallGraph, call: Step) -> bool:
    registrars = (graph.project.catalog.role(role).by_name for role in REGISTRAR_ROLES)
    names = set(map(last_name, call.paths))
    return all(map(names.isdisjoint, registrars))


def _marks(graph: CallGraph, call: Place) -> tuple[str, ...]:
    """A call's marks, and those of annotations that are made in another file."""
    step = call.step
    if "annotations" not in step.keywords:
        return step.marks
    given = call.beside(step.inputs[step.keywords.index("annotations") + 1])
    names = (path for each in graph.ingredients(given) for path in each.step.paths)
    return step.marks + tuple(
        mark
        for name in names
        for variable in graph.linker.declarations(name)
        for value in graph.values_of(variable)
        for mark in value.step.marks
    )


def _kind(graph: CallGraph, paths: list[str], decorates: bool) -> Kind | None:
    catalog = graph.project.catalog
    if catalog.has("tool", paths) or catalog.has("tool_wrapper", paths):
        return "tool"
    if is_route(paths, decorates, catalog) or catalog.has("route_wrapper", paths):
        return "route"
    if catalog.has("command_wrapper", paths) or (
        decorates and catalog.has("command", paths)
    ):
        return "command"
    return None
