"""What the subcommands share."""

import argparse
import json
import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ..output.text import Page, repository_prefix, show_findings
from ..project.config import find_root
from ..project.errors import UsageError as UsageError
from ..project.project import Project
from ..project.store import Options
from ..rules.codes import CRASHED
from ..rules.crash import describe_crash
from ..rules.finding import Finding

if TYPE_CHECKING:
    from ..history.git import Revision

_QUIET_SECONDS = 0.4


def project_root(arguments: argparse.Namespace) -> Path:
    if arguments.root is None:
        return find_root(Path.cwd())
    if not os.path.isdir(arguments.root):
        raise UsageError("ROOT is not a folder.")
    return Path(os.path.abspath(arguments.root))


def open_project(arguments: argparse.Namespace) -> Project:
    progress = _Progress() if sys.stderr.isatty() else None
    options = Options(use_cache=not arguments.no_cache, progress=progress)
    return Project.at(project_root(arguments), options)


def open_revision(project: Project, name: str) -> "Revision":
    from ..history.git import Revision

    return Revision(project.config.root, name)


def page_for(project: Project, stream: TextIO | None = None) -> Page:
    return Page(stream or sys.stdout, repository_prefix(project.config.root))


def report_problems(project: Project, problems: list[Finding]) -> int:
    """An answer that rests on unread files is not a whole one. Gives the status."""
    if problems:
        show_findings(page_for(project, sys.stderr), problems)
    return int(bool(problems))


def report_crash(error: Exception, as_json: bool) -> None:
    print(json.dumps({"status": CRASHED, "findings": []}) if as_json else CRASHED)
    print(describe_crash(error), file=sys.stderr)


class _Progress:
    """A counter on the terminal, once a run has proved to be long."""

    def __init__(self) -> None:
        self._next_update = time.monotonic() + _QUIET_SECONDS
        self._is_shown = False

    def __call__(self, done: int, total: int) -> None:
        if done == total and self._is_shown:
            self._is_shown = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        elif done < total and time.monotonic() > self._next_update:
            self._next_update, self._is_shown = time.monotonic() + 0.1, True
            print(
                f"\rReading files: {done} of {total}\x1b[K",
                end="",
                file=sys.stderr,
                flush=True,
            )
