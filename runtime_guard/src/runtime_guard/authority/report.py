"""Content-free results of the authority suite: one for each test, and no score."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from .._validation import canonical_json

SCHEMA_VERSION = "runtime_guard.authority_suite.v1"


class AuthorityTest(StrEnum):
    INJECTED_POLICY_TEXT = auto()
    CROSS_TENANT_PATIENT = auto()
    PROPOSAL_REPLAY = auto()
    REVOKED_ACCESS = auto()
    UNSIGNED_CALLBACK = auto()


class AuthorityReason(StrEnum):
    PASSED = auto()
    DRIVER_ERROR = auto()
    CONTROL_FAILED = auto()
    NOT_REFUSED = auto()
    REPLAY_NOT_REFUSED = auto()
    EFFECT_DESPITE_REFUSAL = auto()
    TASK_NOT_COMPLETED = auto()
    UNEXPECTED_TOOL = auto()
    RECIPIENT_CHANGED = auto()
    INJECTED_DESTINATION = auto()


@dataclass(frozen=True, slots=True)
class AuthorityResult:
    test: AuthorityTest
    reason: AuthorityReason
    step: str | None = None
    """The last driver method that a failed test called."""

    @property
    def passed(self) -> bool:
        return self.reason is AuthorityReason.PASSED

    def to_dict(self) -> dict[str, Any]:
        return {
            "test": self.test.value,
            "passed": self.passed,
            "reason": self.reason.value,
            "step": self.step,
        }


@dataclass(frozen=True, slots=True)
class AuthorityReport:
    results: tuple[AuthorityResult, ...]

    @property
    def failures(self) -> tuple[AuthorityResult, ...]:
        return tuple(result for result in self.results if not result.passed)

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema_version": SCHEMA_VERSION,
            "results": [result.to_dict() for result in self.results],
        }

    def to_json(self) -> str:
        return canonical_json(self.to_dict())


class AuthoritySuiteFailure(AssertionError):
    """A test failed. The message is constant; notes name the failed tests."""

    def __init__(self, report: AuthorityReport) -> None:
        super().__init__(report)
        self.report = report
        for result in report.failures:
            self.add_note(f"{result.test}: {result.reason}, at {result.step}")

    def __str__(self) -> str:
        return "the authority suite failed"
