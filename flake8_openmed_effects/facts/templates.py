"""Strings with gaps, and the pieces that `%` and `str.format` join."""

import re
from collections.abc import Callable
from string import Formatter

from .nodes import Const, Node, Unknown

# Stands in a folded string for a part that is not known.
HOLE = "\0"

_PERCENT_FIELD = re.compile(r"%(?:\((\w*)\))?([^a-zA-Z%]*[a-zA-Z%])")

Argument = Callable[[int | str], Node]


def percent_parts(template: str, argument: Argument) -> list[Node]:
    parts: list[Node] = []
    end = position = 0
    for field in _PERCENT_FIELD.finditer(template):
        parts.append(Const(template[end : field.start()]))
        end = field.end()
        if field[2] == "%":
            parts.append(Const("%"))
            continue
        value = argument(field[1] or position)
        parts.append(value if field[2] in ("s", "d") else Unknown([value]))
        position += 1
    return [*parts, Const(template[end:])]


def format_parts(template: str, argument: Argument) -> list[Node] | None:
    try:
        fields = list(Formatter().parse(template))
    except ValueError:
        return None
    parts: list[Node] = []
    position = 0
    for literal, field, spec, conversion in fields:
        parts.append(Const(literal))
        if field is None:
            continue
        name = re.split(r"[.\[]", field)[0]
        value = argument(
            int(name) if re.fullmatch("[0-9]{1,4}", name) else name or position
        )
        position += not name
        is_plain = name == field and not spec and not conversion
        parts.append(value if is_plain else Unknown([value]))
    return parts
