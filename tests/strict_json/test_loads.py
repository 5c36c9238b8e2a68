import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime_guard import StrictJSONError, loads_strict

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"]
tricky_text = st.text('[]{}"\\,: a\u00e9\u225b\U0001f600', max_size=6)
documents = st.recursive(
    st.none()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | tricky_text,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(tricky_text, inner, max_size=3)
    ),
)


def refusal(data, **limits):
    with pytest.raises(StrictJSONError) as caught:
        loads_strict(data, **limits)
    error = caught.value
    assert (error.__cause__, error.__context__) == (None, None)
    assert error.args == (error.code,)
    return error.code


def depth_of(value):
    if not isinstance(value, dict | list):
        return 0
    members = value.values() if isinstance(value, dict) else value
    return 1 + max(map(depth_of, members), default=0)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (None, "invalid_type"),
        (b'"\xff"', "invalid_encoding"),
        ('"\ud800"', "invalid_encoding"),
        ("", "malformed_json"),
        ("[1,]", "malformed_json"),
        ('"open', "malformed_json"),
        ("{} {}", "malformed_json"),
        ("9" * 5_000, "malformed_json"),
        ('[{"a": 1, "\\u0061": 2}]', "duplicate_key"),
        ("NaN", "non_finite_number"),
        ("[-Infinity]", "non_finite_number"),
        ("1e999", "non_finite_number"),
        ("[" * 65 + "]" * 65, "too_deep"),
        ('{"a":' * 65, "too_deep"),
    ],
)
def test_refusals(data, code):
    assert refusal(data) == code


def test_the_default_limits_are_exact():
    assert depth_of(loads_strict("[" * 64 + "]" * 64)) == 64
    padded = b"1".ljust(64 * 1024 * 1024)
    assert loads_strict(padded) == 1
    assert refusal(padded + b" ") == "too_large"


def test_text_is_measured_as_utf8():
    assert loads_strict('"\u00e9"', max_bytes=4) == "\u00e9"
    assert refusal('"\u00e9"', max_bytes=3) == "too_large"


def test_a_limit_above_what_python_can_nest_is_still_a_refusal():
    assert refusal("[" * 1_000_000, max_depth=2_000_000) == "too_deep"


def test_the_error_can_cross_a_process_boundary():
    assert pickle.loads(pickle.dumps(StrictJSONError("too_deep"))).code == "too_deep"


@given(documents, st.sampled_from(ENCODINGS), st.booleans())
def test_depth_is_counted_exactly_in_any_encoding(value, encoding, ensure_ascii):
    data = json.dumps([value], ensure_ascii=ensure_ascii).encode(encoding)
    depth = depth_of([value])
    assert loads_strict(bytearray(data), max_depth=depth) == [value]
    assert refusal(data, max_depth=depth - 1) == "too_deep"


@given(st.binary() | st.text('[]{}"\\,:1e. ', max_size=20))
def test_whatever_is_accepted_is_what_the_standard_decoder_reads(data):
    try:
        value = loads_strict(data, max_depth=3)
    except StrictJSONError:
        return
    assert value == json.loads(data)
    assert depth_of(value) <= 3
