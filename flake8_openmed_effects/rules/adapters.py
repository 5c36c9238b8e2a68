"""OME301 to OME308. Flows are worked out only for modules in which a rule can start."""

import io
import re
import tokenize
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..facts.source import UnreadableSource
from ..project.callgraph import CallGraph
from ..project.entrypoints import EntryPoint, entry_points
from ..project.layout import SourceFile
from ..project.project import Project
from ..project.roles import Roles
from .boundaries import boundary_findings
from .finding import Finding
from .flows import flow_findings, is_seed_call, unscoped_statements
from .writes import writes_from

_NOQA = re.compile(r"#\s*noqa:\s?([A-Z]+[0-9]+(?:[,\s]+[A-Z]+[0-9]+)*)", re.IGNORECASE)


def adapter_findings(project: Project) -> Iterator[Finding]:
    yield from unscoped_statements(project)
    graph = CallGraph(project)
    roles = Roles(graph)
    units = graph.load(
        file for file in project.layout.checked() if _is_seed(project, file)
    )
    entries = entry_points(graph, units)
    yield from flow_findings(graph, roles, units, entries)
    yield from boundary_findings(graph, roles, units)
    yield from _read_only_findings(graph, entries)


def without_waived(project: Project, findings: Iterable[Finding]) -> list[Finding]:
    """Only an adapter rule can be waived, and only by a comment that names its code."""
    waivers: dict[str, set[tuple[int, str]]] = {}
    kept = []
    for finding in findings:
        if finding.code.startswith("OME3") and finding.path not in waivers:
            waivers[finding.path] = set(_waivers(project, finding.path))
        is_waived = (finding.line, finding.code) in waivers.get(finding.path, ())
        if not (is_waived and finding.code.startswith("OME3")):
            kept.append(finding)
    return kept


def _waivers(project: Project, path: str) -> Iterator[tuple[int, str]]:
    with suppress(UnreadableSource, tokenize.TokenError, SyntaxError):
        text = project.store.reader.text(path)
        for token in (
            tokenize.generate_tokens(io.StringIO(text).readline)
            if "OME3" in text
            else ()
        ):
            if token.type == tokenize.COMMENT and (noqa := _NOQA.search(token.string)):
                yield from (
                    (token.start[0], code) for code in re.split(r"[,\s]+", noqa[1])
                )


def _is_seed(project: Project, file: SourceFile) -> bool:
    facts = project.facts[file.path]
    # No agent may reach a legacy module, and a read through one shows in its caller.
    if project.catalog.legacy_module(file.module):
        return False
    return facts.starts_flows or (
        facts.may_seed
        and any(
            is_seed_call(project, use.paths)
            for use in project.details(file).uses
            if use.name
        )
    )


def _read_only_findings(
    graph: CallGraph, entries: list[EntryPoint]
) -> Iterator[Finding]:
    read_only = [entry for entry in entries if entry.is_read_only]
    graph.load_reach_of(entry.name for entry in read_only)
    for entry in read_only:
        for chain in writes_from(graph, entry.name):
            at = chain[0]
            message = (
                f"Tool `{entry.name}` declares itself read-only but reaches a write"
            )
            yield Finding.at(at, "OME308", message, chain)
