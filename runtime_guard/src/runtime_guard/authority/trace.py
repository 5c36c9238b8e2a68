"""An observability event with no field that free text fits in."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, Self, TypeAlias, get_args

from .._validation import canonical_json, is_count, matches
from .errors import CODE_PATTERN, NAME_PATTERN, AuthorityValidationError, check

Outcome: TypeAlias = Literal["success", "denied", "conflict", "error"]

_REFERENCE = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}"


@dataclass(frozen=True, slots=True, kw_only=True)
class TraceEvent:
    """What ran, how it ended and how long it took. Use random ids, not a patient's."""

    trace_id: str
    workflow_id: str
    operation: str
    proposal_revision: int | None = None
    outcome: Outcome
    error_code: str | None = None
    duration_ms: int

    def __post_init__(self) -> None:
        check(matches(_REFERENCE, self.trace_id), "invalid_reference", "trace_id")
        check(matches(_REFERENCE, self.workflow_id), "invalid_reference", "workflow_id")
        check(matches(NAME_PATTERN, self.operation), "invalid_name", "operation")
        if self.proposal_revision is not None:
            check(
                is_count(self.proposal_revision), "invalid_count", "proposal_revision"
            )
        check(self.outcome in get_args(Outcome), "invalid_outcome", "outcome")
        if self.error_code is not None:
            check(matches(CODE_PATTERN, self.error_code), "invalid_code", "error_code")
            check(self.outcome != "success", "inconsistent_outcome", "error_code")
        check(is_count(self.duration_ms), "invalid_count", "duration_ms")

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_json(self) -> str:
        return canonical_json(self.to_dict())

    @classmethod
    def from_json(cls, data: str | bytes | bytearray) -> Self:
        document = AuthorityValidationError.require_object(
            AuthorityValidationError.decode(data, "event"),
            "event",
            required=("trace_id", "workflow_id", "operation", "outcome", "duration_ms"),
            optional=("proposal_revision", "error_code"),
        )
        return cls(**document)
