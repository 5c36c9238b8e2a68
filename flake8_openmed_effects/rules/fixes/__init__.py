"""Edits that answer OME301 and OME302. They are made in memory, and never written."""

from collections.abc import Iterator
from typing import NamedTuple

from ...facts.source import decode, deep_stack
from ...project.callgraph import CallGraph
from ...project.project import Project
from ...project.reach import Hop
from ..adapters import without_waived
from ..finding import Finding
from ..gate import Gate
from .document import Document, Edit, Unfixable
from .logs import log_findings
from .reads import guard_read


class Change(NamedTuple):
    before: bytes
    after: bytes


class Outcome(NamedTuple):
    """`left` has what is still open once the changes are made, each with the reason."""

    changes: dict[str, Change]
    fixed: list[tuple[str, Hop]]
    left: list[tuple[Finding, str]]


def plan_fixes(saved: Project) -> Outcome:
    """A finding names only one of the reads that reach it, so look again after edits.

    That ends, since no edit applies to what an edit has made.
    """
    outcome = Outcome({}, [], [])
    while True:
        buffers = {path: decode(c.after) for path, c in outcome.changes.items()}
        done = len(outcome.fixed)
        outcome.left.clear()
        with saved.edited(buffers) as project:
            findings = without_waived(project, sorted(set(Gate(project).across_files)))
            graph = CallGraph(project)
            for path, group in _by_file(findings).items():
                with deep_stack():
                    _fix_file(graph, path, group, outcome)
        if len(outcome.fixed) == done:
            return outcome


def _place_to_edit(finding: Finding) -> Hop:
    return finding.chain[0 if finding.code == "OME301" else -1]


def _by_file(findings: list[Finding]) -> dict[str, list[Finding]]:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.code in ("OME301", "OME302"):
            groups.setdefault(_place_to_edit(finding).path, []).append(finding)
    return groups


def _fix_file(
    graph: CallGraph, path: str, findings: list[Finding], outcome: Outcome
) -> None:
    earlier = outcome.changes.get(path)
    try:
        document = Document.open(graph.project, path, earlier and earlier.after)
        planned = list(_edits(graph, document, findings, outcome.left))
        if not planned:
            return
        after = document.edited([edit for _, edits in planned for edit in edits])
    except Unfixable as refusal:
        refused = {finding for finding, _ in outcome.left}
        outcome.left.extend((f, refusal.reason) for f in findings if f not in refused)
        return
    outcome.changes[path] = Change(
        earlier.before if earlier else document.content, after
    )
    places = ((finding.code, _place_to_edit(finding)) for finding, _ in planned)
    outcome.fixed.extend(dict.fromkeys(places))


def _edits(
    graph: CallGraph,
    document: Document,
    findings: list[Finding],
    left: list[tuple[Finding, str]],
) -> Iterator[tuple[Finding, list[Edit]]]:
    for finding in findings:
        try:
            if finding.code == "OME301":
                yield finding, guard_read(graph, document, finding.chain[0])
            else:
                yield finding, log_findings(document, finding.chain[-1])
        except Unfixable as refusal:
            left.append((finding, refusal.reason))
