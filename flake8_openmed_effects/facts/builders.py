"""What a SQLAlchemy statement does, from the calls that build it."""

import re
from collections.abc import Iterator

from ..catalog.patterns import last_name
from .module import Module
from .nodes import Call, Node, ingredients

_KINDS = {
    "sql_builder_inserts": ("sql.insert",),
    "sql_builder_updates": ("sql.update",),
    "sql_builder_deletes": ("sql.delete",),
    "sql_builder_locks": ("sql.session",),
    "sql_builder_reads": (),
}
_CALLED = re.compile(r"(\w+)\(")


def built_effects(module: Module, statement: Node) -> list[str] | None:
    """None if the statement may be something other than a builder's."""
    outer = [_kinds(module, path) for path in module.linked(statement)]
    if not outer or None in outer:
        return None
    kinds = [kind for each in outer for kind in each or ()]
    return kinds or list(_inside_select(module, statement))


def _kinds(module: Module, path: str) -> tuple[str, ...] | None:
    roles = (role for role in _KINDS if module.catalog.role(role).match(path))
    return next(map(_KINDS.__getitem__, roles), None)


def _inside_select(module: Module, statement: Node) -> Iterator[str]:
    """A SELECT can hold a writing CTE, or call any function of the database."""
    catalog = module.catalog
    functions: list[str] = []
    for call in ingredients(statement):
        if not isinstance(call, Call):
            continue
        paths = module.typer.paths(call.func)
        if catalog.has("sql_function", paths):
            functions += map(last_name, paths)
        elif catalog.has("sql_fragment", paths) and call.args:
            functions += _CALLED.findall(" ".join(module.folder.texts(call.args[0])))
        for path in paths:
            yield from _kinds(module, f"{path}()") or ()
    if functions:
        from .sql import is_reading_function  # Slow to import.

        if not all(is_reading_function(name, catalog) for name in functions):
            yield "sql.call"
