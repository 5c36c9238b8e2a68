"""Copy an input within the limits, and list what there is to screen in the copy.

Screening reads and edits only the copy, so the caller's value is never changed and
cannot change between being screened and being forwarded.
"""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from math import isfinite
from typing import Any
from uuid import UUID

from .findings import INPUT_MARKER, Unscreenable
from .limits import INPUT_LIMIT, ScreeningLimits
from .places import Place, resource_type

# Strings under these names may be markup or base64, which depends on their place.
CARRIER_NAMES = frozenset({"div", "data"})

_JSON_SCALARS = frozenset({int, bool, type(None)})
_TEXTLESS_TYPES = frozenset({date, datetime, time, timedelta, UUID})
_REFUSED = object()


class Snapshot:
    """Raises `Unscreenable` for an input that has too many nodes or levels."""

    def __init__(self, value: object, limits: ScreeningLimits, json_only: bool) -> None:
        self.root: Place = ([value], None, None)
        self.places: list[Place] = [self.root]
        self.names: set[Any] = set()
        self.texts: list[str] = []
        self.carriers: list[tuple[Place, str]] = []
        # Members of types that cannot be screened; the marker is in their place.
        self.refused: list[tuple[Place, Any]] = []
        self._limits = limits
        self._json_only = json_only
        self._converted: list[tuple[Any, Any, type]] = []
        self._nodes = 1
        self._tally: _ResourceTally | None = None
        self._copy_level_by_level()

    def finish(self) -> Any:
        """The copy, with tuples and bytes where the input had them."""
        for node, key, kind in reversed(self._converted):
            if type(node) is list or key in node:
                member = node[key]
                node[key] = tuple(member) if kind is tuple else member.encode()
        return self.root[0][0]

    def _copy_level_by_level(self) -> None:
        level = self.places.copy()
        for _ in range(self._limits.max_depth + 1):
            level = self._copy_members(level)
            if not level:
                return
            self.places += level
            if self._nodes > self._limits.max_resource_nodes:
                self._tally = self._tally or _ResourceTally(self._limits)
                self._tally.catch_up(self.places)
        if any(node for node, _, _ in level):
            raise Unscreenable(INPUT_LIMIT)

    def _copy_members(self, level: list[Place]) -> list[Place]:
        """Replace the containers in one level by copies, which are the next level."""
        below: list[Place] = []
        add_text, add_names = self.texts.append, self.names.update
        nodes, max_nodes = self._nodes, self._limits.max_total_nodes
        for place in level:
            node = place[0]
            if type(node) is dict:
                add_names(node)
                members = node.items()
            else:
                members = enumerate(node)  # type: ignore[assignment]
            for key, member in members:
                kind = type(member)
                if kind is not str and kind is not dict and kind is not list:
                    if kind in _JSON_SCALARS:
                        continue
                    node[key] = member = self._convert(place, key, member)
                    kind = type(member)
                if kind is str:
                    if key in CARRIER_NAMES:
                        self.carriers.append((place, key))
                    else:
                        add_text(member)
                elif kind is dict or kind is list:
                    nodes += len(member)
                    if nodes > max_nodes:
                        raise Unscreenable(INPUT_LIMIT)
                    node[key] = copy = member.copy()
                    below.append((copy, place, key))
        self._nodes = nodes
        return below

    def _convert(self, place: Place, key: Any, member: object) -> Any:
        try:
            plain = _as_json(member)
            if plain is _REFUSED and not self._json_only:
                plain = _object_as_json(member)
        except Exception:  # the caller's own code ran, and its message may quote data
            plain = _REFUSED
        if plain is _REFUSED:
            self.refused.append((place, key))
            return INPUT_MARKER
        if isinstance(member, tuple):
            self._converted.append((place[0], key, tuple))
        elif isinstance(member, bytes | bytearray):
            self._converted.append((place[0], key, bytes))
        return plain


class _ResourceTally:
    """Counts nodes by resource, once there are enough for one to be over its bound."""

    def __init__(self, limits: ScreeningLimits) -> None:
        self._max_nodes = limits.max_resource_nodes
        self._owners: dict[int, int] = {}
        self._nodes: Counter[int] = Counter()

    def catch_up(self, places: list[Place]) -> None:
        for place in places[len(self._owners) + 1 :]:
            node, parent, _ = place
            assert parent
            owner = self._owners.get(id(parent))
            if owner is None or _has_its_own_bound(place):
                owner = id(place)
                self._nodes[owner] = 1
            self._owners[id(place)] = owner
            if not _is_entry_list(place):
                self._nodes[owner] += len(node)
            if self._nodes[owner] > self._max_nodes:
                raise Unscreenable(INPUT_LIMIT)


def _has_its_own_bound(place: Place) -> bool:
    node, parent, _ = place
    assert parent
    return type(node) is dict and ("resourceType" in node or _is_entry_list(parent))


def _is_entry_list(place: Place) -> bool:
    node, parent, key = place
    return (
        key == "entry"
        and type(node) is list
        and parent is not None
        and resource_type(parent[0]) == "Bundle"
    )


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
