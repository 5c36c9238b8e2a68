"""Where a value sits in an input, and how to name that without quoting the sender."""

import hashlib
from typing import Any, TypeAlias

# A dict or list, the place of its parent, and its key there. It is a bare tuple
# because one is made for every container. The outermost is a list around the input.
Place: TypeAlias = tuple[Any, "Place | None", Any]
# A container and the key that leads on from it.
Step: TypeAlias = tuple[Any, Any]

_READABLE_TYPES = """
    AllergyIntolerance Binary Bundle Condition DiagnosticReport DocumentReference
    MedicationRequest Observation Patient Procedure Subscription SubscriptionStatus
"""
_READABLE_ELEMENTS = """
    action address answer attachment birthDate category channel city clinicalStatus
    code coding component conclusion conclusionCode contact contained content
    contentType country creation criticality data description display div docStatus
    effectiveDateTime encounter end entry extension family focus format fullUrl gender
    given hash id identifier intent interpretation issued item language line
    medicationCodeableConcept meta method name note notificationEvent parameter part
    patient payload period postalCode presentedForm profile questionnaire reference
    request resource resourceType response result size start state status subject
    system telecom text timestamp title type url use userSelected value
    valueAttachment valueCode valueCodeableConcept valueCoding valueIdentifier
    valueQuantity valueString verificationStatus version
"""
_ROOTS = frozenset(_READABLE_TYPES.split())
READABLE_NAMES = frozenset(_READABLE_ELEMENTS.split())


def element_name(place: Place) -> str:
    """The property that holds a container, directly or as an item of its list."""
    _, parent, key = place
    if parent is not None and type(parent[0]) is list:
        key = parent[2]
    return key if isinstance(key, str) else ""


def resource_type(node: object) -> str:
    declared = node.get("resourceType") if isinstance(node, dict) else None
    return declared if isinstance(declared, str) else ""


def steps_from_resource(place: Place, key: Any, root_is_fhir: bool) -> list[Step]:
    """The way to a member from the outermost resource; empty outside any resource."""
    steps = []
    while (parent := place[1]) is not None:
        steps.append((place[0], key))
        place, key = parent, place[2]
    while steps and not root_is_fhir and not _is_resource(steps[-1][0]):
        steps.pop()
    return steps[::-1]


class PathNamer:
    """Writes element paths, hashing each name that a sender chose only once."""

    def __init__(self) -> None:
        self._opaque_names: dict[str, str] = {}

    def path(self, steps: list[Step]) -> str:
        root = resource_type(steps[0][0]) if steps else ""
        parts = [root if root in _ROOTS else "Resource"]
        for node, key in steps:
            if type(node) is list:
                parts.append(f"[{key}]")
            elif isinstance(key, str):
                parts.append(f".{key if key in READABLE_NAMES else self._opaque(key)}")
        return "".join(parts)

    def _opaque(self, name: str) -> str:
        if name not in self._opaque_names:
            digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()
            self._opaque_names[name] = f"element_{digest[:16]}"
        return self._opaque_names[name]


def _is_resource(node: object) -> bool:
    return isinstance(node, dict) and "resourceType" in node
