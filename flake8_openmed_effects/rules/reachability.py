"""OME201 and OME202: no surface may reach a legacy writer. Nothing waives these."""

from collections.abc import Iterator

from ..project.project import Project
from ..project.reach import Breach, Hop, Reach
from .finding import Finding


def reachability_findings(project: Project, reach: Reach) -> Iterator[Finding]:
    for breach in _one_per_place(reach.legacy):
        kind = " in a type-only import" * ("type checking" in breach.route[0].action)
        what = f"the legacy module `{breach.target}`{kind}"
        yield _finding(reach, "OME201", what, breach.route)
    for breach in _one_per_place(reach.unchecked):
        what = f"`{breach.target}`, which `packages` or `exclude` leaves unchecked"
        yield _finding(reach, "OME003", what, breach.route)
    for path, facts in project.facts.items():
        module = project.layout.files[path].module
        for mention in facts.legacy_names if module in reach.modules else ():
            if mention.name in project.banned_names:
                action = f"refers to {mention.name}"
                hop = Hop(
                    path, mention.line, mention.column, module, mention.function, action
                )
                yield _finding(
                    reach, "OME202", f"the legacy name `{mention.name}`", (hop,)
                )


def _one_per_place(breaches: list[Breach]) -> list[Breach]:
    """The fullest account of each line's route to each target."""
    best: dict[tuple[str, int, str], Breach] = {}
    for breach in sorted(breaches, key=lambda b: -len(b.route)):
        best.setdefault(
            (breach.route[0].path, breach.route[0].line, breach.target), breach
        )
    return list(best.values())


def _finding(reach: Reach, code: str, what: str, route: tuple[Hop, ...]) -> Finding:
    at = route[0]
    chain = (*reach.chain(at.module), *route)
    modules = list(dict.fromkeys(hop.module for hop in chain))
    through = f" through {' -> '.join(modules[1:])}" if modules[1:] else ""
    message = f"Surface `{modules[0]}` reaches {what}{through}"
    return Finding.at(at, code, message, chain)
