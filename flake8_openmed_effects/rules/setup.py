"""OME001 to OME003: the gate could not look at everything."""

from collections.abc import Iterator

from ..catalog.patterns import root_name
from ..project import config
from ..project.files import InvalidFile
from ..project.project import Project
from ..project.reach import surfaces_of
from .finding import Finding


def unreadable_sources(project: Project) -> Iterator[Finding]:
    for path, facts in project.facts.items():
        if facts.failure:
            line, reason = facts.failure
            module = project.layout.files[path].module
            yield Finding(
                path, line, 1, "OME001", f"`{module}` was not checked: {reason}", module
            )
    for path in project.layout.unlistable:
        yield Finding(
            path, 1, 1, "OME001", "This folder was not checked: it cannot be listed"
        )


def invalid_manifest(project: Project) -> Iterator[Finding]:
    problem = project.manifest
    if isinstance(problem, InvalidFile) and not project.config.problem:
        advice = (
            "" if project.manifest_path.exists() else "; run `openmed-effects init`"
        )
        message = f"The manifest cannot be used: {problem.reason}{advice}"
        yield Finding(project.config.manifest, problem.line, 1, "OME002", message)


def invalid_configuration(project: Project) -> Iterator[Finding]:
    root = project.config.root
    problems = (
        [project.config.problem]
        if project.config.problem
        else [
            (config.key_line(root, key), reason)
            for key, reason in _missing_parts(project)
        ]
    )
    for line, reason in problems:
        message = f"The configuration cannot be used: {reason}"
        yield Finding(config.FILE_NAME, line, 1, "OME003", message)


def _missing_parts(project: Project) -> Iterator[tuple[str, str]]:
    layout = project.layout
    yield from layout.problems
    if layout.files and not layout.checked():
        yield "exclude", "every source file is excluded"
    for name in (
        surfaces_of(project)
        if project.config.surfaces or project.config.scripts
        else ()
    ):
        if name not in layout.children:
            tails = (name.split(".", n)[-1] for n in range(1, name.count(".") + 1))
            meant = next((tail for tail in tails if tail in layout.children), None)
            hint = f"; did you mean `{meant}`?" if meant else ""
            yield "surfaces", f"surface `{name}` does not exist in `packages`{hint}"
        elif any(file.standing == "excluded" for file in layout.modules.get(name, ())):
            yield "exclude", f"surface `{name}` is excluded"
    for name in project.catalog.legacy_modules:
        is_missing = name not in layout.children and not layout.exists_unlisted(name)
        if is_missing and root_name(name.removeprefix("src.")) in layout.roots:
            yield "modules", f"legacy module `{name}` does not exist"
