"""A test helper: check the surfaces that an application really registers."""

import inspect
import io
import os
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from .output.text import Page, show_findings
from .project.config import find_root
from .project.live import FRAMEWORKS, Handlers
from .project.project import Project
from .project.reach import Reach
from .rules.gate import Gate
from .rules.reachability import reachability_findings

__all__ = ["SurfaceCheckFailed", "assert_surfaces_clean"]


class SurfaceCheckFailed(AssertionError):
    """Its text names modules and lines, never source."""


def assert_surfaces_clean(
    *surfaces: object,
    root: str | os.PathLike[str] | None = None,
    trusted: Collection[str] = (),
) -> list[str]:
    """Run the reachability ban from the modules that these objects' handlers are in.

    A surface is a FastAPI, Starlette or Flask app, an argparse parser, a click
    command, an MCP server, a callable, or a collection of any of these. Nothing is
    dispatched. A handler from another library fails, unless `trusted` names that
    library. Returns the modules that were checked.
    """
    folder = find_root(Path.cwd()) if root is None else Path(os.path.abspath(root))
    with Project.at(folder) as project:
        modules = sorted(_modules(project, surfaces, {*FRAMEWORKS, *trusted}))
        findings = Gate(project).gaps
        findings += reachability_findings(
            project, Reach(project, modules, with_submodules=False)
        )
    if findings:
        report = io.StringIO()
        show_findings(Page(report), sorted(set(findings)))
        raise SurfaceCheckFailed(report.getvalue())
    return modules


def _modules(
    project: Project, surfaces: Iterable[object], trusted: set[str]
) -> set[str]:
    layout = project.layout
    by_file = {
        os.path.realpath(layout.absolute(f.path)): f.module for f in layout.checked()
    }
    modules: set[str] = set()
    for surface in surfaces:
        handlers = Handlers(surface)
        for handler in handlers.runnable:
            file = _source_file(handler)
            if file not in by_file and not _is_provided(handler, file, trusted):
                name = getattr(handler, "__qualname__", type(handler).__qualname__)
                where = "is outside `packages`" if file else "cannot be found"
                raise SurfaceCheckFailed(f"The source of the handler `{name}` {where}.")
        files = map(_source_file, [*handlers.runnable, *set(handlers.holders)])
        own = {by_file[file] for file in files if file in by_file}
        if not own:
            kind = type(surface).__name__
            raise SurfaceCheckFailed(
                f"No handler of this project was found in a {kind}."
            )
        modules |= own
    return modules


def _source_file(handler: Any) -> str | None:
    try:
        file = inspect.getfile(handler)
    except (TypeError, OSError):
        return None
    return (
        os.path.realpath(file)
        if file.endswith(".py") and os.path.isfile(file)
        else None
    )


def _is_provided(handler: Any, file: str | None, trusted: set[str]) -> bool:
    """The frameworks' own handlers, such as FastAPI's docs, and Python's."""
    is_function = inspect.isfunction(handler)
    module = handler.__globals__.get("__name__") if is_function else handler.__module__
    root = str(module).partition(".")[0]
    if root in sys.stdlib_module_names:
        return True
    return root in trusted and file is not None
