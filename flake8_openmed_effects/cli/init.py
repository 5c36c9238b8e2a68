"""`init`: write the configuration and an empty manifest. It classifies nothing."""

from argparse import Namespace
from collections import Counter

import tomlkit

from ..output.text import plural, show_findings
from ..project import config
from ..project.callgraph import CallGraph
from ..project.entrypoints import entry_points
from ..project.files import replace_file
from ..project.layout import Layout
from ..project.manifest import Manifest, write_manifest
from ..project.project import Project
from ..rules.setup import invalid_configuration
from .common import UsageError, open_project, page_for

_MAX_SUGGESTIONS = 12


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
    except OSError:
        raise UsageError("The project's folder cannot be written to.") from None
    if surfaces:
        page.line("Every module is a surface. To keep to the entry points found, add:")
        page.line("    ", ("cyan", f"surfaces = {tomlkit.item(surfaces).as_string()}"))
    page.line(f"Found {plural(effects, 'function')} with effects.")
    page.line("Next: ", ("bold", "openmed-effects review"))
    return 0


def _configure(project: Project) -> bool:
    """Add what is missing, keeping the file's comments, order and line ends."""
    path = project.config.root / config.FILE_NAME
    before = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
    document = tomlkit.parse(before)
    tools = document.setdefault("tool", tomlkit.table(is_super_table=True))
    if config.TABLE not in tools:
        table = tomlkit.table()
        if project.config.packages:  # With no table, only the preset sets them.
            table["preset"] = "openmed"
        else:
            table["packages"] = _top_level(project.layout)
        tools[config.TABLE] = table
    after = document.as_string()
    if "\r\n" in before:
        after = after.replace("\r\n", "\n").replace("\n", "\r\n")
    if after != before:
        replace_file(path, after.encode())
    return after != before


def _top_level(layout: Layout) -> list[str]:
    """Each top-level package's folder, and each top-level module's file."""
    entries = set()
    for file in layout.checked():
        parts = file.path.split("/")
        depth = file.module.count(".") + file.is_package
        entries.add("/".join(parts[: max(len(parts) - depth, 0)]) or ".")
    return sorted(entries)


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
