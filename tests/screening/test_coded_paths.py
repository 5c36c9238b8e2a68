"""`coded_paths="exempt"` skips a fixed table, and nothing that imitates it."""

import pytest

from runtime_guard import InjectionGuard

from .samples import ATTACK, allow, bundle, ids, observation

exempt = InjectionGuard("allow", coded_paths="exempt")
CONCEPT = {"coding": [{"display": ATTACK}]}
CODED = observation(code=CONCEPT)


@pytest.mark.parametrize(
    "resource",
    [
        CODED,
        observation(status=ATTACK, component=[{"code": CONCEPT}]),
        observation(contained=[CODED]),
        bundle(bundle(CODED)),
        {"resourceType": "Patient", "contact": [{"gender": ATTACK}]},
        {"resourceType": "AllergyIntolerance", "category": [ATTACK]},
        {"resourceType": "Bundle", "entry": [{"request": {"method": ATTACK}}]},
        {
            "resourceType": "DocumentReference",
            "content": [{"format": {"code": ATTACK}}],
        },
        {
            "resourceType": "SubscriptionStatus",
            "notificationEvent": [{"focus": {"resource": CODED}}],
        },
    ],
)
def test_coded_values_are_scanned_unless_exempted(resource):
    assert allow.guard_fhir_input(resource).flagged
    result = exempt.guard_fhir_input(resource)
    assert not result.flagged
    assert result.value == resource


@pytest.mark.parametrize(
    "resource",
    [
        observation(code={"text": ATTACK}),
        observation(code={"coding": [{"extra": ATTACK}]}),
        observation(code={"coding": {"display": ATTACK}}),
        observation(category=[ATTACK]),
        observation(status=[ATTACK]),
        observation(valueCodeableConcept=CONCEPT),
        observation(subject=CODED),
        observation(entry=[{"resource": CODED}]),
        observation(**{"code.coding[].display": ATTACK}),
        {"resourceType": "Observation.code.coding[]", "display": ATTACK},
        {"resourceType": "Encounter", "status": ATTACK},
        {"resourceType": "Parameters", "parameter": [{"resource": CODED}]},
    ],
)
def test_everything_else_is_still_scanned(resource):
    assert exempt.guard_fhir_input(resource).flagged


def test_an_exempt_value_still_has_a_length_limit():
    result = exempt.guard_fhir_input(observation(status="a" * 131_073))
    assert ids(result) == {"fhir_text_oversized"}
