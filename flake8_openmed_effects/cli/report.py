"""Findings, in the format that was asked for."""

import os
import sys
from typing import TYPE_CHECKING

from ..output import data, text
from ..project.manifest import Manifest
from ..project.project import Project
from ..rules.finding import Finding
from .common import UsageError, page_for

if TYPE_CHECKING:
    from ..history.git import Revision


def report(
    project: Project, findings: list[Finding], form: str, since: "Revision | None"
) -> int:
    page = page_for(project)
    if since is not None:
        findings = _changed_first(findings, since)
    if form == "json":
        sys.stdout.write(data.findings_json(findings))
    elif form == "sarif":
        from ..output.sarif import sarif

        sys.stdout.write(sarif(page, findings))
    elif form == "github":
        _report_to_github(page, findings)
    else:
        manifest = project.manifest
        is_unpinned = isinstance(manifest, Manifest) and manifest.version == 1
        text.show_findings(page, findings, is_unpinned)
    return int(bool(findings))


def _changed_first(findings: list[Finding], since: "Revision") -> list[Finding]:
    """Those on a changed line, then those whose chain has one, then the rest."""
    paths = {finding.path for finding in findings}
    paths |= {hop.path for finding in findings for hop in finding.chain}
    changed = {path: since.changed_lines(path) for path in paths}

    def is_old(path: str, line: int) -> bool:
        spans = changed[path]
        return spans is not None and not any(line in span for span in spans)

    return sorted(
        findings,
        key=lambda finding: (
            is_old(finding.path, finding.line),
            all(is_old(hop.path, hop.line) for hop in finding.chain),
        ),
    )


def _report_to_github(page: text.Page, findings: list[Finding]) -> None:
    from ..output import github

    sys.stdout.write(github.annotations(page, findings))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "a", encoding="utf-8") as stream:
                stream.write(github.summary(page, findings))
        except OSError:
            raise UsageError("GITHUB_STEP_SUMMARY cannot be written to.") from None
