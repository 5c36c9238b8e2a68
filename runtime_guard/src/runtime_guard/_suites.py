"""The public names of the two suites, which the package loads on first use."""

# ruff: noqa: F401

from .authority.driver import AuthorityDriver, AuthorityScenario, Observed, Person
from .authority.report import AuthorityReport, AuthoritySuiteFailure
from .authority.suite import (
    assert_authority_suite,
    assert_authority_suite_async,
    run_authority_suite,
    run_authority_suite_async,
)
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
