"""OME301: putting the guard where a read first gives plain JSON values."""

from collections.abc import Iterator
from typing import Literal

import libcst as cst
from libcst.helpers import parse_template_expression

from ...project.callgraph import CallGraph
from ...project.reach import Hop
from ...project.roles import Roles
from ...project.units import Place
from .document import Document, Edit, Unfixable, replacement
from .fate import Fate, fate_of
from .guards import guard_for, is_guarded, result_for
from .views import json_views

Shape = Literal["mapping", "mappings", "records", "object", "objects", "response"]

_SHAPES: tuple[Shape, ...] = ("records", "object", "objects", "mappings", "mapping")
_ONE = "{guard}.guard_fhir_input({value}).value"
_ANY = "{guard}.guard_input({value}).value"
_EACH = "({guard}.guard_fhir_input(item).value for item in {value})"
_NOT_A_CALL = "the read is not a plain call"
_NOT_AWAITED = "the read may give an awaitable, and is not awaited on the spot"


def guard_read(graph: CallGraph, document: Document, read: Hop) -> list[Edit]:
    edits = list(_Read(graph, document, read).edits())
    if not edits:
        raise Unfixable("no use of the read gives JSON that the guard could take")
    return edits


class _Read:
    def __init__(self, graph: CallGraph, document: Document, read: Hop) -> None:
        self._graph = graph
        self._roles = Roles(graph)
        self._catalog = graph.project.catalog
        self._document = document
        self._read = read
        (self._unit,) = graph.load([graph.project.layout.files[read.path]])

    def edits(self) -> Iterator[Edit]:
        document = self._document
        nodes = document.nodes_at(self._read)
        for node in nodes:
            if isinstance(node, cst.Call) and (place := self._place(node)):
                if self._roles.of(place.step) in (
                    "fhir_read",
                    "response",
                    "fhir_search",
                ):
                    yield from self._guard_call(node, place)
                    return
        if any(isinstance(node, cst.Param) for node in nodes):
            raise Unfixable("the content is a parameter, not a read")
        match nodes[-2:]:
            case [cst.Attribute(attr=part), cst.Name() as request]:
                if part.value in self._catalog.words["request_bodies"]:
                    yield from self._guard_views(request, has_items=False)
                    return
        raise Unfixable(_NOT_A_CALL)

    def _guard_call(self, call: cst.Call, place: Place) -> Iterator[Edit]:
        shape, value = self._shape(place), self._awaited(call, place)
        if shape in ("mapping", "mappings", "records"):
            if edits := self._reuse_result(value):
                yield from edits
                return
            fate = fate_of(self._graph, self._roles, place)
            if not fate.uses_attributes:
                fate.require_free()
                template = {"mapping": _ONE, "mappings": _EACH}.get(shape, _ANY)
                yield self._wrap(value, template)
                return
        is_search = shape in ("objects", "records")
        yield from self._guard_views(value, has_items=is_search)

    def _guard_views(
        self, value: cst.BaseExpression, has_items: bool
    ) -> Iterator[Edit]:
        for view in json_views(self._document, value, has_items):
            if is_guarded(self._document, view):
                continue
            if edits := self._reuse_result(view):
                yield from edits
                continue
            inner = _unawaited(view)
            place = self._place(inner)
            if place is None:
                raise Unfixable(_NOT_A_CALL)
            fate = fate_of(self._graph, self._roles, place)
            if view is inner and self._is_awaited_later(view, fate):
                raise Unfixable(_NOT_AWAITED)
            fate.require_free()
            # With options, such as Flask's `silent`, a body may come as None.
            may_be_none = isinstance(inner, cst.Call) and any(
                argument.keyword for argument in inner.args
            )
            yield self._wrap(view, _ANY if may_be_none else _ONE)

    def _reuse_result(self, value: cst.BaseExpression) -> list[Edit]:
        """For a variable that is screened, and is then used as it came."""
        document = self._document
        variable = document.variable_for(value)
        try:
            uses = document.uses(variable) if variable else []
        except Unfixable:
            return []
        results = {
            use: result
            for use in uses
            if isinstance(use, cst.Name)
            and not is_guarded(document, use)
            and (result := result_for(document, use))
        }
        if results and (place := self._place(_unawaited(value))):
            fate_of(self._graph, self._roles, place).require_unwritten()
        return [replacement(use, f"{result}.value") for use, result in results.items()]

    def _shape(self, place: Place) -> Shape:
        role, paths = self._roles.of(place.step), self._graph.resolve(place.step)
        if role != "fhir_read":
            return "response" if role == "response" else "objects"
        for shape in _SHAPES:
            if self._catalog.has(f"gives_{shape}", paths):
                return shape
        raise Unfixable("it is not known what type the read gives")

    def _awaited(self, call: cst.Call, place: Place) -> cst.BaseExpression:
        holder = self._document.parent(call)
        if isinstance(holder, cst.Await):
            return holder
        if not isinstance(holder, cst.WithItem | cst.For | cst.CompFor):
            is_search = self._roles.of(place.step) == "fhir_search"
            paths = () if is_search else self._graph.resolve(place.step)
            if self._catalog.has("must_be_awaited", paths):
                raise Unfixable(_NOT_AWAITED)
            if self._is_awaited_later(call, fate_of(self._graph, self._roles, place)):
                raise Unfixable(_NOT_AWAITED)
        return call

    def _is_awaited_later(self, value: cst.BaseExpression, fate: Fate) -> bool:
        document = self._document
        variable, function = document.variable_for(value), document.function_of(value)
        return fate.is_awaited or any(
            isinstance(node, cst.Await) and variable.deep_equals(node.expression)
            for node in (document.within(function) if function else ())
            if variable
        )

    def _place(self, node: cst.BaseExpression) -> Place | None:
        """A node's step. Chained calls start together, so the name tells them apart."""
        op, named = ("call", node.func) if isinstance(node, cst.Call) else ("get", node)
        name = named.attr.value if isinstance(named, cst.Attribute) else ""
        wanted = op, name, *self._document.start(node)
        found = [
            Place(self._unit, index)
            for index, step in enumerate(self._unit.steps)
            if (step.op, step.name, step.line, step.column) == wanted
        ]
        # The steps are in the order of evaluation, so those inside come first.
        inside = sum(
            isinstance(other, cst.Call)
            and isinstance(other.func, cst.Attribute)
            and other.func.attr.value == name
            and self._document.start(other) == wanted[2:]
            for other in self._document.within(named)
        )
        return found[inside] if inside < len(found) else None

    def _wrap(self, value: cst.BaseExpression, template: str) -> Edit:
        if is_guarded(self._document, value):
            raise Unfixable("what it is passed to is only named like the guard")
        guard, needs_import = guard_for(self._document, value)
        code = template.replace("{guard}", guard)

        def wrap(node: cst.BaseExpression) -> cst.BaseExpression:
            # The brackets go outside, since they may be what allows a line break.
            bare = node.with_changes(lpar=(), rpar=())
            made = parse_template_expression(code, value=bare)
            return made.with_changes(
                lpar=[*node.lpar, *made.lpar], rpar=[*made.rpar, *node.rpar]
            )

        return Edit(value, wrap, needs_import)


def _unawaited(node: cst.BaseExpression) -> cst.BaseExpression:
    return node.expression if isinstance(node, cst.Await) else node
