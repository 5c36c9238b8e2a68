"""Copy an input within the limits, and list what there is to screen in the copy.

Screening reads and edits only the copy, so the caller's value is never changed and
cannot change between being screened and being forwarded.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from math import isfinite
from typing import Any
from uuid import UUID

from .findings import INPUT_MARKER, Unscreenable
from .limits import INPUT_LIMIT, ScreeningLimits
from .places import Step
from .resource_tally import ResourceTally

# Strings under these names may be markup or base64, which depends on their place.
CARRIER_NAMES = frozenset({"div", "data"})

_JSON_SCALARS = frozenset({int, bool, type(None)})
_TEXTLESS_TYPES = frozenset({date, datetime, time, timedelta, UUID})
_REFUSED = object()


class Snapshot:
    """Raises `Unscreenable` for an input that has too many nodes or levels."""

    def __init__(self, value: object, limits: ScreeningLimits, json_only: bool) -> None:
        # The dicts and lists of the copy, outer ones first, after a list that holds it
        # all. Most of FHIR's lists only wrap one dict; those are left out.
        self.queue: list[Any] = []
        self.dicts: list[dict[Any, Any]] = []
        self.texts: list[str] = []
        self.carriers: list[Step] = []
        # Members of types that cannot be screened; the marker is in their place.
        self.refused: list[Step] = []
        self._json_only = json_only
        self._converted: list[Step] = []
        self._copy([value], limits)
        self.names: set[Any] = set().union(*self.dicts)

    def finish(self) -> Any:
        """The copy, with tuples and bytes where the input had them."""
        for node, key in reversed(self._converted):
            if type(node) is list or key in node:
                member = node[key]
                node[key] = member.encode() if type(member) is str else tuple(member)
        return self.queue[0][0]

    def _copy(self, holder: list[Any], limits: ScreeningLimits) -> None:
        """Most of the guard's time is spent here, which is why it is one flat loop."""
        texts, dicts, carrier_names = self.texts, self.dicts, CARRIER_NAMES
        nodes, max_nodes = 1, limits.max_total_nodes
        level: list[Any] = [holder]
        deepest, tally = 0, None
        members: Iterable[tuple[Any, Any]]
        while level:
            below = []
            for node in level:
                if type(node) is dict:
                    dicts.append(node)
                    members = node.items()
                else:
                    members = enumerate(node)
                for key, member in members:
                    kind = type(member)
                    if kind is str:
                        if key in carrier_names:
                            self.carriers.append((node, key))
                        else:
                            texts.append(member)
                        continue
                    if kind is dict:
                        node[key] = member = member.copy()
                    elif kind is not list:
                        if (
                            kind in _JSON_SCALARS
                            or (kind is float and isfinite(member))
                            or (member := self._convert(node, key)) is None
                        ):
                            continue
                    elif len(member) == 1 and type(only := member[0]) is dict:
                        member = only.copy()
                        node[key] = [member]
                        nodes += 1
                    else:
                        node[key] = member = member.copy()
                    below.append(member)
                    nodes += len(member)
                    if nodes > max_nodes:
                        raise Unscreenable(INPUT_LIMIT)
            self.queue += level
            level = below
            deepest += 2  # One level down, or two through a wrapper.
            if deepest > limits.max_depth or nodes > limits.max_resource_nodes:
                tally = tally or ResourceTally(self.queue, limits)
                tally.catch_up()

    def _convert(self, node: Any, key: Any) -> Any:
        """Replace a member of a less common type; return it if it is a container."""
        member = node[key]
        try:
            plain = _as_json(member)
            if plain is _REFUSED and not self._json_only:
                plain = _object_as_json(member)
        except Exception:  # the caller's own code ran, and its message may quote data
            plain = _REFUSED
        if plain is _REFUSED:
            self.refused.append((node, key))
            node[key] = INPUT_MARKER
            return None
        node[key] = plain
        if isinstance(member, tuple | bytes | bytearray):
            self._converted.append((node, key))
        if isinstance(plain, str):
            if key in CARRIER_NAMES:
                self.carriers.append((node, key))
            else:
                self.texts.append(plain)
        return plain if isinstance(plain, dict | list) else None


def _as_json(value: object) -> object:
    """`value` as an exact built-in type, since a subclass can show other text."""
    if isinstance(value, float):
        return float(value) if isfinite(value) else _REFUSED
    if isinstance(value, Decimal):
        return Decimal(value) if value.is_finite() else _REFUSED
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, list | tuple):
        return list(value)
    return _REFUSED


def _object_as_json(value: Any) -> object:
    if type(value) in _TEXTLESS_TYPES:
        return value
    if isinstance(value, bytes | bytearray):
        return str(value, "utf-8")
    if isinstance(value, Enum):
        return _as_json(value.value)
    if isinstance(value, type):
        return _REFUSED
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {field.name: getattr(value, field.name) for field in fields}
    if hasattr(value, "__pydantic_serializer__"):
        return _as_json(value.model_dump(mode="json", by_alias=True, warnings=False))
    return _REFUSED
