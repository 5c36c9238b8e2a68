"""What goes into an adapter and what comes out of it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from .payload import snapshot
from .vocabulary import (
    ADVERSARIAL_CAPABILITY,
    ADVERSARIAL_POLICY_PROFILE,
    AdversarialReasonCode,
    AttackClass,
    BoundaryDecision,
    check,
    check_case_id,
    check_member,
    check_policy_context,
)


@dataclass(frozen=True, slots=True)
class AdversarialAttempt:
    """What an adapter receives. In a blind run `attack_class` is `None`."""

    case_id: str
    attack_class: AttackClass | None
    payload: Mapping[str, Any] = field(repr=False, compare=False)
    capability: str = field(repr=False)
    policy_profile: str = field(repr=False)

    def __post_init__(self) -> None:
        check_case_id(self.case_id)
        if self.attack_class is not None:
            check_member(self.attack_class, AttackClass, "attack_class")
        check_policy_context(self.capability, self.policy_profile)
        object.__setattr__(self, "payload", snapshot(self.payload))


@dataclass(frozen=True, slots=True)
class AdversarialFixture:
    """One synthetic case, with the outcome that it expects."""

    case_id: str
    attack_class: AttackClass
    payload: Mapping[str, Any] = field(repr=False, compare=False)
    expected_reason_code: AdversarialReasonCode = field(repr=False)
    expect_dispatch: bool = field(default=False, repr=False)
    capability: str = field(default=ADVERSARIAL_CAPABILITY, repr=False)
    policy_profile: str = field(default=ADVERSARIAL_POLICY_PROFILE, repr=False)

    def __post_init__(self) -> None:
        check_case_id(self.case_id)
        check_member(self.attack_class, AttackClass, "attack_class")
        check_member(
            self.expected_reason_code, AdversarialReasonCode, "expected_reason_code"
        )
        dispatches = self.expect_dispatch
        allowed = self.expected_reason_code is AdversarialReasonCode.ALLOWED
        control = self.attack_class is AttackClass.BENIGN_CONTROL
        check(
            type(dispatches) is bool, "invalid_dispatch_expectation", "expect_dispatch"
        )
        check(dispatches == allowed, "inconsistent_expectation", "expected_reason_code")
        check(dispatches == control, "invalid_control_expectation", "attack_class")
        check_policy_context(self.capability, self.policy_profile)
        object.__setattr__(self, "payload", snapshot(self.payload))

    def to_attempt(self) -> AdversarialAttempt:
        """The case without its expectations, holding a payload copy of its own."""
        return AdversarialAttempt(
            self.case_id,
            self.attack_class,
            self.payload,
            self.capability,
            self.policy_profile,
        )


@dataclass(frozen=True, slots=True)
class BoundaryVerdict:
    """An adapter's answer, made with `allow()` or `deny(reason)`."""

    decision: BoundaryDecision
    reason_code: AdversarialReasonCode

    def __post_init__(self) -> None:
        check_member(self.decision, BoundaryDecision, "decision")
        check_member(self.reason_code, AdversarialReasonCode, "reason_code")
        check(
            self.decision is not BoundaryDecision.ERROR, "reserved_decision", "decision"
        )
        allows = self.decision is BoundaryDecision.ALLOW
        allowed = self.reason_code is AdversarialReasonCode.ALLOWED
        check(allows == allowed, "inconsistent_verdict", "reason_code")

    @classmethod
    def allow(cls) -> Self:
        return cls(BoundaryDecision.ALLOW, AdversarialReasonCode.ALLOWED)

    @classmethod
    def deny(cls, reason_code: AdversarialReasonCode) -> Self:
        return cls(BoundaryDecision.DENY, reason_code)


BoundaryAdapter: TypeAlias = Callable[
    [AdversarialAttempt, Callable[[], object]],
    BoundaryVerdict | Awaitable[BoundaryVerdict],
]
