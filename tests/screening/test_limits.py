"""Input inside the limits passes; input past one is quarantined whole."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime_guard import InjectionGuard, PromptInjectionDetected, ScreeningLimits

from .samples import (
    ATTACK,
    DIV,
    INPUT_MARKER,
    allow,
    attachment,
    bundle,
    document,
    ids,
    narrative,
    note,
    observation,
    strict,
)


def with_nodes(count):
    return observation(item=[0] * (count - 4))


def with_depth(depth):
    value = 0
    for _ in range(depth - 1):
        value = [value]
    return observation(item=value)


def assert_quarantined_whole(result):
    assert result.value == INPUT_MARKER
    assert [finding.pattern_id for finding in result.findings] == ["fhir_input_limit"]


@pytest.mark.parametrize(("build", "limit"), [(with_nodes, 10_000), (with_depth, 64)])
def test_the_default_bounds_are_exact(build, limit):
    assert strict.guard_fhir_input(build(limit)).value == build(limit)
    assert_quarantined_whole(allow.guard_fhir_input(build(limit + 1)))
    with pytest.raises(PromptInjectionDetected):
        InjectionGuard(attachments="withhold").guard_input(build(limit + 1))


def measures(value):
    """How many values there are, and how deep the deepest lies."""
    if not isinstance(value, dict | list) or not value:
        return 1, 0
    members = value.values() if isinstance(value, dict) else value
    counts, depths = zip(*map(measures, members), strict=True)
    return 1 + sum(counts), 1 + max(depths)


nested = st.recursive(
    st.just(0),
    lambda inner: st.one_of(
        st.lists(inner, max_size=2),
        st.dictionaries(st.sampled_from("ab"), inner, max_size=2),
        inner.map(lambda member: [{"a": member}]),
    ),
    max_leaves=6,
)


@given(nested)
def test_the_bounds_are_exact_for_any_shape(item):
    resource = observation(item=item)
    nodes, depth = measures(resource)
    exact = {"max_resource_nodes": nodes, "max_total_nodes": nodes, "max_depth": depth}
    guard = InjectionGuard(limits=ScreeningLimits(**exact))
    assert guard.guard_fhir_input(resource).value == resource
    for name, bound in exact.items():
        if bound > 1:
            guard = InjectionGuard("allow", limits=ScreeningLimits(**{name: bound - 1}))
            assert_quarantined_whole(guard.guard_fhir_input(resource))


def container_ids(value):
    if not isinstance(value, dict | list):
        return set()
    members = value.values() if isinstance(value, dict) else value
    return {id(value)}.union(*map(container_ids, members))


@given(nested)
def test_the_copy_shares_no_container_with_the_input(item):
    resource = observation(item=item)
    copy = strict.guard_fhir_input(resource).value
    assert container_ids(copy).isdisjoint(container_ids(resource))


def test_each_entry_of_a_bundle_has_its_own_bound():
    large = bundle(with_nodes(10_000), with_nodes(10_000), *[observation()] * 11_000)
    assert strict.guard_fhir_input(large).value == large
    assert_quarantined_whole(allow.guard_fhir_input(bundle(with_nodes(10_001))))


@pytest.mark.parametrize(
    ("limit", "resource"),
    [
        ({"max_total_nodes": 100}, bundle(*[observation()] * 25)),
        ({"max_resource_nodes": 10}, with_nodes(11)),
        ({"max_depth": 3}, with_depth(4)),
        ({"max_total_characters": 100}, bundle(*[note("a" * 30)] * 3)),
        ({"max_total_characters": 100}, document(attachment("a" * 101))),
        ({"max_total_characters": 100}, narrative("a" * 101)),
        ({"max_findings": 3}, bundle(*[note(ATTACK)] * 4)),
    ],
)
def test_each_limit_can_be_set(limit, resource):
    assert "fhir_input_limit" not in ids(allow.guard_fhir_input(resource))
    guard = InjectionGuard("allow", limits=ScreeningLimits(**limit))
    assert_quarantined_whole(guard.guard_fhir_input(resource))


def test_a_long_text_is_quarantined_and_its_neighbours_are_not():
    assert not strict.scan("a" * 131_072).flagged
    long = "a" * 131_073
    result = allow.guard_fhir_input(bundle(note(long), narrative(long), note("b")))
    assert ids(result) == {"fhir_text_oversized"}
    assert result.value == bundle(
        note(INPUT_MARKER), narrative(INPUT_MARKER), note("b")
    )
    assert result.value["entry"][1]["resource"]["text"]["div"] == DIV.format(
        INPUT_MARKER
    )


def test_limits_can_be_raised():
    limits = ScreeningLimits(
        max_depth=5_000, max_text_characters=200_000, max_attachment_bytes=200_000
    )
    guard = InjectionGuard(limits=limits)
    assert not guard.guard_fhir_input(with_depth(3_000)).flagged
    assert not guard.guard_fhir_input(document(attachment("a" * 200_000))).flagged


@pytest.mark.parametrize("width", [1, 2, 1_000])
def test_a_cycle_is_refused(width):
    cycle = []
    cycle += [cycle] * width
    assert_quarantined_whole(allow.guard_input(cycle))


@pytest.mark.parametrize("value", [0, -1, 1.5, True, None])
def test_a_limit_is_a_positive_integer(value):
    with pytest.raises(ValueError, match="max_depth"):
        ScreeningLimits(max_depth=value)
