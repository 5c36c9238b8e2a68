"""Field checks shared by the harness and the authority primitives."""

import json
import re
from collections.abc import Collection
from typing import Any

from .strict_json import StrictJSONError, loads_strict


class FieldError(ValueError):
    """A refused value, named by a stable code and its field, never by its content."""

    def __init__(self, code: str, field_name: str) -> None:
        super().__init__(code, field_name)
        self.code = code
        self.field_name = field_name

    def __str__(self) -> str:
        return f"{self.field_name}: {self.code}"

    @classmethod
    def unless(cls, condition: object, code: str, field_name: str) -> None:
        """Raise this error unless the condition holds."""
        if not condition:
            raise cls(code, field_name)

    @classmethod
    def decode(cls, data: str | bytes | bytearray, field_name: str) -> Any:
        """Read strict JSON, raising this error with the reader's code on a refusal."""
        try:
            return loads_strict(data)
        except StrictJSONError as refusal:
            error = cls(refusal.code, field_name)
        raise error  # Outside the handler, so that it carries no context.

    @classmethod
    def require_object(
        cls,
        value: object,
        field_name: str,
        required: Collection[str],
        optional: Collection[str] = (),
    ) -> dict[str, Any]:
        """Return a decoded object that has every required key and no unknown one."""
        if not isinstance(value, dict):
            raise cls("not_an_object", field_name)
        for key in required:
            cls.unless(key in value, "missing_key", key)
        cls.unless(value.keys() <= {*required, *optional}, "unknown_key", field_name)
        return value


def matches(pattern: str, value: object) -> bool:
    """Whether the value is a plain string that the pattern matches from end to end."""
    return type(value) is str and re.fullmatch(pattern, value) is not None


def is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def canonical_json(value: object) -> str:
    """ASCII with sorted keys and no spaces, so that equal records give equal bytes."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
