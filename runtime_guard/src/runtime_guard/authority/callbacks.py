"""Timestamped HMAC-SHA256 signatures on provider callbacks."""

import hmac
import time
from collections.abc import Sequence
from typing import Any

from .._validation import is_count, matches
from .errors import Forbidden, check, forbid_unless

MIN_SECRET_BYTES = 16
_HEADER = r"t=[0-9]{1,12}(?:,v1=[0-9a-f]{64}){1,8}"


def sign_callback(secret: bytes, body: bytes, *, now: float | None = None) -> str:
    """The header value `t=<seconds>,v1=<hex>`, signed over `<seconds>.<body>`."""
    _check_inputs([secret], body)
    timestamp = str(int(time.time() if now is None else now))
    return f"t={timestamp},v1={_digest(secret, timestamp, body)}"


def verify_callback(
    secret: bytes | Sequence[bytes],
    body: bytes,
    signature: str | None,
    *,
    tolerance: int = 300,
    now: float | None = None,
) -> None:
    """Raise `Forbidden` unless the raw body was signed within `tolerance` seconds.

    Pass several secrets while rotating them. A callback can be replayed within
    the tolerance, so its handler must be idempotent.
    """
    secrets: Sequence[Any] = secret if isinstance(secret, list | tuple) else [secret]
    _check_inputs(secrets, body)
    check(is_count(tolerance), "invalid_tolerance", "tolerance")
    if not signature:
        raise Forbidden("signature_missing")
    forbid_unless(matches(_HEADER, signature), "signature_invalid")
    timestamp, *offered = (part.partition("=")[2] for part in signature.split(","))
    expected = [_digest(key, timestamp, body) for key in secrets]
    genuine = any(
        hmac.compare_digest(ours, theirs) for ours in expected for theirs in offered
    )
    forbid_unless(genuine, "signature_invalid")
    age = (time.time() if now is None else now) - int(timestamp)
    forbid_unless(abs(age) <= tolerance, "signature_expired")


def _check_inputs(secrets: Sequence[object], body: object) -> None:
    check(secrets, "expected_bytes", "secret")
    for secret in secrets:
        check(isinstance(secret, bytes), "expected_bytes", "secret")
        check(
            isinstance(secret, bytes) and len(secret) >= MIN_SECRET_BYTES,
            "too_short",
            "secret",
        )
    check(isinstance(body, bytes | bytearray), "expected_bytes", "body")


def _digest(secret: bytes, timestamp: str, body: bytes) -> str:
    return hmac.digest(secret, f"{timestamp}.".encode() + body, "sha256").hex()
