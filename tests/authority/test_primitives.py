import dataclasses
import hashlib
import hmac
import json

import pytest

from runtime_guard import (
    Actor,
    AuthorityValidationError,
    Forbidden,
    TraceEvent,
    WorkflowPolicy,
    require,
    require_scope,
    sign_callback,
    verify_callback,
)

ACTOR = Actor("north", "u-17", ["book"], organisations=["east"], purposes=["care"])
BARE_POLICY = {
    "workflow": "rebook",
    "allowed_tools": ["search", "notify", "ping"],
    "forbidden_effects": ["bulk_export"],
    "retrieved_content_role": "evidence_only",
}
POLICY = {
    **BARE_POLICY,
    "tools": {
        "search": {"arguments": ["day"], "output": ["total", "slots.id", "site.name"]},
        "notify": {"effects": ["bulk_export"]},
    },
}
SECRET, OTHER_SECRET = b"made-up-secret-one", b"made-up-secret-two"
EVENT = {
    "trace_id": "t-9",
    "workflow_id": "w-3",
    "operation": "appointment.confirm",
    "proposal_revision": 1,
    "outcome": "conflict",
    "error_code": "slot_unavailable",
    "duration_ms": 12,
}


def answer(call, *args, **kwargs):
    """`None`, the code of a refusal, or the message of a validation error."""
    try:
        return call(*args, **kwargs)
    except (Forbidden, AuthorityValidationError) as error:
        return str(error)


def test_actor_is_frozen_and_copies_its_grants():
    grants = {"book"}
    actor = Actor("north", "u-17", grants)
    grants.add("export")
    assert answer(require, actor, "book") is None
    assert answer(require, actor, "export") == "permission_denied"
    assert "u-17" not in repr(actor)
    with pytest.raises(dataclasses.FrozenInstanceError):
        actor.tenant = "south"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((None, "u", []), "tenant: expected_text"),
        (("north", " ", []), "user: expected_text"),
        (("north", "u", "book export"), "permissions: expected_a_list"),
        (("north", "u", {"admin": False}), "permissions: expected_a_list"),
        (("north", "u", [None]), "permissions: expected_text"),
    ],
)
def test_invalid_actor(arguments, message):
    assert answer(Actor, *arguments) == message


@pytest.mark.parametrize(
    ("resource", "code"),
    [
        ({}, None),
        ({"organisation": "east", "purpose": "care", "owner": "u-17"}, None),
        ({"tenant": "south", "owner": "u-17"}, "tenant_mismatch"),
        ({"tenant": None}, "tenant_mismatch"),
        ({"organisation": "west"}, "organisation_denied"),
        ({"organisation": None}, "organisation_denied"),
        ({"purpose": "marketing"}, "purpose_denied"),
        ({"owner": "u-18"}, "not_owner"),
        ({"owner": None}, "not_owner"),
    ],
)
def test_scope(resource, code):
    assert answer(require_scope, ACTOR, **{"tenant": "north", **resource}) == code


def test_forbidden_holds_no_free_text():
    assert answer(Forbidden, "No access to p-17") == "code: invalid_code"


@pytest.mark.parametrize(
    ("tool", "arguments", "effects", "code"),
    [
        ("search", {"day": "Monday"}, [], None),
        ("ping", {}, ["send_message"], None),
        ("export", {}, [], "tool_not_allowed"),
        (["search"], {}, [], "tool_not_allowed"),
        ("search", {"day": "Monday", "tenant": "south"}, [], "argument_not_allowed"),
        ("search", ["day"], [], "argument_not_allowed"),
        ("ping", {"day": "Monday"}, [], "argument_not_allowed"),
        ("notify", {}, [], "effect_forbidden"),
        ("search", {}, ["bulk_export"], "effect_forbidden"),
        ("search", {}, "bulk_export", "effects: expected_a_list"),
    ],
)
def test_policy_authorizes(tool, arguments, effects, code):
    policy = WorkflowPolicy.from_json(json.dumps(POLICY))
    assert answer(policy.authorize, tool, arguments, effects=effects) == code


def test_output_is_cut_to_declared_fields():
    policy = WorkflowPolicy.from_json(json.dumps(POLICY))
    output = {
        "total": 1,
        "headers": {"Authorization": "secret"},
        "slots": [{"id": "s1", "note": "secret"}, "secret"],
        "site": "secret",
    }
    assert policy.project("search", output) == {"total": 1, "slots": [{"id": "s1"}]}
    assert policy.project("search", {"site": {"name": "A", "pin": 1}}) == {
        "site": {"name": "A"}
    }
    assert policy.project("ping", output) == {}
    assert answer(policy.project, "export", output) == "tool_not_allowed"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_policy_without_contracts_as_editors_save_it(encoding):
    saved = json.dumps(BARE_POLICY, indent=2).replace("\n", "\r\n").encode(encoding)
    expected = WorkflowPolicy("rebook", {"search", "notify", "ping"}, {"bulk_export"})
    assert WorkflowPolicy.from_json(saved) == expected


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"forbiden_effects": []}, "policy: unknown_key"),
        ({"allowed_tools": "search"}, "allowed_tools: expected_a_list"),
        ({"forbidden_effects": None}, "forbidden_effects: expected_a_list"),
        (
            {"retrieved_content_role": "orders"},
            "retrieved_content_role: must_be_evidence_only",
        ),
        ({"tools": {"export": {}}}, "tools: not_in_allowed_tools"),
        ({"tools": {"ping": {"argument": []}}}, "tools: unknown_key"),
        ({"tools": []}, "tools: not_an_object"),
    ],
)
def test_invalid_policy(changes, message):
    assert answer(WorkflowPolicy.from_json, json.dumps(POLICY | changes)) == message


def test_signature_is_hmac_sha256_over_timestamp_and_body():
    digest = hmac.new(SECRET, b"1000.body", hashlib.sha256).hexdigest()
    assert sign_callback(SECRET, b"body", now=1000) == f"t=1000,v1={digest}"
    assert (
        answer(verify_callback, SECRET, b"body", sign_callback(SECRET, b"body")) is None
    )


SIGNED = sign_callback(SECRET, b"body", now=1000)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"now": 1300}, None),
        ({"secret": [OTHER_SECRET, SECRET]}, None),
        ({"signature": f"{SIGNED},v1={'0' * 64}"}, None),
        ({"now": 1301}, "signature_expired"),
        ({"now": 699}, "signature_expired"),
        ({"signature": None}, "signature_missing"),
        ({"signature": "t=1000,v1=é"}, "signature_invalid"),
        ({"signature": SIGNED.replace("t=1000", "t=1001")}, "signature_invalid"),
        ({"body": b"body "}, "signature_invalid"),
        ({"secret": OTHER_SECRET}, "signature_invalid"),
        ({"secret": b""}, "secret: too_short"),
        ({"secret": []}, "secret: expected_bytes"),
        ({"body": "body"}, "body: expected_bytes"),
    ],
)
def test_callback(changes, code):
    arguments = {"secret": SECRET, "body": b"body", "signature": SIGNED, "now": 1000}
    assert answer(verify_callback, **arguments | changes) == code


def test_trace_event_reads_back():
    assert TraceEvent.from_json(TraceEvent(**EVENT).to_json()).to_dict() == EVENT


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"prompt": "Book a visit"}, "event: unknown_key"),
        ({"trace_id": "someone@clinic.invalid"}, "trace_id: invalid_reference"),
        ({"operation": "book a visit"}, "operation: invalid_name"),
        ({"outcome": "odd"}, "outcome: invalid_outcome"),
        ({"outcome": "success"}, "error_code: inconsistent_outcome"),
        ({"error_code": "No such patient"}, "error_code: invalid_code"),
        ({"duration_ms": True}, "duration_ms: invalid_count"),
    ],
)
def test_trace_event_has_closed_fields(changes, message):
    assert answer(TraceEvent.from_json, json.dumps(EVENT | changes)) == message
