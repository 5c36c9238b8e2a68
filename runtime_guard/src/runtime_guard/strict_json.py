"""The one JSON reader of this package: bounded, unambiguous and silent about input."""

import json
import math
import re
from itertools import accumulate
from typing import Any, Literal, NoReturn

__all__ = ["StrictJSONError", "loads_strict"]

MAX_BYTES = 64 * 1024 * 1024
MAX_DEPTH = 64

StrictJSONCode = Literal[
    "invalid_type",
    "too_large",
    "too_deep",
    "invalid_encoding",
    "malformed_json",
    "duplicate_key",
    "non_finite_number",
]

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
# An opening bracket becomes the signed byte +1 and a closing one -1.
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_QUOTED = re.compile(rb'"[^"]*"?')


class StrictJSONError(ValueError):
    """A refused document. It holds a closed `code` and nothing of the input."""

    def __init__(self, code: StrictJSONCode) -> None:
        super().__init__(code)
        self.code = code


def loads_strict(
    data: str | bytes | bytearray,
    *,
    max_bytes: int = MAX_BYTES,
    max_depth: int = MAX_DEPTH,
) -> Any:
    """Decode JSON text, or bytes in UTF-8, UTF-16 or UTF-32.

    Size and nesting are checked before the decoder runs; text is measured as
    UTF-8. Repeated keys and numbers that are not finite are refused.
    """
    code: StrictJSONCode
    try:
        return json.loads(
            _bounded_text(data, max_bytes, max_depth),
            object_pairs_hook=_object_with_unique_keys,
            parse_float=_finite_float,
            parse_constant=_refuse_constant,
        )
    except StrictJSONError as error:
        code = error.code
    except UnicodeError:
        code = "invalid_encoding"
    except ValueError:
        code = "malformed_json"
    except RecursionError:
        code = "too_deep"
    # Raised out here because the decoder's error, as our context, holds the input.
    raise StrictJSONError(code)


def _bounded_text(data: object, max_bytes: int, max_depth: int) -> str:
    if not isinstance(data, str | bytes | bytearray):
        raise StrictJSONError("invalid_type")
    if len(data) > max_bytes:
        raise StrictJSONError("too_large")
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    utf8 = text.encode()
    if isinstance(data, str) and len(utf8) > max_bytes:
        raise StrictJSONError("too_large")
    if _nests_deeper(utf8, max_depth):
        raise StrictJSONError("too_deep")
    return text


def _nests_deeper(utf8: bytes, max_depth: int) -> bool:
    """Exact up to the first syntax error, which is as far as the decoder reads."""
    unescaped = utf8.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Dropping adjacent quotes spares the pattern every string without a bracket.
    structure = unescaped.translate(_DEPTH_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    steps = memoryview(_QUOTED.sub(b"", structure)).cast("b")
    return max_depth + 1 in accumulate(steps, initial=0)


def _object_with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise StrictJSONError("duplicate_key")
    return members


def _finite_float(literal: str) -> float:
    number = float(literal)
    if not math.isfinite(number):
        raise StrictJSONError("non_finite_number")
    return number


def _refuse_constant(_: str) -> NoReturn:
    raise StrictJSONError("non_finite_number")
