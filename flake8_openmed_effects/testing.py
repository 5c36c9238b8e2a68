"""A test helper: check the surfaces that an application really registers."""

import argparse
import asyncio
import functools
import inspect
import io
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from .output.text import Page, show_findings
from .project.config import find_root
from .project.project import Project
from .project.reach import Reach
from .rules.gate import Gate
from .rules.reachability import reachability_findings

__all__ = ["SurfaceCheckFailed", "assert_surfaces_clean"]


class SurfaceCheckFailed(AssertionError):
    """Its text names modules and lines, never source."""


def assert_surfaces_clean(
    *surfaces: object, root: str | os.PathLike[str] | None = None
) -> list[str]:
    """Run the reachability ban from the modules that these objects' handlers are in.

    A surface is a FastAPI, Starlette or Flask app, an argparse parser, a click
    command, an MCP server, a callable, or a collection of any of these. Nothing is
    dispatched. Returns the modules that were checked.
    """
    folder = find_root(Path.cwd()) if root is None else Path(os.path.abspath(root))
    with Project.at(folder) as project:
        modules = sorted(_modules(project, surfaces))
        findings = [
            finding for finding in Gate(project).setup if finding.code != "OME002"
        ]
        findings += reachability_findings(
            project, Reach(project, modules, with_submodules=False)
        )
    if findings:
        report = io.StringIO()
        show_findings(Page(report), sorted(set(findings)))
        raise SurfaceCheckFailed(report.getvalue())
    return modules


def _modules(project: Project, surfaces: Iterable[object]) -> set[str]:
    layout = project.layout
    by_file = {
        os.path.realpath(layout.absolute(f.path)): f.module for f in layout.checked()
    }
    modules: set[str] = set()
    for surface in surfaces:
        handlers = _Handlers().find(surface)
        own = {by_file[file] for file in map(_source_file, handlers) if file in by_file}
        for handler in handlers:
            file = _source_file(handler)
            if file not in by_file and not (file and _is_framework(handler, file)):
                name = getattr(handler, "__qualname__", type(handler).__qualname__)
                where = "is outside `packages`" if file else "cannot be found"
                raise SurfaceCheckFailed(f"The source of the handler `{name}` {where}.")
        if not own:
            raise SurfaceCheckFailed(
                f"No handler of this project was found in a {type(surface).__name__}."
            )
        modules |= own
    return modules


def _source_file(handler: Any) -> str | None:
    try:
        file = inspect.getsourcefile(
            handler.__code__ if inspect.isfunction(handler) else handler
        )
    except (TypeError, OSError):
        return None
    return os.path.realpath(file) if file and os.path.isfile(file) else None


def _is_framework(handler: Any, file: str) -> bool:
    """The frameworks' own handlers, such as FastAPI's docs, and Python's."""
    module = (
        handler.__globals__.get("__name__", "")
        if inspect.isfunction(handler)
        else handler.__module__
    )
    root = module.partition(".")[0]
    is_known = root in _FRAMEWORKS or root in sys.stdlib_module_names
    installed = [
        *site.getsitepackages(),
        site.getusersitepackages(),
        sysconfig.get_path("stdlib"),
    ]
    return is_known and any(
        Path(file).is_relative_to(os.path.realpath(p)) for p in installed
    )


_FRAMEWORKS = frozenset(
    {
        "fastapi",
        "starlette",
        "flask",
        "werkzeug",
        "click",
        "typer",
        "mcp",
        "fastmcp",
        "pydantic",
    }
)


class _Handlers:
    """Goes by each framework's attributes, so that none of them has to be imported."""

    def __init__(self) -> None:
        self._seen: dict[int, object] = {}

    def find(self, thing: Any) -> list[Any]:
        if id(thing) in self._seen or thing is None or isinstance(thing, str | bytes):
            return []
        self._seen[id(thing)] = thing
        own = [thing] if inspect.isroutine(thing) or inspect.isclass(thing) else []
        parts = list(self._parts(thing))
        if inspect.ismethod(thing):
            own = []
        elif (
            not own
            and not parts
            and not isinstance(thing, Iterable | argparse.ArgumentParser)
        ):
            parts = [type(thing)]
        return own + [handler for part in parts for handler in self.find(part)]

    def _parts(self, thing: Any) -> Iterator[object]:
        if inspect.isclass(thing):
            return
        if inspect.ismethod(thing):
            yield from (
                thing.__func__,
                type(thing.__self__)
                if not inspect.isclass(thing.__self__)
                else thing.__self__,
            )
        elif inspect.isroutine(thing):
            yield getattr(thing, "__wrapped__", None)
            yield from _enclosed_functions(thing)
        elif isinstance(thing, functools.partial):
            yield thing.func
            yield from filter(
                inspect.isroutine, (*thing.args, *thing.keywords.values())
            )
        elif isinstance(thing, argparse.ArgumentParser):
            yield from filter(callable, thing._defaults.values())
            for action in thing._actions:
                if isinstance(action, argparse._SubParsersAction):
                    yield from action.choices.values()
                yield from filter(
                    inspect.isfunction, (action.default, action.const, action.type)
                )
        elif isinstance(thing, Mapping):
            yield from thing.values()
        elif isinstance(thing, list | tuple | set | frozenset):
            yield from thing
        else:
            yield from _registered(thing)


def _enclosed_functions(function: Any) -> Iterator[object]:
    """A decorator that forgot `wraps` still holds the handler in its closure."""
    for cell in getattr(function, "__closure__", None) or ():
        try:
            if inspect.isfunction(cell.cell_contents):
                yield cell.cell_contents
        except ValueError:  # The variable has no value yet.
            continue


# Where FastAPI, Starlette, Flask, click and the MCP servers keep what they will run.
_ATTRIBUTES = (
    *("routes", "endpoint", "app", "dependant", "dependencies", "call", "dependency"),
    *(
        "user_middleware",
        "cls",
        "original_router",
        "view_functions",
        "before_request_funcs",
    ),
    *("after_request_funcs", "callback", "commands", "fn", "handler"),
    *("_tool_manager", "_resource_manager", "_prompt_manager"),
    *(
        "_tools",
        "_resources",
        "_templates",
        "_prompts",
        "request_handlers",
        "_request_handlers",
    ),
)


def _registered(thing: Any) -> Iterator[object]:
    parts = [getattr(thing, name, None) for name in _ATTRIBUTES]
    found = [part for part in parts if part is not None]
    if found or callable(thing):
        yield type(thing)
    yield from found
    if _is_standalone_fastmcp(thing):
        for listing in thing.list_tools, thing.list_resources, thing.list_prompts:
            yield list(asyncio.run(listing()))


def _is_standalone_fastmcp(thing: object) -> bool:
    return any(
        c.__module__.startswith("fastmcp.") and c.__name__ == "FastMCP"
        for c in type(thing).__mro__
    ) and not hasattr(thing, "_tool_manager")
