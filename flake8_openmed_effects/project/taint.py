"""Following patient data and callers' input forward, through calls, fields and files.

Each fact is a label on a step, in the context of the parameter by which it entered
the function. A function is walked once for each such entry and its results are
reused, so cycles end and the work grows with the code that the data reaches.
"""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..catalog.model import Slot
from ..catalog.patterns import last_name
from ..facts import flow_records as flow
from ..facts.flow_records import CONSTANT, Function, Step
from .callgraph import CallGraph, Place, Unit
from .reach import Hop
from .roles import Roles

Kind = Literal[
    "raw",  # FHIR content that has not been screened
    "response",  # an HTTP response that holds some
    "search",  # a lazy search, whose items are raw
    "guarded",  # what the guard returns
    "screened",  # the content inside that
    "argument",  # what a model passed to a tool
    "request",  # an inbound request
    "notification",  # the request of a FHIR Subscription
    "input",  # what a caller put into a request
    "sql",  # a statement with no tenant constraint
]
Sink = Literal["model", "log", "actor", "host", "sql"]

_MAX_PARTS = 3
_REACHES: dict[Sink, tuple[Kind, ...]] = {
    "model": ("raw",),
    "log": ("raw", "screened"),
    "actor": ("argument", "input"),
    "host": ("argument", "raw", "screened"),
}


class Label(NamedTuple):
    """`parts` says where in the value the data is, the outermost last."""

    kind: Kind
    parts: tuple[str, ...] = ()
    is_past_host: bool = False


# The function, parameter and label by which data entered.
Context = tuple[str, int, Label] | None


class Fact(NamedTuple):
    place: Place
    label: Label
    context: Context = None


class Trail(NamedTuple):
    """The hops so far, the latest first."""

    hop: Hop
    before: "Trail | None" = None

    def hops(self) -> tuple[Hop, ...]:
        found, trail = [self.hop], self.before
        while trail:
            found.append(trail.hop)
            trail = trail.before
        return tuple(reversed(found))


class Arrival(NamedTuple):
    sink: Sink
    kind: Kind
    chain: tuple[Hop, ...]


class Taint:
    """`tools` are the functions whose result a model reads."""

    def __init__(self, graph: CallGraph, roles: Roles, tools: set[str]) -> None:
        self._graph = graph
        self._roles = roles
        self._words = graph.project.catalog.words
        self._tools = tools
        self._seen: set[Fact] = set()
        self._queue: deque[tuple[Fact, Trail]] = deque()
        self._calls: dict[Context, list[tuple[Place, Context, Trail]]] = {}
        self._results: dict[Context, list[tuple[Step, Label]]] = {}
        self._arrivals: dict[tuple[Sink, str, int, int], Arrival] = {}

    def start(self, place: Place, kind: Kind, action: str) -> None:
        self._add(Fact(place, Label(kind)), Trail(place.unit.hop(place.step, action)))

    def run(self) -> list[Arrival]:
        while self._queue:
            fact, trail = self._queue.popleft()
            unit = fact.place.unit
            for index, slot in unit.successors.get(fact.place.position, ()):
                self._enter(Place(unit, index), slot, fact, trail)
        return list(self._arrivals.values())

    def _add(self, fact: Fact, trail: Trail) -> None:
        if fact not in self._seen and fact.place.position != CONSTANT:
            self._seen.add(fact)
            self._queue.append((fact, trail))

    def _enter(self, place: Place, slot: int, source: Fact, trail: Trail) -> None:
        step = place.step
        if step.op == "call":
            self._call(place, slot, source, trail)
        elif step.op in ("exit", "out"):
            self._leave(place, source, trail)
        elif step.op == "cell":
            self._store(place, source, trail)
        elif label := self._through(step, source.label):
            if source.label.kind in ("request", "notification") and step.line:
                trail = Trail(place.unit.hop(step, "reads the request"))
            self._add(Fact(place, label, source.context), trail)

    def _through(self, step: Step, label: Label) -> Label | None:
        if step.op == "join":
            return label
        if step.op == "get":
            return self._part(label, step.name)
        if step.op == "put":
            parts = (*label.parts, step.name)
            return label._replace(parts=parts if len(parts) <= _MAX_PARTS else ())
        if step.op == "vetted":
            is_callers = label.kind in ("argument", "input")
            return None if is_callers else label._replace(is_past_host=True)
        if label.kind in ("sql", "request", "notification", "search"):
            return None
        return Label(label.kind, (), label.is_past_host or step.op == "path")

    def _part(self, label: Label, name: str) -> Label | None:
        """The label on `value.name` or `value[name]`; an empty name is any item."""
        if label.parts:
            fits = not name or label.parts[-1] in ("", name)
            return label._replace(parts=label.parts[:-1]) if fits else None
        words = self._words
        match label.kind:
            case "raw" | "screened":
                return None if name in words["resource_details"] else label
            case "response":
                return None if name in words["response_details"] else Label("raw")
            case "search":
                return None if name else Label("raw")
            case "guarded":
                return Label("screened") if name in words["screened_parts"] else None
            case "notification":
                return Label("raw") if name in words["request_bodies"] else None
            case "request":
                return Label("input") if name in words["request_parts"] else None
        return label

    def _store(self, place: Place, source: Fact, trail: Trail) -> None:
        """Whoever reads a variable or field may get what anyone put there."""
        stored = Fact(place, source.label)
        if stored not in self._seen:
            self._add(stored, trail)
            variable = f"{place.unit.file.module}:{place.step.name}"
            for reader in self._graph.readers(variable):
                hop = reader.unit.hop(reader.step, f"reads it from {variable}")
                self._add(
                    Fact(reader, source.label), Trail(hop, trail) if hop.line else trail
                )

    def _leave(self, place: Place, source: Fact, trail: Trail) -> None:
        step, label, context = place.step, source.label, source.context
        name = f"{place.unit.file.module}:{step.function}"
        if step.op == "exit" and name in self._tools:
            self._arrive("model", source.place, label, trail, "returns it from a tool")
        if context is not None and context[0] == name:
            results = self._results.setdefault(context, [])
            if (step, label) not in results:
                results.append((step, label))
                for call, outer, before in list(self._calls[context]):
                    self._hand_back(call, name, step, Fact(call, label, outer), before)
        elif (left := Fact(place, label)) not in self._seen:
            self._seen.add(left)
            for call in self._graph.callers(name):
                if self._roles.of(call.step) in ("", "fhir_read", "response"):
                    self._hand_back(call, name, step, Fact(call, label), trail)

    def _hand_back(
        self, call: Place, name: str, end: Step, fact: Fact, trail: Trail
    ) -> None:
        trail = Trail(call.unit.hop(call.step, f"gets it from {name}"), trail)
        if end.op == "exit":
            self._add(fact, trail)
            return
        for slot, source in enumerate(call.step.inputs):
            for param, _ in self._parameters(call.step, slot, name):
                if param.step.name == end.name:
                    self._add(fact._replace(place=Place(call.unit, source)), trail)

    def _call(self, place: Place, slot: int, source: Fact, trail: Trail) -> None:
        step, label, roles = place.step, source.label, self._roles
        role = roles.of(step)
        host = roles.host_slot(step)
        if slot and role in ("model", "log", "actor"):
            what = {
                "model": "passes it to a model",
                "log": "logs it",
                "actor": "makes an Actor of it",
            }
            self._arrive(role, place, label, trail, what[role])
        if slot and _fills(step, slot, host) and not label.is_past_host:
            if not label.parts or label.parts == ("0",):  # `(host, port)`
                self._arrive("host", place, label, trail, "connects to it")
        targets = self._graph.targets(step)
        if role == "vets_host" and label.kind in ("raw", "screened"):
            self._add(
                Fact(place, label._replace(is_past_host=True), source.context), trail
            )
        elif targets and role in ("", "fhir_read"):
            for name in targets:
                self._descend(place, slot, name, source, trail)
            if any(
                name.endswith((".__init__", ".__call__")) or "__" not in name[-2:]
                for name in targets
            ):
                return
        if label.kind == "sql":
            if source.context and slot and roles.has_effect(step):
                self._arrive("sql", place, label, trail, "runs it")
        elif role == "" and (result := self._result(step, slot, label, bool(host))):
            if label.kind in ("request", "notification"):
                trail = Trail(place.unit.hop(step, "reads the request"))
            self._add(Fact(place, result, source.context), trail)

    def _result(
        self, call: Step, slot: int, label: Label, is_outbound: bool
    ) -> Label | None:
        """What a call of a library, or of something unknown, gives back."""
        roles = self._roles
        if slot == 0:
            if not call.name or is_outbound:
                return None
            if call.name in ("get", "pop") and label.parts and not self._has_key(call):
                return label._replace(parts=label.parts[:-1])
            if call.name in ("get", "pop", "copy", "values"):
                return label
            if label.parts:
                return None if roles.has_effect(call) else label._replace(parts=())
            return self._part(label, call.name)
        keyword = call.keywords[slot - 1]
        if call.name in ("get", "pop", "setdefault") and not is_outbound:
            return (
                label if slot == 2 and not keyword else None
            )  # The default, not the key.
        if keyword == "key" or label.kind in ("request", "notification", "search"):
            return None
        paths = self._graph.resolve(call)
        if any(
            self._graph.linker.definition(path) for path in paths
        ):  # A plain record.
            is_spread = keyword.startswith("*")
            return (
                label if is_spread else self._through(Step("put", name=keyword), label)
            )
        if label.kind == "guarded":
            opens = any(
                last_name(path) in ("asdict", "astuple", "vars") for path in paths
            )
            return Label("screened") if opens else label if label.parts else None
        keeps = roles.keeps_content(call)
        if not keeps and (
            is_outbound or roles.has_effect(call) or label.kind in ("argument", "input")
        ):
            return None
        if self._graph.project.catalog.has("same_object", paths):
            return label
        kind = "raw" if label.kind == "response" else label.kind
        return Label(kind, (), label.is_past_host)

    def _has_key(self, call: Step) -> bool:
        return len(call.inputs) > 1 and call.inputs[1] == CONSTANT

    def _descend(
        self, call: Place, slot: int, name: str, source: Fact, trail: Trail
    ) -> None:
        for param, change in self._parameters(call.step, slot, name):
            label: Label | None = source.label
            if change and label:
                label = self._through(change, label)
            if label is None:
                continue
            context = name, param.position, label
            self._calls.setdefault(context, []).append((call, source.context, trail))
            hop = call.unit.hop(call.step, f"passes it to {name}")
            self._add(Fact(param, label, context), Trail(hop, trail))
            for end, result in list(self._results.get(context, ())):
                self._hand_back(
                    call, name, end, Fact(call, result, source.context), trail
                )

    def _parameters(
        self, call: Step, slot: int, name: str
    ) -> Iterator[tuple[Place, Step | None]]:
        """The parameters that a call's input fills, and its change on the way."""
        found = self._graph.function(name)
        if found is None:
            return
        unit, function = found
        params = [Place(unit, index) for index in function.params]
        if function.is_method and self._is_bound(call, name, unit, function):
            if slot == 0 and not name.endswith("init__"):
                yield params[0], None
            params = params[1:]
        elif name.endswith(("enter__", "exit__")):
            return
        if slot:
            yield from _bind(call.keywords, slot - 1, params)

    def _is_bound(self, call: Step, name: str, unit: Unit, function: Function) -> bool:
        """False for `Base.method(self, ...)`, which passes its instance by hand."""
        takes_class = not unit.steps[function.params[0]].paths[0].endswith("()")
        owners = (
            path.rpartition(".")[0]
            for path in call.paths
            if last_name(path) == last_name(name)
        )
        resolved = self._graph.linker.resolve_all(owners)
        return takes_class or not any(map(self._graph.linker.definition, resolved))

    def _arrive(
        self, sink: Sink, at: Place, label: Label, trail: Trail, action: str
    ) -> None:
        if sink == "sql" or label.kind in _REACHES[sink]:
            hop = at.unit.hop(at.step, action)
            arrival = Arrival(sink, label.kind, Trail(hop, trail).hops())
            where = arrival.chain[0] if sink == "sql" else hop
            self._arrivals.setdefault(
                (sink, where.path, where.line, where.column), arrival
            )


def _fills(call: Step, slot: int, wanted: Slot) -> bool:
    keyword = call.keywords[slot - 1]
    return keyword in wanted if keyword else slot - 1 in wanted


def _bind(
    keywords: tuple[str, ...], position: int, params: list[Place]
) -> Iterator[tuple[Place, Step | None]]:
    keyword = keywords[position]
    gatherers = {
        mark: p for p in params for mark in p.step.marks if mark.startswith("*")
    }
    named = [p for p in params if p not in gatherers.values()]
    positional = [p for p in named if flow.KEYWORD_ONLY not in p.step.marks]
    if keyword.startswith("*"):
        for param in positional[position:] if keyword == "*" else named:
            yield param, Step("get", name="" if keyword == "*" else param.step.name)
        if keyword in gatherers:
            yield gatherers[keyword], None
        return
    own = (
        [p for p in named if p.step.name == keyword]
        if keyword
        else positional[position:][:1]
    )
    if own:
        yield own[0], None
    elif rest := gatherers.get("**" if keyword else "*"):
        yield rest, Step("put", name=keyword)
