"""The bounds on one call of the guard."""

from dataclasses import asdict, dataclass

INPUT_LIMIT = "fhir_input_limit"


@dataclass(frozen=True, slots=True, kw_only=True)
class ScreeningLimits:
    """What passes a bound is quarantined whole, never cut short."""

    max_resource_nodes: int = 10_000
    max_total_nodes: int = 5_000_000
    max_depth: int = 64
    max_text_characters: int = 131_072
    max_total_characters: int = 64 * 1024 * 1024
    max_attachment_bytes: int = 65_536
    max_findings: int = 10_000

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if type(value) is not int or value < 1:
                raise ValueError(f"{name} must be a positive integer")
