"""Everything that the operator chooses, and no caller can."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from runtime_guard import ConnectorRegistry


@dataclass(frozen=True, repr=False)
class Settings:
    data_dir: Path
    connectors: ConnectorRegistry
    credentials: Mapping[str, str]
    """Bearer tokens for connectors, by the handle `vault:<tenant>-<alias>`."""
    callback_secrets: Mapping[str, bytes]
    """The messaging provider's signing secret, by tenant."""
    workspaces: Mapping[str, Path]
    """The one folder of documents that an agent may read, by tenant."""
    issuer_url: str = "https://login.clinic.invalid"
    proposal_seconds: float = 15 * 60
    diagnostic_seconds: float = 7 * 24 * 60 * 60
