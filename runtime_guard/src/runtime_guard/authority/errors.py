"""The two ways in which an authority check says no."""

from collections.abc import Iterable, Mapping

from .._validation import FieldError, matches

CODE_PATTERN = r"[a-z][a-z0-9_]{0,63}"
NAME_PATTERN = r"[A-Za-z][A-Za-z0-9_.-]{0,127}"


class AuthorityValidationError(FieldError):
    """An actor, policy, connector, secret or trace event was set up wrongly."""


check = AuthorityValidationError.unless


class Forbidden(Exception):
    """A refusal. It holds only a stable code, which is safe to show the caller."""

    def __init__(self, code: str) -> None:
        check(matches(CODE_PATTERN, code), "invalid_code", "code")
        super().__init__(code)
        self.code = code


def forbid_unless(condition: object, code: str) -> None:
    if not condition:
        raise Forbidden(code)


def check_text(value: object, field_name: str) -> None:
    check(isinstance(value, str) and value.strip(), "expected_text", field_name)


def text_set(values: object, field_name: str) -> frozenset[str]:
    """Freeze a list of names.

    A bare string is refused, since `in` would match any part of it. So is a
    mapping, since `{"admin": False}` would grant its key.
    """
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise AuthorityValidationError("expected_a_list", field_name)
    items = list(values)
    for item in items:
        check_text(item, field_name)
    return frozenset(items)
