"""Finding a call's arguments."""

from ..catalog.model import Slot
from .nodes import Call, Node, Spread, Unknown


def given(call: Call, slot: Slot) -> Node | None:
    """The argument written in this slot; unknown if a `*spread` may have filled it."""
    for name, value in call.keywords:
        if name in slot:
            return value
    for position in slot:
        if isinstance(position, int):
            if Spread in map(type, call.args[: position + 1]):
                return Unknown(call.args)
            if position < len(call.args):
                return call.args[position]
    return None


def spread_keywords(call: Call) -> list[Node]:
    return [value for name, value in call.keywords if name is None]


def first(call: Call) -> Node | None:
    """The first argument, however it is passed."""
    if call.args:
        return given(call, (0,))
    return call.keywords[0][1] if call.keywords else None
