"""What annotations and type aliases say about a value."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from ..catalog.patterns import last_name
from .expressions import Expressions
from .nodes import (
    Call,
    Choice,
    Const,
    Container,
    Item,
    Node,
    Operation,
    Typed,
    Unknown,
    leaves,
)
from .paths import extend_all
from .records import UNKNOWN, Paths, is_computed
from .scopes import Scope

if TYPE_CHECKING:
    from .module import Module

_MAPPINGS = frozenset({"dict", "Dict", "Mapping", "MutableMapping", "defaultdict"})
_FIRST_ARGUMENT_COUNTS = frozenset({"Annotated", "Generator", "AsyncGenerator"})


class Annotations:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._catalog = module.catalog

    def instances(self, annotation: Node, depth: int = 0) -> Paths:
        """What a value with this annotation is. Empty if the annotation is vague."""
        cells = self._module.graph.top.cells
        found: list[str] = []
        for leaf in leaves(annotation) if depth < 8 else ():
            if isinstance(leaf, Const):
                if isinstance(leaf.value, str) and (named := self._forward(leaf.value)):
                    found += self.instances(named, depth + 1)
            elif isinstance(leaf, Operation):
                found += self.instances(leaf.left, depth)
                found += self.instances(leaf.right, depth)
            elif isinstance(leaf, Typed):
                found += self.instances(leaf.value, depth + 1)
            elif isinstance(leaf, Item):
                found += self._generic(leaf, depth + 1)
            elif isinstance(leaf, Unknown) and leaf.name in cells:
                found += self.instances(cells[leaf.name], depth + 1)
            elif not self._catalog.has("vague_type", paths := self._paths(leaf)):
                found += extend_all(paths, "()")
        return tuple(found)

    def declared(self, annotation: Node | None, inferred: Paths) -> Paths:
        """An annotation replaces what is unknown and adds to what is known."""
        stated = self.instances(annotation) if annotation else ()
        if not stated:
            return inferred
        if UNKNOWN in stated:
            return tuple(dict.fromkeys([*stated, *inferred]))
        known = [p for p in inferred if not p.startswith(UNKNOWN) or is_computed(p)]
        known += [
            p for p in inferred if p.count(".") > 1 and not p.endswith((")", "]"))
        ]
        return tuple(dict.fromkeys([*stated, *known]))

    def assigned(self, node: Typed) -> Paths:
        """What a variable with an annotation and a value holds."""
        is_quoted = isinstance(node.value, Const) and isinstance(node.value.value, str)
        if is_quoted and "TypeAlias" in map(last_name, self._paths(node.annotation)):
            return self.alias(node.value)
        return self.declared(node.annotation, self._paths(node.value))

    def alias(self, annotation: Node) -> Paths:
        """A type as a value. Like a lambda, it holds what a call of it gives."""
        return tuple(f"{path}<>" for path in self.instances(annotation, depth=1))

    def _paths(self, node: Node) -> Paths:
        return self._module.typer.paths(node)

    def _generic(self, node: Item, depth: int) -> Paths:
        origin = self._paths(node.base)
        written = [node.key] if node.key else []
        if isinstance(node.key, Container) and node.key.kind == "tuple":
            written = [value for _, value in node.key.entries]
        names, arguments = set(map(last_name, origin)), written
        if "Literal" in names:
            return self._paths(Choice(arguments))
        if not names.isdisjoint(_FIRST_ARGUMENT_COUNTS):
            arguments = written[:1]
        elif "Callable" in names or not names.isdisjoint(_MAPPINGS):
            arguments = written[-1:]
        inner = self.instances(Choice(arguments), depth) if arguments else ()
        if "Annotated" in names:
            return inner or self._provided(written[1:])
        if self._catalog.has("transparent_type", origin):
            return inner
        if names & {"type", "Type"}:
            return tuple(path.removesuffix("()") for path in inner)
        if "Callable" in names:  # Its result is known, and what it does is not.
            results = [f"{p}<>" for p in inner if not p.startswith("builtins.")]
            return (UNKNOWN, *results) if results else ()
        if self._catalog.has("vague_type", origin):
            return ()
        if self._catalog.has("collection_type", origin):
            return (*extend_all(origin, "()"), *extend_all(inner, "<>"))
        return tuple(extend_all(origin, "()"))

    def _provided(self, metadata: list[Node]) -> Paths:
        """As in `Annotated[Any, Depends(open_session)]`."""
        return tuple(
            path
            for each in metadata
            if isinstance(each, Call)
            and self._catalog.has("dependency", self._paths(each.func))
            for path in self._paths(each)
        )

    def _forward(self, text: str) -> Node | None:
        """An annotation written as a string. It never runs, so it has no effects."""
        graph = self._module.graph
        try:
            tree = ast.parse(text[:500].strip().replace("\\", ""), mode="eval")
        except (SyntaxError, ValueError, MemoryError, RecursionError):
            return None
        accesses, mentions = len(graph.accesses), len(graph.mentions)
        node = Expressions(graph, Scope("", tree, graph.top)).annotation(tree.body)
        del graph.accesses[accesses:], graph.mentions[mentions:]
        return node
