"""`diff`: what the project can do that it could not at a git revision."""

from argparse import Namespace

from ..history.changes import changes
from ..output.changes import show_changes, show_changes_in_markdown
from ..project.project import Project
from ..project.store import Options
from ..rules.gate import Gate
from .common import open_project, open_revision, page_for, report_problems


def diff(arguments: Namespace) -> int:
    """A change is no finding; what kept the comparison from being whole is."""
    show = show_changes if arguments.format == "text" else show_changes_in_markdown
    with open_project(arguments) as now:
        revision = open_revision(now, arguments.ref)
        problems = sorted(Gate(now).setup)
        if not now.config.problem:
            options = Options(not arguments.no_cache, borrow_cache_of=now.config.root)
            with (
                revision.checked_out(now.config.manifest) as root,
                Project.at(root, options) as then,
            ):
                show(page_for(now), changes(then, now), revision.commit)
    return report_problems(now, problems)
