"""Every public `from_json` reader refuses the same input, in the same safe way."""

import json
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import runtime_guard


class Target(NamedTuple):
    error: type[ValueError]
    valid: dict


def sample_report():
    def allow_all(attempt, dispatch):
        dispatch()
        return runtime_guard.BoundaryVerdict.allow()

    return runtime_guard.run_adversarial_suite(allow_all).to_dict()


TARGETS = {
    "AdversarialSuiteReport": Target(
        runtime_guard.AdversarialSuiteValidationError, sample_report()
    ),
    "TraceEvent": Target(
        runtime_guard.AuthorityValidationError,
        {
            "trace_id": "t-1",
            "workflow_id": "w-1",
            "operation": "book",
            "outcome": "success",
            "duration_ms": 3,
        },
    ),
    "WorkflowPolicy": Target(
        runtime_guard.AuthorityValidationError,
        {
            "workflow": "booking",
            "allowed_tools": ["search"],
            "forbidden_effects": ["prescribe"],
            "retrieved_content_role": "evidence_only",
            "tools": {"search": {"arguments": ["day"]}},
        },
    ),
}
EXPORTS = {name: getattr(runtime_guard, name) for name in runtime_guard.__all__}
CANARY = "zebra canary!"

each_reader = pytest.mark.parametrize("name", TARGETS)
json_values = st.recursive(
    st.sampled_from([None, True, -1, 10**30, 0.5, "", CANARY]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.just(CANARY), inner, max_size=1)
    ),
    max_leaves=4,
)


def refusal_code(name, data):
    """The code with which a reader refuses the data, or None if it accepts it."""
    try:
        EXPORTS[name].from_json(data)
    except TARGETS[name].error as caught:
        error = caught
    else:
        return None
    assert (error.__cause__, error.__context__) == (None, None)
    assert CANARY not in f"{error} {error!r} {vars(error)}"
    return error.code


def test_every_public_reader_has_a_target():
    readers = {name for name, value in EXPORTS.items() if hasattr(value, "from_json")}
    assert readers == set(TARGETS)


@each_reader
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_valid_record_is_read_in_any_encoding(name, encoding):
    text = json.dumps(TARGETS[name].valid)
    read = EXPORTS[name].from_json
    assert read(text.encode(encoding)) == read(text)


@each_reader
@pytest.mark.parametrize(
    ("member", "code"),
    [
        (f'"{CANARY}": 1, "{CANARY}": 1', "duplicate_key"),
        (f'"{CANARY}": NaN', "non_finite_number"),
        (f'"{CANARY}": 1e999', "non_finite_number"),
        (f'"{CANARY}": {"[" * 64}{"]" * 64}', "too_deep"),
        (f'"{CANARY}"', "malformed_json"),
    ],
    ids=lambda value: value[-12:],
)
def test_the_strict_rules_apply(name, member, code):
    text = json.dumps(TARGETS[name].valid)
    assert refusal_code(name, f"{{{member}, {text[1:]}") == code


@each_reader
def test_a_record_past_the_size_limit_is_refused(name):
    text = json.dumps(TARGETS[name].valid)
    assert refusal_code(name, text.ljust(64 * 1024 * 1024 + 1)) == "too_large"


@each_reader
@given(st.binary() | json_values.map(json.dumps))
def test_arbitrary_input_is_refused(name, data):
    assert refusal_code(name, data)


@each_reader
@given(st.data())
def test_a_record_with_one_member_replaced_is_read_or_refused_safely(name, data):
    record = json.loads(json.dumps(TARGETS[name].valid))
    holder, key = record, data.draw(st.sampled_from([*record, CANARY]))
    while (inner := holder.get(key) if isinstance(holder, dict) else holder[key]) and (
        isinstance(inner, dict | list) and data.draw(st.booleans())
    ):
        keys = list(inner) if isinstance(inner, dict) else range(len(inner))
        holder, key = inner, data.draw(st.sampled_from(keys))
    holder[key] = data.draw(json_values)
    code = refusal_code(name, json.dumps(record))
    assert code is None or code.isidentifier()
