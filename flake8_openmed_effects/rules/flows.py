"""OME301, OME302, OME305, OME306 and OME307: data that arrives where it must not."""

from collections.abc import Iterator

from ..catalog.patterns import last_name
from ..facts import flow_records as flow
from ..facts.flow_records import Step
from ..project.callgraph import CallGraph
from ..project.entrypoints import EntryPoint, entry_points
from ..project.labels import Kind
from ..project.project import Project
from ..project.roles import Roles
from ..project.taint import Arrival, Taint
from ..project.units import Place, Unit
from .finding import Finding, spell

_SOURCES: dict[str, tuple[Kind, str]] = {
    "fhir_read": ("raw", "reads FHIR content"),
    "response": ("response", "reads FHIR content over HTTP"),
    "fhir_search": ("search", "searches FHIR content"),
    "guard": ("guarded", "screens FHIR content"),
}
_STARTING_MARKS = frozenset(
    {flow.GIVES_RESPONSE, flow.GIVES_RESOURCE, flow.GIVEN_FHIR_PATH, flow.COPIES_ACTOR}
)
_MESSAGES = {
    "model": ("OME301", "`{name}` puts {what} into agent context without the guard"),
    "log": ("OME302", "`{name}` logs {what}; record `finding_dicts()` instead"),
    "actor": (
        "OME305",
        "`{name}` builds an Actor from {what}, not from authentication",
    ),
    "host": ("OME306", "`{name}` takes an outbound host from {what}; use an alias"),
    "sql": ("OME307", "SQL in `{name}` has no tenant constraint on {what}"),
}
_ORIGINS = {
    "raw": "FHIR content",
    "screened": "screened FHIR content",
    "guarded": "the guard's whole result",
    "argument": "a tool's argument",
    "input": "the request",
}


def flow_findings(
    graph: CallGraph, roles: Roles, units: list[Unit], entries: list[EntryPoint]
) -> Iterator[Finding]:
    tools = [entry.name for entry in entries if entry.kind == "tool"]
    run_contexts = [
        param
        for name in tools
        for param in _parameters(graph, name)
        if _is_run_context(graph, param.step)
    ]
    taint = Taint(graph, roles, set(tools), run_contexts)
    attributes = graph.project.catalog.role("fhir_attribute")
    actor_modules = []
    for unit in units:
        for index, step in enumerate(unit.steps):
            if step.op == "sql":
                taint.start(Place(unit, index), "sql", f"names {', '.join(step.marks)}")
            elif step.op == "get" and step.name in attributes.by_name:
                if attributes.first(graph.resolve(step)):
                    taint.start(Place(unit, index), *_SOURCES["fhir_read"])
            elif step.op == "call" and _may_start(graph.project, step):
                role = roles.of(step)
                if role in _SOURCES:
                    taint.start(Place(unit, index), *_SOURCES[role])
                elif role == "actor":
                    actor_modules.append(unit.file.module)
    for entry in entries:
        if entry.kind == "tool" and entry.is_direct:
            _start_parameters(graph, taint, entry, "argument")
        elif entry.is_subscription:
            _start_subscription(graph, taint, entry)
    if actor_modules:
        _start_requests(graph, taint, actor_modules)
    yield from map(_finding, taint.run())


def unscoped_statements(project: Project) -> Iterator[Finding]:
    """SQL that is run where it is written, which needs no flows."""
    for file in project.layout.checked() if project.config.policy.tenant_tables else ():
        for use in project.details(file).uses:
            if use.unscoped_tables:
                owner = file.module, use.function
                tables = ", ".join(use.unscoped_tables)
                message = _MESSAGES["sql"][1].format(name=spell(*owner), what=tables)
                yield Finding(
                    file.path, use.line, use.column, "OME307", message, *owner
                )


def is_seed_call(project: Project, paths: tuple[str, ...]) -> bool:
    """Judged by the gate's own facts, since resolving flows would load other files."""
    seeds = project.catalog.seeds
    return not seeds.by_name.keys().isdisjoint(map(last_name, paths)) and bool(
        seeds.first(paths) or seeds.first(project.linker.resolve_all(paths))
    )


def _may_start(project: Project, call: Step) -> bool:
    is_marked = not _STARTING_MARKS.isdisjoint(call.marks)
    return is_marked or is_seed_call(project, call.paths)


def _parameters(graph: CallGraph, name: str) -> list[Place]:
    found = graph.function(name)
    assert found is not None
    unit, function = found
    return [Place(unit, index) for index in function.params[function.is_method :]]


def _is_untyped(param: Step) -> bool:
    return param.paths == (f"?.{param.name}",)


def _is_run_context(graph: CallGraph, param: Step) -> bool:
    catalog = graph.project.catalog
    if _is_untyped(param):
        return param.name in catalog.words["trusted_names"]
    return catalog.has("run_context", graph.resolve(param))


def _start_parameters(
    graph: CallGraph, taint: Taint, entry: EntryPoint, kind: Kind
) -> None:
    catalog = graph.project.catalog
    for place in _parameters(graph, entry.name):
        param = place.step
        paths = graph.resolve(param)
        is_request = entry.kind == "route" and paths == ("?.request",)
        if is_request or catalog.has("request", paths):
            request: Kind = "notification" if kind == "raw" else "request"
            taint.start(place, request, "takes a request")
        elif not (
            catalog.has("trusted_parameter", paths) or _is_run_context(graph, param)
        ):
            is_scalar = any(p in ("builtins.str()", "builtins.int()") for p in paths)
            if kind != "raw" or not is_scalar:  # A path or query value is not the body.
                taint.start(place, kind, f"takes `{param.name}` from its caller")


def _start_subscription(graph: CallGraph, taint: Taint, entry: EntryPoint) -> None:
    _start_parameters(graph, taint, entry, "raw")
    for place in graph.steps_of(entry.name):
        step = place.step
        owners = [path.rpartition(".")[0] for path in step.paths]
        is_body = step.name in graph.project.catalog.words["request_bodies"]
        if is_body and graph.project.catalog.has("request", owners):
            taint.start(place, "raw", "reads a Subscription's body")


def _start_requests(graph: CallGraph, taint: Taint, actor_modules: list[str]) -> None:
    """Only modules next to an `Actor` can feed one, so only they are looked at."""
    project = graph.project
    files = graph.users(actor_modules)
    imported = {
        i.module
        for f in files
        if f.path in project.facts
        for i in project.facts[f.path].imports
    }
    files += [
        f
        for name in sorted(imported)
        for f in project.layout.modules.get(name, ())
        if graph.mentions(f, "request")
    ]
    units = graph.load(dict.fromkeys(files))
    for entry in entry_points(graph, units):
        if entry.kind == "route":
            _start_parameters(graph, taint, entry, "input")
    for unit in units:
        for index, step in enumerate(unit.steps):
            if step.op in ("param", "ref", "get") and step.name == "request":
                is_untyped = step.paths == ("?.request",) or step.op == "get"
                if is_untyped or project.catalog.has("request", step.paths):
                    taint.start(Place(unit, index), "request", "takes a request")


def _finding(arrival: Arrival) -> Finding:
    source = arrival.chain[0]
    at = source if arrival.sink == "sql" else arrival.chain[-1]
    code, template = _MESSAGES[arrival.sink]
    what = _ORIGINS.get(arrival.kind) or source.action.removeprefix("names ")
    message = template.format(name=spell(at.module, at.function), what=what)
    return Finding.at(at, code, message, arrival.chain)
