"""The JSON forms. Paths in them are relative to the project's root."""

import json
from collections.abc import Mapping, Sequence

from ..project.manifest import CLASSIFICATIONS, Manifest, Owner
from ..project.project import Site, count_effects
from ..rules.finding import Finding, status_of


def dump(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


def findings_json(findings: Sequence[Finding]) -> str:
    rows = [
        {
            "code": finding.code,
            "path": finding.path,
            "line": finding.line,
            "column": finding.column,
            "module": finding.module,
            "function": finding.function,
            "message": finding.message,
            "chain": [hop._asdict() for hop in finding.chain],
        }
        for finding in findings
    ]
    return dump({"status": status_of(findings), "findings": rows})


def candidates_json(candidates: Mapping[Owner, list[Site]]) -> str:
    rows = [
        {
            "module": module,
            "function": function,
            "effects": count_effects(sites),
            "sites": [site._asdict() for site in sites],
        }
        for (module, function), sites in sorted(candidates.items())
    ]
    return dump({"candidates": rows})


def classified_json(manifest: Manifest) -> str:
    """The inventory as OpenMed's script prints it."""
    groups: dict[str, list[dict[str, str]]] = {
        name: [] for name in sorted(CLASSIFICATIONS)
    }
    for (module, function), row in sorted(manifest.rows.items()):
        groups[row.classification].append({"function": function, "module": module})
    return dump(groups)
