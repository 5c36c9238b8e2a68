"""The commands that only report: `check`, `scan`, `explain` and OpenMed's two forms."""

import sys
from argparse import Namespace

from ..output import data, text
from ..project.manifest import Manifest
from ..rules.codes import RULES
from ..rules.finding import status_of
from ..rules.gate import Gate
from .common import UsageError, open_project, open_revision, page_for, report_problems
from .report import report


def check(arguments: Namespace) -> int:
    with open_project(arguments) as project:
        since = open_revision(project, arguments.since) if arguments.since else None
        findings = project.promptly(lambda read: Gate(read).findings())
    return report(project, findings, arguments.format, since)


def scan(arguments: Namespace) -> int:
    """Candidates are no findings; what kept the scan from being whole is."""
    with open_project(arguments) as project:
        problems = Gate(project).gaps
        candidates = {} if project.config.problem else project.inventory().candidates
    if arguments.format == "json":
        sys.stdout.write(data.candidates_json(candidates))
    elif not project.config.problem:
        text.show_candidates(page_for(project), candidates)
    return report_problems(project, problems)


def explain(arguments: Namespace) -> int:
    code = arguments.code.upper()
    if code not in RULES:
        raise UsageError(f"No such code. The codes are {', '.join(RULES)}.")
    text.show_rule(text.Page(sys.stdout), code)
    return 0


def openmed_form(arguments: Namespace) -> int:
    """Prints fixed codes and names only, never a path."""
    with open_project(arguments) as project:
        findings, manifest = project.promptly(
            lambda read: (Gate(read).findings(), read.manifest)
        )
    if findings or arguments.check:
        print(status_of(findings))
    else:
        assert isinstance(manifest, Manifest)
        sys.stdout.write(data.classified_json(manifest))
    if findings and arguments.check:
        print("Run `openmed-effects check` to see where.", file=sys.stderr)
    return int(bool(findings))
