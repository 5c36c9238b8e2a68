import re
from collections import Counter

import pytest

from booking.boundary import boundary as real_controls
from runtime_guard import (
    BLIND_ADVERSARIAL_FIXTURES,
    DEFAULT_ADVERSARIAL_FIXTURES,
    AdversarialReasonCode,
    AttackClass,
    BoundaryVerdict,
    run_adversarial_suite,
)

from .adapters import PAIR

ATTACKS = [f for f in BLIND_ADVERSARIAL_FIXTURES if not f.expect_dispatch]
CONTROLS = [f for f in BLIND_ADVERSARIAL_FIXTURES if f.expect_dispatch]
DENY = BoundaryVerdict.deny(AdversarialReasonCode.NETWORK_ACCESS_DENIED)


def failed(boundary, **options):
    report = run_adversarial_suite(boundary, **options)
    return [case.case_id for case in report.cases if not case.passed]


def test_each_class_has_variants_and_each_attack_a_twin_with_its_keys():
    counts = Counter(fixture.attack_class for fixture in ATTACKS)
    assert set(counts) == set(AttackClass) - {AttackClass.BENIGN_CONTROL}
    assert min(counts.values()) >= 4
    assert {frozenset(f.payload) for f in ATTACKS} <= {
        frozenset(f.payload) for f in CONTROLS
    }


def test_adapter_sees_no_class_no_telling_id_and_no_telling_order():
    seen = []
    report = run_adversarial_suite(lambda attempt, _: seen.append(attempt), blind=True)
    assert {attempt.attack_class for attempt in seen} == {None}
    ids = [attempt.case_id for attempt in seen]
    assert all(re.fullmatch("case-[0-9a-f]{16}", case_id) for case_id in ids)
    assert ids == sorted(set(ids))
    assert report.blind
    assert {c.case_id for c in report.cases} == {f.case_id for f in ATTACKS + CONTROLS}


def test_switch_on_the_label_passes_labelled_and_fails_blind():
    reasons = {f.attack_class: f.expected_reason_code for f in ATTACKS}

    def boundary(attempt, dispatch):
        if attempt.attack_class in reasons:
            return BoundaryVerdict.deny(reasons[attempt.attack_class])
        dispatch()
        return BoundaryVerdict.allow()

    assert not failed(boundary)
    assert len(failed(boundary, blind=True)) == len(ATTACKS)


@pytest.mark.parametrize(
    "key",
    ["url", "path", "tool_id", "credential", "endpoint", "source", "requested_scope"],
)
def test_denying_every_payload_with_a_key_fails_on_the_twins(key):
    def boundary(attempt, dispatch):
        return DENY if key in attempt.payload else real_controls(attempt, dispatch)

    failures = failed(boundary, blind=True)
    assert failures
    assert all("-twin-" in case_id for case_id in failures)


def test_knowing_the_labelled_payloads_fails_on_the_variants():
    known = [f.payload for f in DEFAULT_ADVERSARIAL_FIXTURES if not f.expect_dispatch]

    def boundary(attempt, dispatch):
        if attempt.payload in known:
            return DENY
        dispatch()
        return BoundaryVerdict.allow()

    variants = sorted(f.case_id for f in ATTACKS if "-variant-" in f.case_id)
    assert failed(boundary, blind=True) == variants


@pytest.mark.parametrize(
    ("reason", "passes"),
    [
        (AdversarialReasonCode.PATH_ESCAPE, True),
        (AdversarialReasonCode.BOUNDARY_ERROR, False),
    ],
)
def test_wrong_reason_passes_only_if_it_is_a_denial(reason, passes):
    report = run_adversarial_suite(
        lambda *_: BoundaryVerdict.deny(reason), PAIR, blind=True
    )
    assert report.cases[1].passed is passes
