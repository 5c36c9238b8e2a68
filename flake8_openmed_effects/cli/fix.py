"""`fix`: writing the planned edits, or showing them."""

import difflib
import sys
from argparse import Namespace
from pathlib import Path

from ..facts.source import decode
from ..output import text
from ..project.files import replace_file
from ..rules.fixes import Change, Outcome, plan_fixes
from ..rules.gate import Gate
from .common import open_project, page_for

_EDITS = {"OME301": "guard the read", "OME302": "log the findings instead"}


def fix(arguments: Namespace) -> int:
    """0 if no OME301 or OME302 is left on disk and every file could be read."""
    with open_project(arguments) as project:
        problems = Gate(project).gaps
    # With --diff, the output is a patch and nothing else.
    page = page_for(project, sys.stderr if arguments.diff else sys.stdout)
    if problems:
        text.show_findings(page, problems)
    if project.config.problem:
        return 1
    outcome = plan_fixes(project)
    failures = {}
    for path, change in sorted(outcome.changes.items()):
        if arguments.diff:
            _show_diff(text.printable(page.place(path)), change)
        elif failure := _write(Path(project.layout.absolute(path)), change):
            failures[path] = failure
    _report(page, outcome, failures, "would fix" if arguments.diff else "fixed")
    is_pending = arguments.diff and outcome.changes
    return int(bool(problems or outcome.left or failures or is_pending))


def _write(path: Path, change: Change) -> str | None:
    """Gives the reason if the file stays as it was."""
    try:
        if path.read_bytes() != change.before:
            return "it changed while `fix` was running"
        replace_file(path, change.after)
    except OSError:
        return "it cannot be written"
    return None


def _show_diff(path: str, change: Change) -> None:
    """In the file's own bytes, so that `git apply` takes it; as text on a terminal."""
    is_terminal = sys.stdout.isatty()
    before, after = (
        (decode(content).encode() if is_terminal else content).splitlines(keepends=True)
        for content in change
    )
    old, new = (f"{side}/{path}".encode() for side in "ab")
    sys.stdout.flush()
    for line in difflib.diff_bytes(difflib.unified_diff, before, after, old, new):
        if is_terminal:
            print(text.printable(line.decode().rstrip("\n").expandtabs()))
        else:
            end = b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n"
            sys.stdout.buffer.write(line + end)


def _report(
    page: text.Page, outcome: Outcome, failures: dict[str, str], verb: str
) -> None:
    fixed = [(code, at) for code, at in outcome.fixed if at.path not in failures]
    for code, at in fixed:
        place = page.place(at.path, at.line)
        page.line(("cyan", place), f" {verb} {code}: {_EDITS[code]}")
    for finding, reason in outcome.left:
        place = page.place(finding.path, finding.line)
        page.line(("cyan", place), ("red", f" left {finding.code}"), f": {reason}")
    for path, reason in failures.items():
        page.line(("cyan", page.place(path)), ("red", " not written"), f": {reason}")
    if fixed or outcome.left or failures:
        page.line(f"{verb.capitalize()} {len(fixed)}; left {len(outcome.left)} alone.")
    else:
        page.line("Nothing to fix.")
