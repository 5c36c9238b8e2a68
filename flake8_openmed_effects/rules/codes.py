"""Every rule, declared once. `explain`, the manual and the tests all read this."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

VERIFIED = "effect_paths_verified"
CRASHED = "effect_inventory_failed"


class Rule(NamedTuple):
    title: str
    status: str
    cwe: int


_UNCLASSIFIED = "effect_path_unclassified"
_REACHABLE = "legacy_writer_reachable"
_ADAPTER = "adapter_contract_violated"

RULES = {
    "OME001": Rule("Unreadable source", "effect_source_invalid", 1076),
    "OME002": Rule("Missing or invalid manifest", "effect_manifest_invalid", 1076),
    "OME003": Rule("Invalid configuration", "effect_surface_unverified", 1076),
    "OME101": Rule("Unreviewed HTTP mutation", _UNCLASSIFIED, 862),
    "OME102": Rule("Unreviewed database write", _UNCLASSIFIED, 862),
    "OME103": Rule("Unreviewed writer wrapper", _UNCLASSIFIED, 862),
    "OME104": Rule("Unreviewed dynamic call, import or exec", _UNCLASSIFIED, 470),
    "OME105": Rule("Unreviewed outbound effect", _UNCLASSIFIED, 862),
    "OME110": Rule("Reviewed effects changed", _UNCLASSIFIED, 862),
    "OME111": Rule("Stale manifest row", "effect_inventory_stale", 1068),
    "OME112": Rule("Legacy row relabelled", "legacy_classification_invalid", 1068),
    "OME201": Rule("Legacy module reachable", _REACHABLE, 749),
    "OME202": Rule("Legacy name reachable", _REACHABLE, 749),
    "OME301": Rule("Unscreened FHIR content reaches the agent", _ADAPTER, 1427),
    "OME302": Rule("Patient data is logged", _ADAPTER, 532),
    "OME303": Rule("Boundary adapter is not tested", _ADAPTER, 693),
    "OME304": Rule("Boundary adapter acts before it allows", _ADAPTER, 696),
    "OME305": Rule("Caller chooses the actor", _ADAPTER, 290),
    "OME306": Rule("Caller or record chooses the host", _ADAPTER, 918),
    "OME307": Rule("SQL lacks the tenant constraint", _ADAPTER, 639),
    "OME308": Rule("Read-only tool can write", _ADAPTER, 684),
}

_CODE_BY_FAMILY = {
    "http": "OME101",
    "fhir": "OME101",
    "sql": "OME102",
    "db": "OME102",
    "wrapper": "OME103",
    "dynamic": "OME104",
}


def code_for(kind: str) -> str:
    """The rule that an unreviewed effect of this kind breaks."""
    return _CODE_BY_FAMILY.get(kind.partition(".")[0], "OME105")


class Explanation(msgspec.Struct, forbid_unknown_fields=True):
    """`bad` and `good` are whole small projects, by file name."""

    why: str
    advice: str
    bad: dict[str, str]
    good: dict[str, str]


@cache
def explanations() -> dict[str, Explanation]:
    text = Path(__file__).with_name("explanations.yaml").read_bytes()
    return msgspec.yaml.decode(text, type=dict[str, Explanation])
