"""`init`: write the configuration and an empty manifest. It classifies nothing."""

import tomllib
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from ..output.text import Page, plural, show_findings
from ..project import config
from ..project.callgraph import CallGraph
from ..project.entrypoints import entry_points
from ..project.extent import top_level
from ..project.files import replace_file
from ..project.manifest import Manifest, write_manifest
from ..project.project import Project
from ..rules.setup import invalid_configuration
from .common import UsageError, open_project, page_for

_MAX_SUGGESTIONS = 12
_PREFIX = "OME"


def init(arguments: Namespace) -> int:
    with open_project(arguments) as project:
        page = page_for(project)
        if problems := list(invalid_configuration(project)):
            show_findings(page, problems)
            return 1
        surfaces = [] if project.config.surfaces else _suggested_surfaces(project)
        effects = len(project.inventory().candidates)
    try:
        if _configure(project):
            page.line(f"Configured {page.place(config.FILE_NAME)}.")
        if not project.manifest_path.exists():
            write_manifest(project.manifest_path, Manifest())
            page.line(f"Wrote an empty {page.place(project.config.manifest)}.")
        _keep_waivers(project.config.root, page)
    except OSError:
        raise UsageError("The project's folder cannot be written to.") from None
    except (ValueError, AttributeError, TypeError):
        raise UsageError("The settings are not TOML that can be added to.") from None
    if surfaces:
        page.line("Every module is a surface. To keep to the entry points found, add:")
        page.line("    ", ("cyan", f"surfaces = {tomlkit.item(surfaces).as_string()}"))
    page.line(f"Found {plural(effects, 'function')} with effects.")
    page.line("Next: ", ("bold", "openmed-effects review"))
    return 0


def _configure(project: Project) -> bool:
    with _editing(project.config.root / config.FILE_NAME) as document:
        tools = _table(document, "tool")
        is_new = config.TABLE not in tools
        if is_new:
            table = tomlkit.table()
            if project.config.packages:  # With no table, only the preset sets them.
                table["preset"] = "openmed"
            else:
                table["packages"] = top_level(project.layout)
            tools[config.TABLE] = table
    return is_new


def _keep_waivers(root: Path, page: Page) -> None:
    """ruff deletes a `noqa` for a code that it has not been told is another tool's."""
    own = root / config.FILE_NAME
    path = next(filter(None, map(_ruff_settings_in, (root, *root.parents))), own)
    if path.parent != root:  # A table here would hide those settings.
        page.line(f'Add "{_PREFIX}" to `lint.external` in the ruff settings above.')
        return
    with _editing(path) as document:
        ruff = _table(_table(document, "tool"), "ruff") if path == own else document
        listed = ruff.get("lint", {}).get("external", ruff.get("external", []))
        if _PREFIX not in listed:
            lint = _table(ruff, "lint")
            lint.setdefault("external", list(listed))
            lint["external"].append(_PREFIX)


def _ruff_settings_in(folder: Path) -> Path | None:
    for path in (
        folder / name for name in (".ruff.toml", "ruff.toml", config.FILE_NAME)
    ):
        if path.is_file() and (
            path.name != config.FILE_NAME or b"tool.ruff" in path.read_bytes()
        ):
            return path
    return None


def _table(outer: Any, name: str) -> Any:
    is_inline = isinstance(outer, InlineTable)
    outer.setdefault(name, tomlkit.inline_table() if is_inline else tomlkit.table())
    return outer[name]


@contextmanager
def _editing(path: Path) -> Iterator[tomlkit.TOMLDocument]:
    """Keeps the file's comments, order and line ends."""
    before = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
    document = tomlkit.parse(before)
    yield document
    after = document.as_string()
    if "\r\n" in before:
        after = after.replace("\r\n", "\n").replace("\n", "\r\n")
    if after != before:
        tomllib.loads(after)  # Never save what could not be read back.
        replace_file(path, after.encode())


def _suggested_surfaces(project: Project) -> list[str]:
    graph = CallGraph(project)
    entries = entry_points(graph, graph.load_registrars())
    counts = Counter(entry.name.partition(":")[0] for entry in entries)
    modules = {name for name in counts if not project.catalog.legacy_module(name)}
    while len(modules) > _MAX_SUGGESTIONS and any("." in name for name in modules):
        deepest = max(name.count(".") for name in modules)
        modules = {
            n.rpartition(".")[0] if n.count(".") == deepest else n for n in modules
        }
    return sorted(n for n in modules if not any(n.startswith(f"{m}.") for m in modules))
