"""The gate's findings, and whatever the other tools see that it does not."""

import ast
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from ..facts.records import MODULE_OWNER
from ..project.layout import SourceFile
from ..project.project import Project
from ..rules.codes import RULES
from ..rules.finding import Finding, spell
from ..rules.gate import Gate
from ..semgrep.owners import owned_nodes
from ..semgrep.ruleset import Ruleset
from ..semgrep.syntax import as_json
from .tools import UNREAD, Match, run_ruff, run_semgrep


def all_findings(
    project: Project, files: Iterable[SourceFile], semgrep: str
) -> list[Finding]:
    """The gate judges the whole project, and the tools these files."""
    gate = Gate(project)
    findings = gate.findings()
    if any(finding.code != UNREAD for finding in gate.setup):
        return findings  # There is no policy to hold the files to.
    readable = [file for file in files if not project.facts[file.path].failure]
    matches = sorted(tool_matches(project, readable, semgrep)) if readable else []
    for path, group in groupby(matches, lambda match: match.path):
        from_gate = [finding for finding in findings if finding.path == path]
        findings += _beyond(
            from_gate,
            group,
            project.layout.files[path].module,
            project.store.reader.text(path),
        )
    return sorted(findings)


def _beyond(
    from_gate: list[Finding], matches: Iterable[Match], module: str, text: str
) -> Iterator[Finding]:
    """Of the matches in one file, each that nothing before it has reported."""
    owners: dict[int, str] = {}
    imports: dict[int, int] = {}
    for owner, node in owned_nodes(text):
        if isinstance(node, ast.expr | ast.stmt | ast.alias):
            owners[node.lineno] = owner
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports |= {name.lineno: node.lineno for name in node.names}
    seen = set()
    for match in matches:
        function = owners.get(match.line, MODULE_OWNER)
        # ruff points at the imported name, and the others at the statement.
        whole = match._replace(line=imports.get(match.line, match.line))
        is_known = any(_covers(known, whole, function) for known in from_gate)
        if not is_known and (whole.line, match.code) not in seen:
            seen.add((whole.line, match.code))
            yield _as_finding(match, module, function)


def tool_matches(
    project: Project, files: Sequence[SourceFile], semgrep: str
) -> list[Match]:
    """The tools read a copy, in which no ignore file, link or encoding hides a file."""
    # Deep enough that a package beside the project's folder stays in the copy.
    prefix = "/".join(["up"] * max(file.path.count("../") for file in files))
    ruleset = Ruleset(project, files, prefix)
    copies = {Path(os.path.normpath(Path(prefix, f.path))).as_posix(): f for f in files}
    with TemporaryDirectory() as scratch:
        tree, rules = Path(scratch, "tree").resolve(), Path(scratch, "rules.json")
        for name, file in copies.items():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).write_bytes(project.store.reader.text(file.path).encode())
        (tree / ".semgrepignore").touch()
        rules.write_text(as_json(ruleset.rules()), encoding="utf-8")
        matches = list(run_semgrep(tree, copies, semgrep, rules))
        _mark_packages(tree, copies)
        reached = {name for name, f in copies.items() if f.path in ruleset.reached}
        matches += run_ruff(tree, reached, sorted(set(project.catalog.legacy_modules)))
    return [match._replace(path=copies[match.path].path) for match in matches]


def _mark_packages(tree: Path, copies: dict[str, SourceFile]) -> None:
    """ruff resolves a relative import by the `__init__.py` files above it."""
    for name, file in copies.items():
        for folder in Path(name).parents[: file.depth]:
            (tree / folder / "__init__.py").touch()


def _as_finding(match: Match, module: str, function: str) -> Finding:
    place = match.path, match.line, match.column
    if match.code == UNREAD:
        reason = f"{match.tool} skipped it, ran out of time or could not parse it"
        return Finding(*place, UNREAD, f"`{module}` was not checked: {reason}", module)
    title = RULES[match.code].title
    message = f"{title} in `{spell(module, function)}`, seen by {match.tool}"
    return Finding(*place, match.code, message, module, function)


def _covers(known: Finding, match: Match, function: str) -> bool:
    """Tools differ on a write's code, and on which line of a statement they name."""
    if known.code.startswith("OME1") and match.code.startswith("OME1"):
        return known.function == function  # One review answers both.
    if known.code != match.code:
        return False
    if match.code.startswith("OME3"):
        return known.function == function
    return match.line <= known.line <= match.last_line
