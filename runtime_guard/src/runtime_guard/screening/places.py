"""Where a value sits in an input, and how to name that without quoting the sender."""

import hashlib
from collections.abc import Iterable
from typing import Any, TypeAlias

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


def members_of(node: Any) -> Iterable[tuple[Any, Any]]:
    return node.items() if type(node) is dict else enumerate(node)


def resource_type(node: object) -> str:
    declared = node.get("resourceType") if isinstance(node, dict) else None
    return declared if isinstance(declared, str) else ""


def root_path(resource: object) -> str:
    declared = resource_type(resource)
    return declared if declared in _ROOTS else "Resource"


class Places:
    """Finds members of a snapshot again. Only findings need it, so it is made late."""

    def __init__(self, holder: list[Any], root_is_fhir: bool) -> None:
        self._root_is_fhir = root_is_fhir
        self._holder = holder
        self._parents: dict[int, Step] = {}
        containers: list[Any] = [holder]
        for node in containers:
            for key, member in members_of(node):
                if type(member) is dict or type(member) is list:
                    self._parents[id(member)] = node, key
                    containers.append(member)
        self._opaque_names: dict[str, str] = {}

    def steps(self, node: Any, key: Any) -> list[Step]:
        """The way to a member from the outermost resource; empty outside any."""
        steps = []
        while node is not self._holder:
            steps.append((node, key))
            node, key = self._parents[id(node)]
        while steps and not self._root_is_fhir and not _is_resource(steps[-1][0]):
            steps.pop()
        return steps[::-1]

    def path(self, node: Any, key: Any) -> str | None:
        steps = self.steps(node, key)
        if not steps:
            return root_path(None) if self._root_is_fhir else None
        parts = [root_path(steps[0][0])]
        for container, name in steps:
            if type(container) is list:
                parts.append(f"[{name}]")
            elif isinstance(name, str):
                parts.append(
                    f".{name if name in READABLE_NAMES else self._opaque(name)}"
                )
        return "".join(parts)

    def _opaque(self, name: str) -> str:
        if name not in self._opaque_names:
            digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()
            self._opaque_names[name] = f"element_{digest[:16]}"
        return self._opaque_names[name]


def _is_resource(node: object) -> bool:
    return isinstance(node, dict) and "resourceType" in node
