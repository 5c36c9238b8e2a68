"""`why` and `map`: questions put to the import and call graphs."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from ..catalog.patterns import last_name
from ..facts.source import deep_stack
from ..output import chart as formats
from ..output.text import Page, plural
from ..project.callgraph import CallGraph, Visit
from ..project.capabilities import all_entry_points, capabilities
from ..project.reach import Reach
from ..rules.finding import spell
from ..rules.gate import Gate
from .common import UsageError, open_project, page_for, report_problems


def chart(arguments: Namespace) -> int:
    with open_project(arguments) as project:
        found = (
            []
            if project.config.problem
            else capabilities(project, arguments.match or "*")
        )
        if arguments.format == "text":
            formats.show_map(page_for(project), found)
        else:
            render = (
                formats.map_json if arguments.format == "json" else formats.map_mermaid
            )
            sys.stdout.write(render(found))
        return report_problems(project, Gate(project).gaps)


def why(arguments: Namespace) -> int:
    with open_project(arguments) as project, deep_stack():
        if project.config.problem:
            return report_problems(project, Gate(project).gaps)
        page, name, reach = page_for(project), arguments.name, Reach(project)
        if name in project.layout.children or project.catalog.legacy_module(name):
            _show_module(page, reach, name)
        else:
            graph = CallGraph(project)
            _show_functions(
                page, graph, reach, sorted(set(_functions_named(graph, name)))
            )
        return report_problems(project, Gate(project).gaps)


def _functions_named(graph: CallGraph, name: str) -> Iterator[str]:
    """By `module:function`, a dotted or bare name, a kind of effect, or its family."""
    project = graph.project
    for owner, sites in project.inventory().candidates.items():
        if any(name in (site.kind, site.kind.partition(".")[0]) for site in sites):
            yield spell(*owner)
    wanted = "." + name.replace(":", ".")
    for file in project.layout.checked():
        defined = (
            project.lines(file) if graph.may_define(file, last_name(wanted)) else ()
        )
        for function in [*defined, "_module"]:
            if f".{file.module}.{function}".endswith(wanted) and name != "_module":
                yield spell(file.module, function)


def _show_module(page: Page, reach: Reach, module: str) -> None:
    routes = [breach.route for breach in reach.legacy if breach.target == module]
    if module in reach.modules:
        hops = reach.chain(module)
        page.line(
            ("bold", module), " is loaded from a surface:" if hops else " is a surface."
        )
    elif routes:
        hops = [*reach.chain(routes[0][0].module), *routes[0]]
        page.line(("bold", module), " is a legacy module, and a surface loads it:")
    else:
        hops = []
        page.line(("bold", module), " is not loaded from any surface.")
    page.chain(hops, "    ")


def _show_functions(
    page: Page, graph: CallGraph, reach: Reach, names: list[str]
) -> None:
    if not names:
        raise UsageError("NAME is no module, function or effect of this project.")
    kinds = {entry.name: entry.kind for entry in all_entry_points(graph)}
    graph.load_reach_of(kinds)
    visits = {visit.name: visit for visit in graph.walk(kinds)}
    for name in names:
        if visit := visits.get(name):
            handler = _start_of(visit)
            how = (
                "is a"
                if handler == name
                else f"is {plural(len(visit.chain()), 'call')} from the"
            )
            page.line(
                ("bold", name),
                f" {how} {kinds[handler]}{'.' if handler == name else f' {handler}:'}",
            )
            page.chain(visit.chain(), "    ")
        else:
            page.line(
                ("bold", name),
                " is not called from a tool, route or command by any resolved call.",
            )
            _show_module(page, reach, name.partition(":")[0])
        page.line()


def _start_of(visit: Visit) -> str:
    while visit.through:
        visit = visit.through
    return visit.name
