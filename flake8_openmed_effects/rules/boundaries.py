"""OME303 and OME304: a boundary adapter is tested, and acts only through `dispatch`."""

from collections.abc import Iterator

from ..catalog.patterns import last_name
from ..facts import flow_records as flow
from ..facts.flow_records import Step
from ..project.callgraph import CallGraph
from ..project.roles import Roles
from ..project.units import Place, Unit
from .finding import Finding
from .writes import writes_from


def boundary_findings(
    graph: CallGraph, roles: Roles, units: list[Unit]
) -> Iterator[Finding]:
    names = graph.project.catalog.role("verdict").by_name
    judging = [unit for unit in units if not unit.by_name.keys().isdisjoint(names)]
    # To learn that a function gives no verdict takes a walk of all that it reaches.
    files = graph.project.layout.checked() if judging else ()
    if not any(graph.mentions(file, "BoundaryVerdict") for file in files):
        return
    adapters = {
        name: dispatch
        for unit in judging
        for own in unit.flows.functions
        if (dispatch := _dispatch_of(graph, roles, name := f"{unit.file.module}:{own}"))
    }
    if not adapters:
        return
    handed = _handed_to_suite(graph, roles, [*units, *graph.load_tests("adversarial")])
    handed |= {name for name in adapters if "." + last_name(name) in handed}
    tested = {visit.name for visit in graph.walk(sorted(handed))}
    helpers = {
        t
        for name in adapters
        for p in graph.steps_of(name)
        for t in graph.targets(p.step)
        if t != name
    }
    for name, dispatch in adapters.items():
        module, _, own = name.rpartition(":")
        unit = dispatch.unit
        if name not in tested and name not in helpers:
            function = unit.flows.functions[own]
            message = (
                f"Boundary adapter `{name}` is never handed to the adversarial suite"
            )
            yield Finding(
                unit.file.path,
                function.line,
                function.column,
                "OME303",
                message,
                module,
                own,
            )
        for chain in writes_from(graph, name, lambda step: step.op != "mention"):
            message = f"Boundary adapter `{name}` writes outside `dispatch`"
            yield Finding.at(chain[0], "OME304", message, chain)
        for place in graph.steps_of(name):
            step = place.step
            if flow.AFTER + dispatch.step.name in step.marks and _denies(graph, step):
                message = f"Boundary adapter `{name}` can deny after it has dispatched"
                yield Finding.at(unit.hop(step, "denies"), "OME304", message)


def _dispatch_of(graph: CallGraph, roles: Roles, name: str) -> Place | None:
    """The `dispatch` parameter, if the function has the shape of an adapter."""
    found = graph.function(name)
    if found is None:
        return None
    unit, function = found
    params = [Place(unit, index) for index in function.params[function.is_method :]]
    has_more = any(set(p.step.marks) <= {flow.ENUMERATED} for p in params[2:])
    if len(params) < 2 or has_more:
        return None
    is_called = any(
        flow.AFTER + params[1].step.name in step.marks
        or (
            step.op == "call"
            and not step.keywords
            and f"?.{params[1].step.name}" in step.paths
        )
        for step in (place.step for place in graph.steps_of(name))
    )
    if not is_called and params[1].step.name.strip("_") != "dispatch":
        return None
    calls = (p.step for v in graph.walk([name]) for p in graph.steps_of(v.name))
    gives_verdict = any(
        step.op == "call" and roles.of(step) == "verdict" for step in calls
    )
    return params[1] if gives_verdict else None


def _denies(graph: CallGraph, call: Step) -> bool:
    """A denial, or a helper that can give one."""
    catalog = graph.project.catalog
    inside = (
        p.step for v in graph.walk(graph.targets(call)) for p in graph.steps_of(v.name)
    )
    return call.op == "call" and (
        catalog.has("denial", graph.resolve(call))
        or any(catalog.has("denial", graph.resolve(step)) for step in inside)
    )


def _handed_to_suite(graph: CallGraph, roles: Roles, units: list[Unit]) -> set[str]:
    names = graph.project.catalog.role("suite").by_name
    pending = [
        Place(unit, argument)
        for unit in units
        for name in names
        for step in (unit.steps[index] for index in unit.by_name.get(name, ()))
        if step.op == "call" and roles.of(step) == "suite"
        for argument in step.inputs[1:]
    ]
    found: set[str] = set()
    for place in pending:
        found |= graph.referenced(place)
        if (
            place.position != flow.CONSTANT
            and place.step.op == "get"
            and not place.step.paths
        ):
            found.add("." + place.step.name)  # A method of a fixture with no type.
        for param in graph.parameters_behind(place):
            pending += [p for p in _suppliers(graph, param) if p not in pending]
    return found


def _suppliers(graph: CallGraph, param: Place) -> Iterator[Place]:
    """What fills a test's parameter: `parametrize`, a fixture, or its callers."""
    unit, step = param.unit, param.step
    yield from (
        Place(unit, index) for index in unit.flows.functions[step.function].decorators
    )
    for other in [unit, *graph.load_tests(f"def {step.name}(")]:
        for name, fixture in other.flows.functions.items():
            if name.rpartition(".")[2] == step.name:
                yield from (
                    Place(other, index) for index in (fixture.exit, *fixture.decorators)
                )
    for call in graph.callers(f"{unit.file.module}:{step.function}"):
        yield from (Place(call.unit, index) for index in call.step.inputs[1:])
