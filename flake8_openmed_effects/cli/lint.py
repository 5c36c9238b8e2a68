"""`lint`: the gate, ruff and Semgrep, as one list."""

import os
import shutil
from argparse import Namespace
from pathlib import Path

from ..lint.merge import all_findings
from ..output.sarif import sarif
from ..project.files import replace_file
from .common import UsageError, open_project, open_revision, page_for
from .report import report

SEMGREP_VARIABLE = "OPENMED_EFFECTS_SEMGREP"


def lint(arguments: Namespace) -> int:
    semgrep = shutil.which(os.environ.get(SEMGREP_VARIABLE) or "semgrep")
    if semgrep is None:
        raise UsageError(
            "Semgrep was not found. Install it in an environment of its own, as "
            f"`pipx install semgrep` does, and put it on PATH or in {SEMGREP_VARIABLE}."
        )
    with open_project(arguments) as project:
        since = open_revision(project, arguments.since) if arguments.since else None
        files = [
            file
            for file in project.layout.checked()
            if since is None or since.has_changed(file.path)
        ]
        findings = all_findings(project, files, os.path.abspath(semgrep))
    if arguments.sarif_file:
        log = sarif(page_for(project), findings)
        try:
            replace_file(Path(arguments.sarif_file), log.encode())
        except OSError:
            raise UsageError("--sarif-file cannot be written to.") from None
    return report(project, findings, arguments.format, since)
