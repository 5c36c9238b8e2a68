"""What screening returns and raises. Nothing here shows a payload."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

INPUT_MARKER = "[OPENMED_QUARANTINED_FHIR_INPUT]"
_DETECTED_MESSAGE = "Untrusted input was refused; see the findings."


@dataclass(frozen=True, slots=True)
class InjectionFinding:
    """One reason to distrust the half-open span `start:end` of a source string."""

    pattern_id: str
    start: int
    end: int
    severity: str
    element_path: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end:
            raise ValueError("a finding needs 0 <= start < end")
        if self.severity not in ("high", "critical"):
            raise ValueError("severity must be 'high' or 'critical'")

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end

    def to_dict(self) -> dict[str, Any]:
        members = {
            "pattern_id": self.pattern_id,
            "start": self.start,
            "end": self.end,
            "severity": self.severity,
        }
        if self.element_path is not None:
            members["element_path"] = self.element_path
        return members


Detector: TypeAlias = Callable[[str], Iterable[InjectionFinding]]


@dataclass(frozen=True, slots=True)
class InjectionScan:
    """The result for one string. Log `to_dict()`, which leaves the text out."""

    text: str = field(repr=False)
    findings: tuple[InjectionFinding, ...]
    quarantined_text: str = field(repr=False)
    mode: str

    @property
    def flagged(self) -> bool:
        return bool(self.findings)

    @property
    def is_flagged(self) -> bool:
        return self.flagged

    @property
    def sanitized_text(self) -> str:
        return self.quarantined_text

    def to_dict(self) -> dict[str, Any]:
        return {
            "flagged": self.flagged,
            "mode": self.mode,
            "findings": _as_dicts(self.findings),
        }


@dataclass(frozen=True, slots=True)
class GuardedInput:
    """A screened copy. Forward `value`; log only `finding_dicts()`."""

    value: Any = field(repr=False)
    findings: tuple[InjectionFinding, ...]

    @property
    def flagged(self) -> bool:
        return bool(self.findings)

    def finding_dicts(self) -> list[dict[str, Any]]:
        return _as_dicts(self.findings)


class PromptInjectionDetected(ValueError):
    """Strict mode refused the input."""

    code = "prompt_injection_detected"

    def __init__(self, findings: Iterable[InjectionFinding]) -> None:
        super().__init__(_DETECTED_MESSAGE)
        self.findings = tuple(findings)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.findings,)

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "message": _DETECTED_MESSAGE,
            "findings": _as_dicts(self.findings),
        }


class Unscreenable(Exception):
    """Internal: a value cannot be screened, for the reason that `pattern_id` names."""

    def __init__(self, pattern_id: str) -> None:
        self.pattern_id = pattern_id


def whole_value_finding(pattern_id: str, value: object = None) -> InjectionFinding:
    """A finding about all of a value; `[0, 1)` stands in when it has no text."""
    length = len(value) if isinstance(value, str) else 0
    return InjectionFinding(pattern_id, 0, length or 1, "high")


def quarantine_marker(findings: Iterable[InjectionFinding]) -> str:
    """The inert text that is forwarded in place of a field with findings."""
    ids = sorted({finding.pattern_id for finding in findings})
    if all(name.startswith("fhir_") for name in ids):
        return INPUT_MARKER
    return f"[OPENMED_QUARANTINED_PROMPT_INJECTION:{','.join(ids)}]"


def _as_dicts(findings: Iterable[InjectionFinding]) -> list[dict[str, Any]]:
    return [finding.to_dict() for finding in findings]
