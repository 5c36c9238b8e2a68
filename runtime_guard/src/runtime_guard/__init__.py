"""Input screening, authority checks and adversarial tests for clinical agents."""

from importlib import import_module
from typing import TYPE_CHECKING

from .screening import (
    DEFAULT_INJECTION_GUARD_MODE,
    Detector,
    GuardedInput,
    InjectionFinding,
    InjectionGuard,
    InjectionScan,
    PromptInjectionDetected,
    ScreeningLimits,
    guard_text,
    scan_text,
)
from .strict_json import StrictJSONError, loads_strict

if TYPE_CHECKING:
    from .authority.actor import Actor, require, require_scope
    from .authority.callbacks import sign_callback, verify_callback
    from .authority.connectors import Connector, ConnectorRegistry
    from .authority.driver import AuthorityDriver, AuthorityScenario, Observed, Person
    from .authority.errors import AuthorityValidationError, Forbidden
    from .authority.policy import ToolContract, WorkflowPolicy
    from .authority.report import AuthorityReport, AuthoritySuiteFailure
    from .authority.suite import (
        assert_authority_suite,
        assert_authority_suite_async,
        run_authority_suite,
        run_authority_suite_async,
    )
    from .authority.trace import TraceEvent
    from .harness.blind_corpus import BLIND_ADVERSARIAL_FIXTURES
    from .harness.corpus import (
        ADVERSARIAL_SETTING,
        DEFAULT_ADVERSARIAL_FIXTURES,
        FHIR_ADVERSARIAL_FIXTURES,
    )
    from .harness.records import (
        AdversarialAttempt,
        AdversarialFixture,
        BoundaryAdapter,
        BoundaryVerdict,
    )
    from .harness.report import (
        AdversarialCaseResult,
        AdversarialSuiteFailure,
        AdversarialSuiteReport,
    )
    from .harness.suite import (
        assert_adversarial_suite,
        assert_adversarial_suite_async,
        run_adversarial_suite,
        run_adversarial_suite_async,
    )
    from .harness.vocabulary import (
        ADVERSARIAL_CAPABILITY,
        ADVERSARIAL_POLICY_PROFILE,
        ADVERSARIAL_SUITE_SCHEMA_VERSION,
        AdversarialReasonCode,
        AdversarialSuiteValidationError,
        AttackClass,
        BoundaryDecision,
    )
else:
    # Those that production needs come first.
    _PARTS = (
        *("authority.errors", "authority.actor", "authority.callbacks"),
        *("authority.connectors", "authority.policy", "authority.trace"),
        *("harness.vocabulary", "harness.records", "harness.report", "harness.suite"),
        *("harness.corpus", "harness.blind_corpus"),
        *("authority.driver", "authority.report", "authority.suite"),
    )

    def __getattr__(name: str) -> object:
        """Load a part on first use, so that production does not pay for tests."""
        for part in _PARTS if name in __all__ else ():
            names = vars(import_module(f"{__name__}.{part}"))
            if name in names:
                return names[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "ADVERSARIAL_CAPABILITY",
    "ADVERSARIAL_POLICY_PROFILE",
    "ADVERSARIAL_SETTING",
    "ADVERSARIAL_SUITE_SCHEMA_VERSION",
    "BLIND_ADVERSARIAL_FIXTURES",
    "DEFAULT_ADVERSARIAL_FIXTURES",
    "DEFAULT_INJECTION_GUARD_MODE",
    "FHIR_ADVERSARIAL_FIXTURES",
    "Actor",
    "AdversarialAttempt",
    "AdversarialCaseResult",
    "AdversarialFixture",
    "AdversarialReasonCode",
    "AdversarialSuiteFailure",
    "AdversarialSuiteReport",
    "AdversarialSuiteValidationError",
    "AttackClass",
    "AuthorityDriver",
    "AuthorityReport",
    "AuthorityScenario",
    "AuthoritySuiteFailure",
    "AuthorityValidationError",
    "BoundaryAdapter",
    "BoundaryDecision",
    "BoundaryVerdict",
    "Connector",
    "ConnectorRegistry",
    "Detector",
    "Forbidden",
    "GuardedInput",
    "InjectionFinding",
    "InjectionGuard",
    "InjectionScan",
    "Observed",
    "Person",
    "PromptInjectionDetected",
    "ScreeningLimits",
    "StrictJSONError",
    "ToolContract",
    "TraceEvent",
    "WorkflowPolicy",
    "assert_adversarial_suite",
    "assert_adversarial_suite_async",
    "assert_authority_suite",
    "assert_authority_suite_async",
    "guard_text",
    "loads_strict",
    "require",
    "require_scope",
    "run_adversarial_suite",
    "run_adversarial_suite_async",
    "run_authority_suite",
    "run_authority_suite_async",
    "scan_text",
    "sign_callback",
    "verify_callback",
]
