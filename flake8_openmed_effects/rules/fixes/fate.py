"""What becomes of a value, in any file: whether a screened copy can stand in for it."""

import re
from typing import NamedTuple

from ...catalog.patterns import root_name
from ...project.callgraph import CallGraph
from ...project.roles import Roles
from ...project.taint import Taint
from ...project.units import Place
from .document import Unfixable

_PLAIN_ATTRIBUTES = frozenset([*dir(dict), *dir(list), *dir(str)])
_ENDS_IN_AWAIT = re.compile(r"\bawait[\s(]*$")


class Fate(NamedTuple):
    uses_attributes: bool
    is_written: bool
    is_screened: bool
    is_awaited: bool

    def require_unwritten(self) -> None:
        if self.is_written:
            raise Unfixable("the content is also written out, which must not change")

    def require_free(self) -> None:
        self.require_unwritten()
        if self.is_screened:
            raise Unfixable("the guard is already there on some paths")


def fate_of(graph: CallGraph, roles: Roles, place: Place) -> Fate:
    taint = Taint(graph, roles)
    taint.start(place, "raw", "")
    taint.run()
    uses = [
        (taker.step, slot, bool(fact.label.parts))
        for fact in taint.facts
        if fact.label.kind == "raw"
        for taker, slot in fact.place.takers()
    ]
    given = [step for step, slot, _ in uses if slot and step.op == "call"]
    verbs = graph.project.catalog.words["write_verbs"]
    return Fate(
        # A subscript is a `get` too, but has no place of its own.
        uses_attributes=any(
            step.name not in _PLAIN_ATTRIBUTES
            for step, slot, is_inside in uses
            if step.op in ("get", "call") and step.line and step.name
            if not slot and not is_inside
        ),
        is_written=any(
            roles.has_effect(call)
            or (call.name in verbs and "builtins" not in map(root_name, call.paths))
            for call in given
            if roles.of(call) not in ("model", "log", "guard")
        ),
        is_screened=any(roles.of(call) == "guard" for call in given),
        is_awaited=_is_awaited(graph, place),
    )


def _is_awaited(graph: CallGraph, place: Place) -> bool:
    """Whether the very object that a call gives is awaited, or left to asyncio."""
    pending = [place]
    for current in pending:
        for taker, slot in current.takers():
            step, further = taker.step, []
            if step.op in ("join", "put") or (step.op == "get" and not step.line):
                further = [taker]
            elif slot and graph.project.catalog.has("awaits", step.paths):
                return True
            elif step.op == "exit" and not _is_coroutine(graph, taker):
                further = graph.callers(taker.unit.qualify(step.function))
                if any(_follows_await(graph, call) for call in further):
                    return True
            pending += [each for each in further if each not in pending]
    return False


def _line(graph: CallGraph, place: Place, number: int) -> str:
    return graph.project.store.reader.text(place.unit.file.path).split("\n")[number - 1]


def _is_coroutine(graph: CallGraph, end: Place) -> bool:
    function = end.unit.flows.functions[end.step.function]
    return _line(graph, end, function.line).lstrip().startswith("async ")


def _follows_await(graph: CallGraph, call: Place) -> bool:
    before = _line(graph, call, call.step.line)[: call.step.column - 1]
    return _ENDS_IN_AWAIT.search(before) is not None
