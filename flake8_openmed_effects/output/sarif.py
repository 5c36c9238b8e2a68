"""SARIF 2.1.0, in the subset that GitHub's code scanning reads."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from .. import __version__
from ..project.reach import Hop
from ..rules.codes import RULES, explanations
from ..rules.finding import Finding
from .data import dump
from .text import Page, printable

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"

Json = dict[str, Any]


def sarif(page: Page, findings: Sequence[Finding]) -> str:
    fingerprints = _fingerprints(page, findings)
    driver = {
        "name": "openmed-effects",
        "version": __version__,
        "rules": list(map(_rule, RULES)),
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(page, each, fingerprints[each]) for each in findings],
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(code: str) -> Json:
    rule, explanation = RULES[code], explanations()[code]
    return {
        "id": code,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": explanation.why},
        "help": {"text": explanation.advice},
        "defaultConfiguration": {"level": "error"},
        "properties": {"tags": ["security", f"external/cwe/cwe-{rule.cwe}"]},
    }


def _result(page: Page, finding: Finding, fingerprint: str) -> Json:
    result: Json = {
        "ruleId": finding.code,
        "level": "error",
        "message": _message(finding.message),
        "locations": [_location(page, finding)],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }
    if finding.chain:
        steps = [
            {"location": _location(page, hop) | {"message": _message(hop.action)}}
            for hop in finding.chain
        ]
        result["codeFlows"] = [{"threadFlows": [{"locations": steps}]}]
    return result


def _location(page: Page, at: Finding | Hop) -> Json:
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": quote(os.fsencode(page.place(at.path)))},
            "region": {"startLine": at.line, "startColumn": at.column},
        }
    }


def _message(text: str) -> Json:
    """In SARIF, brackets make a link and braces a placeholder."""
    unlinked = re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text))
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", unlinked)}


def _fingerprints(page: Page, findings: Sequence[Finding]) -> dict[Finding, str]:
    """By what was found and in which function, so that moving a line changes none."""
    seen: Counter[str] = Counter()
    fingerprints = {}
    for each in sorted(findings):
        identity = ascii(
            (each.code, page.place(each.path), each.function, each.message)
        )
        digest = hashlib.sha256(identity.encode()).hexdigest()[:16]
        seen[digest] += 1
        fingerprints[each] = f"{digest}:{seen[digest]}"
    return fingerprints
