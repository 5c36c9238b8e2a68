"""Bounded, read-only snapshots of fixture payloads."""

import math
from collections.abc import Mapping
from typing import Any, NoReturn

from .vocabulary import check

MAX_DEPTH = 16
MAX_VALUES = 512
MAX_STRING_LENGTH = 4096
MAX_KEY_LENGTH = 128


class ReadOnlyDict(dict[str, Any]):
    """A `dict`, so that `json.dumps` and validators accept it, that refuses changes."""

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("a payload is read-only")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        return type(self), (dict(self),)


def snapshot(payload: object) -> Mapping[str, Any]:
    """Copy a payload into read-only containers, refusing it at its first fault."""
    check(isinstance(payload, Mapping), "invalid_payload", "payload")
    values = 0

    def freeze(value: object, depth: int) -> Any:
        nonlocal values
        values += 1
        check(depth <= MAX_DEPTH, "payload_too_deep", "payload")
        check(values <= MAX_VALUES, "payload_too_large", "payload")
        if isinstance(value, Mapping):
            return ReadOnlyDict(
                (_key(key), freeze(item, depth + 1)) for key, item in value.items()
            )
        if isinstance(value, list | tuple):
            return tuple(freeze(item, depth + 1) for item in value)
        return _scalar(value)

    frozen: ReadOnlyDict = freeze(payload, 0)
    return frozen


def _key(key: Any) -> Any:
    check(
        type(key) is str and 0 < len(key) <= MAX_KEY_LENGTH,
        "invalid_payload",
        "payload",
    )
    return key


def _scalar(value: object) -> object:
    if type(value) is str:
        check(len(value) <= MAX_STRING_LENGTH, "payload_string_too_long", "payload")
    elif type(value) is float:
        check(math.isfinite(value), "invalid_payload", "payload")
    else:
        check(value is None or type(value) in (bool, int), "invalid_payload", "payload")
    return value
