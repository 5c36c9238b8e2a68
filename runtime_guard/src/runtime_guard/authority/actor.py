"""The server's own record of who is asking, and the checks on it."""

from dataclasses import dataclass, field
from types import EllipsisType

from .errors import check_text, forbid_unless, text_set


@dataclass(frozen=True, slots=True)
class Actor:
    """Build it for each request from verified authentication and current grants.

    Never build it from a request body or tool arguments, and never keep it
    across requests: a kept actor outlives a revocation.
    """

    tenant: str
    user: str = field(repr=False)
    permissions: frozenset[str]
    organisations: frozenset[str] = frozenset()
    purposes: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check_text(self.tenant, "tenant")
        check_text(self.user, "user")
        for name, values in (
            ("permissions", self.permissions),
            ("organisations", self.organisations),
            ("purposes", self.purposes),
        ):
            object.__setattr__(self, name, text_set(values, name))


def require(actor: Actor, permission: str) -> None:
    """Raise `Forbidden("permission_denied")` unless the actor holds the permission."""
    forbid_unless(permission in actor.permissions, "permission_denied")


def require_scope(
    actor: Actor,
    *,
    tenant: str | None,
    organisation: str | EllipsisType | None = ...,
    purpose: str | EllipsisType | None = ...,
    owner: str | EllipsisType | None = ...,
) -> None:
    """Raise `Forbidden` unless such a resource is within the actor's reach.

    Leave an argument out to skip its check. `None` is refused, so that a missing
    column cannot open a record to everyone.
    """
    forbid_unless(tenant == actor.tenant, "tenant_mismatch")
    forbid_unless(
        organisation is ... or organisation in actor.organisations,
        "organisation_denied",
    )
    forbid_unless(purpose is ... or purpose in actor.purposes, "purpose_denied")
    forbid_unless(owner is ... or owner == actor.user, "not_owner")
