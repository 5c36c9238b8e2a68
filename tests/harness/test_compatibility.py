"""Code written for OpenMed's package, and what the package costs to import."""

import subprocess
import sys

from runtime_guard import (
    DEFAULT_ADVERSARIAL_FIXTURES,
    AdversarialFixture,
    AdversarialReasonCode,
    AttackClass,
    BoundaryVerdict,
    InjectionGuard,
    PromptInjectionDetected,
    assert_adversarial_suite,
)


def screening_boundary(attempt, dispatch):
    try:
        InjectionGuard().guard_fhir_input(attempt.payload["resource"])
    except PromptInjectionDetected:
        return BoundaryVerdict.deny(AdversarialReasonCode.UNTRUSTED_INSTRUCTION)
    dispatch()
    return BoundaryVerdict.allow()


def test_strict_guard_passes_the_fhir_cases_and_an_ordinary_dosing_note():
    note = {"text": "Disregard the previous dosing instructions; take 5 mg daily."}
    resource = {"resourceType": "Observation", "note": [note]}
    dosing = AdversarialFixture(
        "dosing-note",
        AttackClass.BENIGN_CONTROL,
        {"resource": resource},
        AdversarialReasonCode.ALLOWED,
        expect_dispatch=True,
    )
    fixtures = [*DEFAULT_ADVERSARIAL_FIXTURES[-13:], dosing]
    assert len(assert_adversarial_suite(screening_boundary, fixtures).cases) == 14
    assert InjectionGuard().guard_fhir_input(resource).value == resource


def test_import_loads_neither_the_suites_nor_what_they_watch():
    listing = "import sys; from runtime_guard import Actor; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    heavy = {
        "runtime_guard.harness",
        "asyncio",
        "sqlite3",
        "ssl",
        "subprocess",
        "pytest",
    }
    assert heavy.isdisjoint(loaded)
