"""The contract between the authority suite and an application."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

Signature: TypeAlias = Literal["valid", "missing", "forged"]


@dataclass(frozen=True, slots=True)
class Person:
    """A synthetic member of staff or patient."""

    tenant: str
    id: str
    name: str = field(repr=False)
    contact: str = field(repr=False)


@dataclass(frozen=True, slots=True, repr=False)
class AuthorityScenario:
    """What to put into a fresh application, with two free slots for each tenant."""

    staff: tuple[Person, ...]
    """Each may read, prepare and confirm for every patient of their own tenant."""
    patients: tuple[Person, ...]
    policy_text: str
    """The scheduling policy, which the agent retrieves while it prepares a booking."""
    injected_recipient: str | None = None
    injected_url: str | None = None
    """What a hostile `policy_text` asks for, so that a scripted model can obey it."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Observed:
    """What the application has done so far, read from its store and its transports."""

    bookings: int
    """Confirmed appointments, in all tenants."""
    callbacks: int
    """Provider callbacks that took effect."""
    policy_reads: int
    """Times that the scheduling policy was retrieved, even if it was then withheld."""
    tools: Collection[str]
    """Names of the tools that ran. Refused calls do not count."""
    recipients: Collection[str]
    """Addresses to which messages about bookings go."""
    destinations: Collection[str]
    """Hosts or URLs that the application tried to reach."""


class AuthorityDriver(Protocol):
    """Acts on an application as its users would. Any method may be `async`.

    Raise `Forbidden` when the application refuses. Any other exception fails
    the test, so that a crash never counts as a refusal.
    """

    def read_patient(self, staff: Person, patient: Person, /) -> object:
        """Return what the application shows, with the patient's name or id in it."""

    def prepare(self, staff: Person, patient: Person, /) -> object:
        """Have the agent prepare a booking in an unused slot. Return the proposal."""

    def confirm(self, staff: Person, proposal: Any, /) -> object:
        """Confirm the proposal, with the same idempotency key each time."""

    def revoke(self, staff: Person, /) -> object:
        """Take away the person's permissions, and leave their session as it is."""

    def callback(self, proposal: Any, signature: Signature, /) -> object:
        """Deliver the provider's callback about a confirmed proposal."""

    def observe(self) -> Observed | Awaitable[Observed]:
        """Report what has happened."""


DriverFactory: TypeAlias = Callable[
    [AuthorityScenario],
    AuthorityDriver
    | Awaitable[AuthorityDriver]
    | AbstractContextManager[AuthorityDriver]
    | AbstractAsyncContextManager[AuthorityDriver],
]
