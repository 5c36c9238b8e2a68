"""What data is, and what one step or library call makes of it."""

from typing import Literal, NamedTuple

from ..catalog.patterns import last_name
from ..facts.flow_records import CONSTANT, Step
from .callgraph import CallGraph
from .roles import Roles

Kind = Literal[
    "raw",  # FHIR content that has not been screened
    "response",  # an HTTP response that holds some
    "search",  # a lazy search, whose items are raw
    "guarded",  # what the guard returns
    "scanned",  # a report on raw text, which also holds that text
    "screened",  # the content inside that
    "argument",  # what a model passed to a tool
    "request",  # an inbound request
    "notification",  # the request of a FHIR Subscription
    "input",  # what a caller put into a request
    "sql",  # a statement with no tenant constraint
]

REQUESTS = ("request", "notification")
FROM_CALLER = ("argument", "input")
# These are no text, so nothing of them is left in a string that they are put into.
_HANDLES = (*REQUESTS, "search", "scanned")
_MAX_PARTS = 3


class Label(NamedTuple):
    """`parts` says where in the value the data is, the outermost last."""

    kind: Kind
    parts: tuple[str, ...] = ()
    is_past_host: bool = False

    def vetted(self) -> "Label":
        return self._replace(is_past_host=True)

    def inside(self, name: str) -> "Label":
        parts = (*self.parts, name)
        return self._replace(parts=parts if len(parts) <= _MAX_PARTS else ())


class Transfers:
    def __init__(self, graph: CallGraph, roles: Roles) -> None:
        self._graph = graph
        self._roles = roles
        self._catalog = graph.project.catalog

    def through(self, step: Step, label: Label) -> Label | None:
        """The label after any step but a call."""
        if step.op == "join":
            return label
        if step.op == "get":
            return self._part(label, step.name)
        if step.op == "put":
            return label.inside(step.name)
        if step.op == "vetted":
            is_callers = label.kind in FROM_CALLER
            return None if is_callers else label.vetted()
        if label.kind in ("sql", *_HANDLES):
            return None
        return Label(label.kind, (), label.is_past_host or step.op == "path")

    def result(self, call: Step, slot: int, label: Label) -> Label | None:
        """What a call gives back, if it runs none of the project's functions."""
        match self._roles.of(call):
            case "" if slot:
                return self._of_argument(call, slot, label)
            case "":
                return self._of_receiver(call, label)
            case "vets_host" if label.kind in ("raw", "screened"):
                return label.vetted()
            case "scan" if label.kind == "raw":
                return Label("scanned")
            case "guard" if label.kind in FROM_CALLER:  # Screened, but still theirs.
                return label.inside("value")
        return None

    def _part(self, label: Label, name: str) -> Label | None:
        """The label on `value.name` or `value[name]`; an empty name is any item."""
        if label.parts:
            part = label.parts[-1]
            # A named tuple's fields are also its items.
            fits = not name or part in ("", name) or name.isdigit() > part.isdigit()
            return label._replace(parts=label.parts[:-1]) if fits else None
        words = self._catalog.words
        match label.kind:
            case "raw" | "screened":
                return None if name in words["resource_details"] else label
            case "response" if name == "raise_for_status":  # httpx gives it back.
                return label
            case "response":
                return None if name in words["response_details"] else Label("raw")
            case "search":
                return None if name else Label("raw")
            case "guarded":
                return Label("screened") if name in words["screened_parts"] else None
            case "scanned" if name == "text":
                return Label("raw")
            case "scanned":
                return Label("screened") if name in words["screened_parts"] else None
            case "notification":
                return Label("raw") if name in words["request_bodies"] else None
            case "request":
                return Label("input") if name in words["request_parts"] else None
        return label

    def _of_receiver(self, call: Step, label: Label) -> Label | None:
        if self._roles.host_slot(call):
            return None
        if not call.name:  # A lambda stands for what it gives.
            return label if label.kind in ("raw", "response", "screened") else None
        # With a constant key, the receiver's step has already taken that part.
        has_key = call.inputs[1:2] == (CONSTANT,)
        if call.name in ("get", "pop") and label.parts and not has_key:
            return label._replace(parts=label.parts[:-1])
        if call.name in ("get", "pop", "copy", "values"):
            return label
        if call.name == "items" and label.parts:
            side = "" if label.parts[-1] == "key" else "1"
            return label._replace(parts=label.parts[:-1]).inside(side).inside("")
        if label.parts:
            return None if self._roles.has_effect(call) else label._replace(parts=())
        return self._part(label, call.name)

    def _of_argument(self, call: Step, slot: int, label: Label) -> Label | None:
        roles, keyword = self._roles, call.keywords[slot - 1]
        is_outbound = bool(roles.host_slot(call))
        if call.name in ("get", "pop", "setdefault") and not is_outbound:
            is_default = slot == 2 and not keyword
            return label if is_default else None
        if keyword == "key" or label.kind in _HANDLES:
            return None
        paths = self._graph.resolve(call)
        if record := next(filter(self._graph.linker.definition, paths), None):
            if keyword.startswith("*"):
                return label
            return label.inside(keyword or self._field(record, slot - 1))
        if label.kind == "guarded":
            if any(last_name(path) in ("asdict", "astuple", "vars") for path in paths):
                return Label("screened")
            return label if label.parts else None
        is_answer = is_outbound or roles.has_effect(call) or label.kind in FROM_CALLER
        if is_answer and not roles.keeps_content(call):
            return None
        if self._catalog.has("same_object", paths):
            return label
        kind = "raw" if label.kind == "response" else label.kind
        # A request holds its body too, but goes only where its URL says.
        is_body = is_outbound and (keyword or slot - 1) not in roles.host_slot(call)
        return Label(kind, (), label.is_past_host or is_body)

    def _field(self, record: str, position: int) -> str:
        """The field that a plain record's argument fills; empty if it is not known."""
        graph = self._graph
        module, _, own = record.rpartition(":")
        unit = graph.unit(module)
        if unit is None or any(":" in b for b in graph.linker.ancestors(record)[1:]):
            return ""
        fields = [
            last_name(name)
            for name, symbol in unit.flows.symbols.items()
            if symbol.kind == "value" and name.rpartition(".")[0] == own
        ]
        # A constant of the class would shift the positions.
        is_plain = not any(name.isupper() or name[0] == "_" for name in fields)
        return fields[position] if is_plain and position < len(fields) else ""
