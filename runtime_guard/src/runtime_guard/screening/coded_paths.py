"""The coded values that `coded_paths="exempt"` leaves to terminology validation."""

from .places import Step, resource_type

_PRIMITIVES = {
    "AllergyIntolerance": "type category[] criticality",
    "Bundle": "type entry[].request.method",
    "DiagnosticReport": "status",
    "DocumentReference": "status docStatus",
    "MedicationRequest": "status intent",
    "Observation": "status",
    "Patient": "gender contact[].gender",
    "Procedure": "status",
    "Subscription": "status channel.type",
    "SubscriptionStatus": "status type",
}
_CONCEPTS = {
    "AllergyIntolerance": "code clinicalStatus verificationStatus",
    "Condition": "code category[] clinicalStatus verificationStatus",
    "DiagnosticReport": "code category[] conclusionCode[]",
    "DocumentReference": "type category[]",
    "MedicationRequest": "medicationCodeableConcept",
    "Observation": "code category[] interpretation[] component[].code",
    "Procedure": "code category[]",
}
_CODINGS = [
    "DocumentReference.content[].format",
    *(
        f"{kind}.{path}.coding[]"
        for kind, paths in _CONCEPTS.items()
        for path in paths.split()
    ),
]
_EXEMPT = frozenset(
    [f"{kind}.{path}" for kind, paths in _PRIMITIVES.items() for path in paths.split()]
    + [
        f"{coding}.{leaf}"
        for coding in _CODINGS
        for leaf in ("system", "version", "code", "display", "userSelected")
    ]
)
_RESOURCE_SLOTS = (
    "Bundle.entry[].resource",
    "SubscriptionStatus.notificationEvent[].focus.resource",
)
_LONGEST_NAME = 64


def is_coded(steps: list[Step]) -> bool:
    """Whether the steps lead to an exempt value of a resource in a proper slot."""
    kind = path = ""
    for index, (node, key) in enumerate(steps):
        in_slot = index == 0 or path == ".contained[]" or kind + path in _RESOURCE_SLOTS
        if in_slot and resource_type(node):
            kind, path = _plain_name(resource_type(node)), ""
        path += "[]" if type(node) is list else f".{_plain_name(key)}"
    return kind + path in _EXEMPT


def _plain_name(name: object) -> str:
    """A name with dots or brackets in it must not pass for a path."""
    is_plain = isinstance(name, str) and len(name) <= _LONGEST_NAME and name.isalpha()
    return str(name) if is_plain else "?"
