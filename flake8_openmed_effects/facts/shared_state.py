"""Namespaces that a whole web application shares, such as `app.state` and `flask.g`."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .nodes import Attr, Choice, Imported, Node
from .records import SHARED, Symbol
from .scopes import spelled_name

if TYPE_CHECKING:
    from .module import Module


def is_shared_state(module: Module, node: Node) -> bool:
    namespaces = module.catalog.words["shared_state"]
    if isinstance(node, Attr) and isinstance(node.at, ast.Attribute):
        if node.name == "state":
            return spelled_name(node.at.value).endswith(module.catalog.state_holders)
        return node.name == "g" and module.typer.is_a(node, *namespaces)
    node = module.sole(node)
    return type(node) is Imported and node.path in namespaces


def shared_symbols(module: Module) -> Iterator[tuple[str, Symbol]]:
    """What this module puts there."""
    for name, assignments in list(module.graph.assigned.items()):
        values = [v for holder, v in assignments if is_shared_state(module, holder)]
        if values:
            paths = module.typer.paths(Choice(values))
            yield f"{SHARED}.{name}", Symbol("value", paths)
