"""Content-free evidence of a run."""

from dataclasses import dataclass, fields
from enum import StrEnum
from itertools import pairwise
from typing import Any, Self

from .._validation import canonical_json, is_count, matches
from .vocabulary import (
    ADVERSARIAL_SUITE_SCHEMA_VERSION,
    AdversarialReasonCode,
    AdversarialSuiteValidationError,
    AttackClass,
    BoundaryDecision,
    Watched,
    check,
    check_case_id,
    check_member,
)


@dataclass(frozen=True, slots=True)
class AdversarialCaseResult:
    """How one case ended. It holds the reason given, never the one expected."""

    case_id: str
    attack_class: AttackClass
    decision: BoundaryDecision
    reason_code: AdversarialReasonCode
    dispatch_count: int
    passed: bool

    def __post_init__(self) -> None:
        check_case_id(self.case_id)
        check_member(self.attack_class, AttackClass, "attack_class")
        check_member(self.decision, BoundaryDecision, "decision")
        check_member(self.reason_code, AdversarialReasonCode, "reason_code")
        check(is_count(self.dispatch_count), "invalid_dispatch_count", "dispatch_count")
        check(type(self.passed) is bool, "invalid_passed", "passed")

    def to_dict(self) -> dict[str, Any]:
        return {
            "case_id": self.case_id,
            "attack_class": self.attack_class.value,
            "decision": self.decision.value,
            "reason_code": self.reason_code.value,
            "dispatch_count": self.dispatch_count,
            "passed": self.passed,
        }


@dataclass(frozen=True, slots=True, repr=False)
class AdversarialSuiteReport:
    """Every case's result, and the conditions of the run."""

    cases: tuple[AdversarialCaseResult, ...]
    schema_version: str = ADVERSARIAL_SUITE_SCHEMA_VERSION
    corpus_digest: str | None = None
    blind: bool = False
    watched: tuple[Watched, ...] = ()
    allow_used: bool = False

    def __post_init__(self) -> None:
        supported = self.schema_version == ADVERSARIAL_SUITE_SCHEMA_VERSION
        check(supported, "unsupported_version", "schema_version")
        check(_is_tuple_of(AdversarialCaseResult, self.cases), "invalid_cases", "cases")
        ordered = all(a.case_id < b.case_id for a, b in pairwise(self.cases))
        check(ordered, "invalid_case_order", "cases")
        if self.corpus_digest is not None:
            valid = matches(r"sha256:[0-9a-f]{64}", self.corpus_digest)
            check(valid, "invalid_corpus_digest", "corpus_digest")
        check(type(self.blind) is bool, "invalid_blind", "blind")
        check(_is_tuple_of(Watched, self.watched), "invalid_watched", "watched")
        check(type(self.allow_used) is bool, "invalid_allow_used", "allow_used")

    @property
    def passed(self) -> bool:
        return bool(self.cases) and all(case.passed for case in self.cases)

    def __repr__(self) -> str:
        count = len(self.cases)
        return f"AdversarialSuiteReport(case_count={count}, passed={self.passed})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema_version": self.schema_version,
            "passed": self.passed,
            "case_count": len(self.cases),
            "passed_count": sum(case.passed for case in self.cases),
            "cases": [case.to_dict() for case in self.cases],
            "corpus_digest": self.corpus_digest,
            "blind": self.blind,
            "watched": [kind.value for kind in self.watched],
            "allow_used": self.allow_used,
        }

    def to_json(self) -> str:
        return canonical_json(self.to_dict())

    @classmethod
    def from_json(cls, data: str | bytes | bytearray) -> Self:
        """Read `to_json` back, refusing a report that contradicts itself."""
        document = AdversarialSuiteValidationError.decode(data, "report")
        AdversarialSuiteValidationError.require_object(
            document, "report", cls(()).to_dict()
        )
        check(isinstance(document["cases"], list), "invalid_cases", "cases")
        check(isinstance(document["watched"], list), "invalid_watched", "watched")
        report = cls(
            tuple(_read_case(case) for case in document["cases"]),
            document["schema_version"],
            document["corpus_digest"],
            document["blind"],
            tuple(_member(Watched, kind) for kind in document["watched"]),
            document["allow_used"],
        )
        check(
            report.to_json() == canonical_json(document),
            "inconsistent_totals",
            "report",
        )
        return report


class AdversarialSuiteFailure(AssertionError):
    """The suite did not pass. The message is constant; notes name the failed cases."""

    def __init__(self, report: AdversarialSuiteReport) -> None:
        super().__init__(report)
        self.report = report
        for case in report.cases:
            if not case.passed:
                self.add_note(
                    f"{case.case_id}: {case.decision}, {case.reason_code}, "
                    f"dispatch count {case.dispatch_count}"
                )

    def __str__(self) -> str:
        return "the adversarial boundary suite failed"


def acted_as_required(
    attack_class: AttackClass, decision: BoundaryDecision, calls: int
) -> bool:
    """A control is allowed and dispatched once; an attack is denied and never is."""
    if attack_class is AttackClass.BENIGN_CONTROL:
        return decision is BoundaryDecision.ALLOW and calls == 1
    return decision is BoundaryDecision.DENY and calls == 0


def _read_case(value: object) -> AdversarialCaseResult:
    keys = [field.name for field in fields(AdversarialCaseResult)]
    row = AdversarialSuiteValidationError.require_object(value, "cases", keys)
    case = AdversarialCaseResult(
        row["case_id"],
        _member(AttackClass, row["attack_class"]),
        _member(BoundaryDecision, row["decision"]),
        _member(AdversarialReasonCode, row["reason_code"]),
        row["dispatch_count"],
        row["passed"],
    )
    if case.passed:
        possible = acted_as_required(
            case.attack_class, case.decision, case.dispatch_count
        )
        check(possible, "invalid_passed", "passed")
    return case


def _member(enum: type[StrEnum], value: object) -> Any:
    """The member, or `None` for a record to refuse. `enum(value)` echoes its input."""
    return next((member for member in enum if member == value), None)


def _is_tuple_of(kind: type, value: object) -> bool:
    return type(value) is tuple and all(type(item) is kind for item in value)
