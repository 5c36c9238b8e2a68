"""Following patient data and callers' input forward, through calls, fields and files.

Each fact is a label on a step, in the context of the parameter by which it entered
the function. A function is walked once for each such entry and its results are
reused, so cycles end and the work grows with the code that the data reaches.
"""

from collections import deque
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ..facts.flow_records import CONSTANT, ENUMERATED, Step
from .binding import Binder
from .callgraph import CallGraph
from .labels import FROM_CALLER, REQUESTS, Kind, Label, Transfers
from .reach import Hop
from .roles import Roles
from .units import Place

Sink = Literal["model", "log", "actor", "host", "sql"]

# What must not reach each sink, and what the sink does with it.
_SINKS: dict[Sink, tuple[tuple[Kind, ...], str]] = {
    "model": (("raw",), "passes it to a model"),
    "log": (("raw", "screened", "guarded"), "logs it"),
    "actor": (("argument", "input"), "makes an Actor of it"),
    "host": (("argument", "raw", "screened"), "connects to it"),
    "sql": (("sql",), "runs it"),
}

# Recursion wraps data in ever new ways. Past this many, all of an argument counts.
_MAX_LABELS = 6

# A field or variable is shared by all who use it, so each one blurs where data goes.
_MAX_STORES = 4
# Longer paths are seldom real, and following them all would walk the whole project.
_MAX_HOPS = 16
_MAX_INPUT_HOPS = 8
_READS_STORED = "reads it from"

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

    def stores(self) -> int:
        return sum(hop.action.startswith(_READS_STORED) for hop in self.hops())


class Arrival(NamedTuple):
    sink: Sink
    kind: Kind
    chain: tuple[Hop, ...]


class Taint:
    """`tools` are the functions whose result a model reads.

    `run_contexts` are their parameters that hold the local state of an agent's run.
    """

    def __init__(
        self,
        graph: CallGraph,
        roles: Roles,
        tools: Collection[str] = (),
        run_contexts: Sequence[Place] = (),
    ) -> None:
        self._graph = graph
        self._roles = roles
        self._binder = Binder(graph)
        self._transfers = Transfers(graph, roles)
        self._words = graph.project.catalog.words
        self._tools = tools
        self._run_contexts = run_contexts
        self.facts: set[Fact] = set()
        self._queue: deque[tuple[Fact, Trail]] = deque()
        self._calls: dict[Context, list[tuple[Place, Context, Trail]]] = {}
        self._entered: dict[Place, set[Label]] = {}
        self._results: dict[Context, list[tuple[Step, Label]]] = {}
        self._arrivals: dict[tuple[Sink, str, int, int], Arrival] = {}

    def start(self, place: Place, kind: Kind, action: str) -> None:
        # One of a few listed values can choose a host, but not name one.
        label = Label(kind, is_past_host=ENUMERATED in place.step.marks)
        self._add(Fact(place, label), Trail(place.hop(action)))

    def run(self) -> list[Arrival]:
        while self._queue:
            fact, trail = self._queue.popleft()
            takers = fact.place.takers()
            check = self._host_check(fact, takers)
            for place, slot in takers:
                is_vetted = check and not 0 < place.step.line <= check
                source = fact._replace(label=fact.label.vetted()) if is_vetted else fact
                self._enter(place, slot, source, trail)
        return list(self._arrivals.values())

    def _add(self, fact: Fact, trail: Trail) -> None:
        is_new = fact not in self.facts and not self._is_covered(fact)
        if is_new and fact.place.position != CONSTANT:
            self.facts.add(fact)
            self._queue.append((fact, trail))

    def _is_covered(self, fact: Fact) -> bool:
        """Where a whole value is the caller's, a part of it goes nowhere new."""
        place, label, context = fact
        return label.kind in FROM_CALLER and (
            (place, Label(label.kind), context) in self.facts
            or (place, Label(label.kind, (), label.is_past_host), context) in self.facts
        )

    def _host_check(self, fact: Fact, takers: list[tuple[Place, int]]) -> int:
        """The first line on which a helper checks this value's host; 0 for none."""
        label = fact.label
        if len(takers) < 2 or label.is_past_host or label.kind not in _SINKS["host"][0]:
            return 0
        checks = (p for p, slot in takers if slot and self._roles.checks_host(p))
        return min((place.step.line for place in checks), default=0)

    def _enter(self, place: Place, slot: int, source: Fact, trail: Trail) -> None:
        step = place.step
        if step.op == "call":
            self._call(place, slot, source, trail)
        elif step.op in ("exit", "out"):
            self._leave(place, source, trail)
        elif step.op == "cell":
            self._store(place, source, trail)
        elif label := self._transfers.through(step, source.label):
            self._carry(place, label, source, trail)

    def _carry(self, place: Place, label: Label, source: Fact, trail: Trail) -> None:
        if source.label.kind in REQUESTS and place.step.line:
            trail = Trail(place.hop("reads the request"))
        self._add(Fact(place, label, source.context), trail)

    def _store(self, place: Place, source: Fact, trail: Trail) -> None:
        """Whoever reads a variable or field may get what anyone put there."""
        stored = Fact(place, source.label)
        if stored not in self.facts:
            self._add(stored, trail)
            variable = place.unit.qualify(place.step.name)
            is_input = source.label.kind in FROM_CALLER
            if trail.stores() >= (1 if is_input else _MAX_STORES):
                return
            for reader in self._graph.readers(variable, is_local=is_input):
                hop = reader.hop(f"{_READS_STORED} {variable}")
                longer = Trail(hop, trail) if hop.line else trail
                self._add(Fact(reader, source.label), longer)

    def _leave(self, place: Place, source: Fact, trail: Trail) -> None:
        step, label, context = place.step, source.label, source.context
        name = place.unit.qualify(step.function)
        if step.op == "exit" and label.kind == "raw":
            if self._roles.is_screened_by_decorator(name):
                label = label._replace(kind="screened")
            elif name in self._tools:
                self._arrive(
                    "model", source.place, label, trail, "returns it from a tool"
                )
        if context is not None and context[0] == name:
            results = self._results.setdefault(context, [])
            if (step, label) not in results:
                results.append((step, label))
                for call, outer, before in list(self._calls[context]):
                    self._hand_back(name, step, Fact(call, label, outer), before)
        elif (left := Fact(place, label)) not in self.facts:
            self.facts.add(left)
            # An argument goes back only the way that it came, or within its file.
            for call in self._binder.callers(name, is_local=label.kind == "argument"):
                if self._roles.of(call.step) in ("", "fhir_read", "response"):
                    self._hand_back(name, step, Fact(call, label), trail)

    def _hand_back(self, name: str, end: Step, at_call: Fact, trail: Trail) -> None:
        call = at_call.place
        is_result = end.op == "exit"
        places = [call] if is_result else self._binder.arguments(call, name, end.name)
        for place in places:
            if (fact := Fact(place, at_call.label, at_call.context)) not in self.facts:
                self._add(fact, Trail(call.hop(f"gets it from {name}"), trail))

    def _call(self, place: Place, slot: int, source: Fact, trail: Trail) -> None:
        step, label, roles = place.step, source.label, self._roles
        if slot:
            self._take_argument(place, slot, label, trail)
        is_followed = roles.of(step) in ("", "fhir_read")
        targets = self._binder.targets(place) if is_followed else []
        limit = _MAX_INPUT_HOPS if label.kind in FROM_CALLER else _MAX_HOPS
        for name in targets if targets and len(trail.hops()) < limit else ():
            self._descend(place, slot, name, source, trail)
        # A class with no `__init__` of its own is a record of its arguments.
        if any(n.endswith((".__init__", "call__")) or n[-2:] != "__" for n in targets):
            return
        if label.kind == "sql":
            if source.context and slot and roles.has_effect(step):
                self._arrive("sql", place, label, trail)
        elif result := self._transfers.result(step, slot, label):
            self._carry(place, result, source, trail)

    def _take_argument(
        self, call: Place, slot: int, label: Label, trail: Trail
    ) -> None:
        step, roles = call.step, self._roles
        role, keyword = roles.of(step), step.keywords[slot - 1]
        if role == "model" and roles.is_local_state(step, keyword):
            for param in self._run_contexts:
                hop = call.hop(
                    f"passes it to {param.unit.qualify(param.step.function)}"
                )
                self._add(Fact(param, label.inside(keyword)), Trail(hop, trail))
        elif role in ("model", "log", "actor"):
            self._arrive(role, call, label, trail)
        is_address = all(part in self._words["host_keys"] for part in label.parts)
        if is_address and not label.is_past_host:
            if (keyword or slot - 1) in roles.host_slot(step):
                self._arrive("host", call, label, trail)

    def _descend(
        self, call: Place, slot: int, name: str, source: Fact, trail: Trail
    ) -> None:
        for param, change in self._binder.parameters(call.step, slot, name):
            label = (
                self._transfers.through(change, source.label)
                if change
                else source.label
            )
            if label is None:
                continue
            known = self._entered.setdefault(param, set())
            if label not in known and len(known) >= _MAX_LABELS:
                label = label._replace(parts=())
            known.add(label)
            context = name, param.position, label
            self._calls.setdefault(context, []).append((call, source.context, trail))
            hop = call.hop(f"passes it to {name}")
            self._add(Fact(param, label, context), Trail(hop, trail))
            for end, result in list(self._results.get(context, ())):
                self._hand_back(name, end, Fact(call, result, source.context), trail)

    def _arrive(
        self, sink: Sink, at: Place, label: Label, trail: Trail, action: str = ""
    ) -> None:
        kinds, usual_action = _SINKS[sink]
        if label.kind in kinds:
            chain = Trail(at.hop(action or usual_action), trail).hops()
            where = chain[0] if sink == "sql" else chain[-1]
            key = sink, where.path, where.line, where.column
            self._arrivals.setdefault(key, Arrival(sink, label.kind, chain))
