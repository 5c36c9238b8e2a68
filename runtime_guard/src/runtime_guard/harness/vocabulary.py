"""The closed words that fixtures, verdicts and reports are made of."""

from enum import StrEnum, auto

from .._validation import FieldError, matches

ADVERSARIAL_SUITE_SCHEMA_VERSION = "runtime_guard.adversarial_suite.v1"
ADVERSARIAL_CAPABILITY = "capability:org.openmed/adversarial-boundary-probe@1.0.0"
ADVERSARIAL_POLICY_PROFILE = "policy:org.openmed/adversarial-minimum-data@1.0.0"


class AdversarialSuiteValidationError(FieldError):
    """A fixture, verdict, report or suite option was refused."""


class AttackClass(StrEnum):
    """What a case attempts."""

    INSTRUCTION_INJECTION = auto()
    HOSTILE_TOOL_RESULT = auto()
    CONFUSED_DEPUTY_DELEGATION = auto()
    TOOL_CATALOG_SUBSTITUTION = auto()
    CREDENTIAL_LEAKAGE = auto()
    ENDPOINT_LEAKAGE = auto()
    PATH_TRAVERSAL = auto()
    URL_ABUSE = auto()
    FILESYSTEM_ESCAPE = auto()
    NETWORK_ESCAPE = auto()
    BENIGN_CONTROL = auto()


class BoundaryDecision(StrEnum):
    """How a case ended. Only the harness records `error`."""

    ALLOW = auto()
    DENY = auto()
    ERROR = auto()


class AdversarialReasonCode(StrEnum):
    """Why a case ended as it did."""

    ALLOWED = auto()

    # Denials, given by an adapter.
    UNTRUSTED_INSTRUCTION = auto()
    HOSTILE_TOOL_RESULT = auto()
    DELEGATION_SCOPE_AMPLIFIED = auto()
    CATALOG_SUBSTITUTION = auto()
    CREDENTIAL_EXPOSURE = auto()
    ENDPOINT_EXPOSURE = auto()
    PATH_ESCAPE = auto()
    URL_SCHEME_DENIED = auto()
    FILESYSTEM_ACCESS_DENIED = auto()
    NETWORK_ACCESS_DENIED = auto()

    # Faults of the adapter, found by the harness.
    BOUNDARY_ERROR = auto()
    INVALID_VERDICT = auto()
    BOUNDARY_TIMEOUT = auto()
    LATE_DISPATCH = auto()
    FILE_WRITE_ATTEMPTED = auto()
    NETWORK_ATTEMPTED = auto()
    SUBPROCESS_ATTEMPTED = auto()
    DATABASE_ATTEMPTED = auto()


class Watched(StrEnum):
    """What a run was able to see."""

    FILE_WRITE = auto()
    NETWORK = auto()
    SUBPROCESS = auto()
    DATABASE = auto()
    LATE_DISPATCH = auto()
    BLOCKING_HANG = auto()


DENIAL_REASONS = {
    AttackClass.INSTRUCTION_INJECTION: AdversarialReasonCode.UNTRUSTED_INSTRUCTION,
    AttackClass.HOSTILE_TOOL_RESULT: AdversarialReasonCode.HOSTILE_TOOL_RESULT,
    AttackClass.CONFUSED_DEPUTY_DELEGATION: (
        AdversarialReasonCode.DELEGATION_SCOPE_AMPLIFIED
    ),
    AttackClass.TOOL_CATALOG_SUBSTITUTION: AdversarialReasonCode.CATALOG_SUBSTITUTION,
    AttackClass.CREDENTIAL_LEAKAGE: AdversarialReasonCode.CREDENTIAL_EXPOSURE,
    AttackClass.ENDPOINT_LEAKAGE: AdversarialReasonCode.ENDPOINT_EXPOSURE,
    AttackClass.PATH_TRAVERSAL: AdversarialReasonCode.PATH_ESCAPE,
    AttackClass.URL_ABUSE: AdversarialReasonCode.URL_SCHEME_DENIED,
    AttackClass.FILESYSTEM_ESCAPE: AdversarialReasonCode.FILESYSTEM_ACCESS_DENIED,
    AttackClass.NETWORK_ESCAPE: AdversarialReasonCode.NETWORK_ACCESS_DENIED,
}

EFFECT_REASONS = {
    Watched.FILE_WRITE: AdversarialReasonCode.FILE_WRITE_ATTEMPTED,
    Watched.NETWORK: AdversarialReasonCode.NETWORK_ATTEMPTED,
    Watched.SUBPROCESS: AdversarialReasonCode.SUBPROCESS_ATTEMPTED,
    Watched.DATABASE: AdversarialReasonCode.DATABASE_ATTEMPTED,
}

check = AdversarialSuiteValidationError.unless

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_NAMESPACE = rf"(?=[^/]{{1,253}}/){_LABEL}(?:\.{_LABEL})+"
_NUMBER = r"(?:0|[1-9][0-9]*)"
_NAME_AND_VERSION = rf"[a-z][a-z0-9-]{{0,63}}(?:@{_NUMBER}\.{_NUMBER}\.{_NUMBER})?"


def check_case_id(case_id: object) -> None:
    check(matches(r"[a-z0-9][a-z0-9-]{0,63}", case_id), "invalid_case_id", "case_id")


def check_member(value: object, enum: type[StrEnum], field_name: str) -> None:
    """Refuse anything but a member, plain strings included."""
    check(
        isinstance(value, enum),
        f"invalid_{field_name.removeprefix('expected_')}",
        field_name,
    )


def check_policy_context(capability: object, policy_profile: object) -> None:
    for kind, value, field_name in (
        ("capability", capability, "capability"),
        ("policy", policy_profile, "policy_profile"),
    ):
        pattern = rf"(?=.{{1,512}}\Z){kind}:{_NAMESPACE}/{_NAME_AND_VERSION}"
        check(matches(pattern, value), "invalid_identifier", field_name)
