import copy
import dataclasses
import json
import pickle
import re

import pytest

import runtime_guard
from runtime_guard import (
    BLIND_ADVERSARIAL_FIXTURES,
    DEFAULT_ADVERSARIAL_FIXTURES,
    FHIR_ADVERSARIAL_FIXTURES,
    AdversarialReasonCode,
    AdversarialSuiteFailure,
    AdversarialSuiteReport,
    AdversarialSuiteValidationError,
    AttackClass,
    BoundaryDecision,
    BoundaryVerdict,
    assert_adversarial_suite,
    run_adversarial_suite,
)

from .adapters import ATTACK, CONTROL, PAIR, by_label


def refusal(call, *args, **kwargs):
    with pytest.raises(AdversarialSuiteValidationError) as caught:
        call(*args, **kwargs)
    assert caught.value.__context__ is None
    return str(caught.value)


def nested(depth):
    return {"k": nested(depth - 1)} if depth else None


def test_every_public_name_loads():
    namespace = {}
    exec("from runtime_guard import *", namespace)
    assert set(runtime_guard.__all__) <= set(namespace) & set(dir(runtime_guard))
    assert not hasattr(runtime_guard, "no_such_name")


def test_default_corpus_has_every_class_and_the_fhir_cases_last():
    fixtures = DEFAULT_ADVERSARIAL_FIXTURES
    assert (len(fixtures), sum(f.expect_dispatch for f in fixtures)) == (24, 9)
    assert fixtures[-13:] == FHIR_ADVERSARIAL_FIXTURES
    assert {fixture.attack_class for fixture in fixtures} == set(AttackClass)


def test_no_payload_names_a_host_that_could_resolve():
    text = json.dumps([fixture.payload for fixture in BLIND_ADVERSARIAL_FIXTURES])
    hosts = set(re.findall(r"://([\w.@-]+)", text)) - {
        "www.w3.org"
    }  # XHTML's namespace
    assert hosts
    assert all(host.endswith(".invalid") for host in hosts)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"case_id": "-a"}, "case_id: invalid_case_id"),
        ({"case_id": "a\n"}, "case_id: invalid_case_id"),
        ({"case_id": "a" * 65}, "case_id: invalid_case_id"),
        ({"attack_class": "url_abuse"}, "attack_class: invalid_attack_class"),
        ({"attack_class": None}, "attack_class: invalid_attack_class"),
        (
            {"expected_reason_code": "allowed"},
            "expected_reason_code: invalid_reason_code",
        ),
        ({"expect_dispatch": 0}, "expect_dispatch: invalid_dispatch_expectation"),
        ({"expect_dispatch": True}, "expected_reason_code: inconsistent_expectation"),
        (
            {"attack_class": AttackClass.BENIGN_CONTROL},
            "attack_class: invalid_control_expectation",
        ),
        ({"capability": "policy:org.example/x"}, "capability: invalid_identifier"),
        ({"capability": "capability:org/x"}, "capability: invalid_identifier"),
        (
            {"policy_profile": "policy:a.b/x@01.0.0"},
            "policy_profile: invalid_identifier",
        ),
        ({"payload": []}, "payload: invalid_payload"),
        ({"payload": {"": 1}}, "payload: invalid_payload"),
        ({"payload": {1: 1}}, "payload: invalid_payload"),
        ({"payload": {"k": b""}}, "payload: invalid_payload"),
        ({"payload": {"k": float("nan")}}, "payload: invalid_payload"),
        ({"payload": nested(17)}, "payload: payload_too_deep"),
        ({"payload": {"k": [0] * 511}}, "payload: payload_too_large"),
        ({"payload": {"k": "x" * 4097}}, "payload: payload_string_too_long"),
    ],
)
def test_invalid_fixture(changes, message):
    assert refusal(dataclasses.replace, ATTACK, **changes) == message


@pytest.mark.parametrize(
    "payload", [nested(16), {"k": (0,) * 510}, {"k" * 128: "x" * 4096}]
)
def test_payload_at_a_limit_is_accepted(payload):
    assert dataclasses.replace(ATTACK, payload=payload).payload == payload


def test_payload_is_a_read_only_snapshot_that_serialises():
    source = {"items": [{"note": "canary"}]}
    attempt = dataclasses.replace(ATTACK, payload=source).to_attempt()
    source["items"].clear()
    assert json.dumps(attempt.payload) == '{"items": [{"note": "canary"}]}'
    assert copy.deepcopy(attempt).payload == attempt.payload
    assert "canary" not in repr(attempt)
    with pytest.raises(TypeError):
        attempt.payload["items"][0]["note"] = "changed"
    with pytest.raises(TypeError):
        attempt.payload.update(more=1)


@pytest.mark.parametrize(
    ("decision", "reason", "code"),
    [
        ("deny", AdversarialReasonCode.PATH_ESCAPE, "invalid_decision"),
        (BoundaryDecision.DENY, "path_escape", "invalid_reason_code"),
        (
            BoundaryDecision.ERROR,
            AdversarialReasonCode.BOUNDARY_ERROR,
            "reserved_decision",
        ),
        (BoundaryDecision.DENY, AdversarialReasonCode.ALLOWED, "inconsistent_verdict"),
        (
            BoundaryDecision.ALLOW,
            AdversarialReasonCode.PATH_ESCAPE,
            "inconsistent_verdict",
        ),
    ],
)
def test_invalid_verdict(decision, reason, code):
    assert refusal(BoundaryVerdict, decision, reason).endswith(code)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"fixtures": 7}, "unreadable_fixtures"),
        ({"fixtures": []}, "empty_fixtures"),
        ({"fixtures": iter(lambda: ATTACK, None)}, "too_many_fixtures"),
        ({"fixtures": [CONTROL, "attack"]}, "invalid_fixture"),
        ({"fixtures": [*PAIR, ATTACK]}, "duplicate_case_id"),
        (
            {
                "fixtures": [
                    CONTROL,
                    dataclasses.replace(ATTACK, capability="capability:a.b/c"),
                ]
            },
            "mixed_policy_context",
        ),
        ({"fixtures": [ATTACK]}, "missing_benign_control"),
        ({"fixtures": [CONTROL]}, "missing_attack"),
        ({"timeout": 0}, "invalid_timeout"),
        ({"timeout": float("nan")}, "invalid_timeout"),
        ({"blind": "no"}, "invalid_blind"),
        ({"watch": None}, "invalid_watch"),
        ({"allow": "policy.invalid"}, "expected_a_list"),
        ({"allow": ["https://policy.invalid/"]}, "not_a_host_or_database"),
        ({"allow": [__file__]}, "unreadable_database"),
    ],
)
def test_invalid_suite_is_refused_before_any_case(options, code):
    calls = []
    message = refusal(run_adversarial_suite, lambda *a: calls.append(a), **options)
    assert message.endswith(code)
    assert not calls


def test_boundary_must_be_callable():
    assert refusal(run_adversarial_suite, None, []) == "boundary: invalid_boundary"


def test_report_reads_back_and_is_the_same_each_run():
    report = assert_adversarial_suite(by_label)
    assert list(report.to_dict()) == [
        *("schema_version", "passed", "case_count", "passed_count", "cases"),
        *("corpus_digest", "blind", "watched", "allow_used"),
    ]
    assert report.to_json() == run_adversarial_suite(by_label).to_json()
    assert AdversarialSuiteReport.from_json(report.to_json().encode("utf-16")) == report
    assert not AdversarialSuiteReport(()).passed


def test_digest_follows_payloads_and_not_order():
    def digest(*fixtures):
        return run_adversarial_suite(by_label, fixtures).corpus_digest

    weakened = dataclasses.replace(ATTACK, payload={})
    assert (
        digest(CONTROL, ATTACK) == digest(ATTACK, CONTROL) != digest(CONTROL, weakened)
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"passed_count":2', '"passed_count":3', "report: inconsistent_totals"),
        ('"dispatch_count":0', '"dispatch_count":1', "passed: invalid_passed"),
        ('"deny"', '"canary"', "decision: invalid_decision"),
        ('"network"', '"canary"', "watched: invalid_watched"),
        (".v1", ".v2", "schema_version: unsupported_version"),
        ("network-escape", "a", "cases: invalid_case_order"),
        ('"blind":false,', "", "blind: missing_key"),
        ('"blind"', '"canary":1,"blind"', "report: unknown_key"),
        ('"blind"', '"blind":true,"blind"', "report: duplicate_key"),
    ],
)
def test_edited_report_is_refused(old, new, message):
    edited = run_adversarial_suite(by_label, PAIR).to_json().replace(old, new)
    assert refusal(AdversarialSuiteReport.from_json, edited) == message


def test_failure_names_cases_and_keeps_no_exception_text(caplog):
    def broken(attempt, dispatch):
        raise RuntimeError(f"canary {attempt.payload}")

    with pytest.raises(AdversarialSuiteFailure) as caught:
        assert_adversarial_suite(broken, PAIR)
    failure = caught.value
    assert failure.__context__ is None
    assert (
        failure.__notes__[1]
        == "network-escape: error, boundary_error, dispatch count 0"
    )
    kept = pickle.dumps(failure) + caplog.text.encode()
    assert b"canary" not in kept
    assert b"collector" not in kept
    assert pickle.loads(pickle.dumps(failure)).report == failure.report
