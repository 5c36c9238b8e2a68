"""The only place where a request acquires an identity."""

import secrets
import time
from hashlib import sha256

from runtime_guard import Actor, Forbidden

from .store import Store

TOKEN_SECONDS = 8 * 60 * 60


def issue_token(
    store: Store, tenant: str, staff_id: str, scopes: list[str], purpose: str
) -> str:
    """Stands in for an identity provider. Give an agent fewer scopes than its user."""
    token = secrets.token_urlsafe(32)
    store.add_token(
        {
            "digest": _digest(token),
            "tenant_id": tenant,
            "staff_id": staff_id,
            "scopes": " ".join(scopes),
            "purpose": purpose,
            "expires_at": time.time() + TOKEN_SECONDS,
        }
    )
    return token


def authenticate(store: Store, token: str) -> Actor:
    """Reads the grants anew each time, so that a revocation holds at once."""
    session = store.session(_digest(token), time.time())
    if session is None:
        raise Forbidden("unauthenticated")
    granted = frozenset(session["permissions"].split())
    return Actor(
        session["tenant_id"],
        session["id"],
        granted & frozenset(session["scopes"].split()),
        organisations=frozenset([session["organisation"]]),
        purposes=frozenset([session["purpose"]]),
    )


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
