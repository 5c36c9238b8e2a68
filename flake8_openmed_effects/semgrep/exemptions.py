"""Which functions a rule passes over, and how Semgrep is told exactly those."""

import json
from collections.abc import Iterator, Mapping
from functools import cache

from ..catalog import Catalog
from ..catalog.patterns import last_name
from ..facts.effects import effects_of
from ..facts.records import CALLED_ROLES, DYNAMIC, MODULE_OWNER, Use
from ..project.layout import SourceFile
from ..project.project import Project
from .effects import COMPUTED, counts_by_name, writers_by_rule
from .owners import indirect_calls
from .syntax import (
    ANY_CALL,
    Formula,
    Shared,
    all_of,
    any_of,
    any_pattern,
    focus,
    inside,
    pattern,
)

REVIEWED = "Reviewed in the manifest"
HARMLESS = "Look-alikes that the engine proves harmless"


def exempt_in(project: Project, file: SourceFile) -> dict[str, dict[str, str]]:
    """By rule, the functions that are exempt from it, each with the reason."""
    rules = _rules_by_name(project.catalog)
    text = project.store.reader.text(file.path)
    called = indirect_calls(text, _counted_anywhere(project.catalog))
    for use in project.details(file).uses:
        called.update((use.function, name) for name in _names_of(project, use))
    matched = {
        (function, rule) for function, name in called for rule in rules.get(name, ())
    }
    exempt: dict[str, dict[str, str]] = {}
    for function, rule in sorted(matched):
        if not project.sites(file.module, function):
            exempt.setdefault(rule, {})[function] = HARMLESS
        elif (file.module, function) in project.rows:
            exempt.setdefault(rule, {})[function] = REVIEWED
    return exempt


def _names_of(project: Project, use: Use) -> set[str]:
    """The names under which a pattern may match a use, whatever it proves to be."""
    catalog = project.catalog
    is_called = use.role in CALLED_ROLES
    if use.role == "kept" or (
        not is_called and use.name in catalog.words["data_names"]
    ):
        return set()
    names = {
        use.name,
        *map(last_name, (*use.paths, *project.linker.resolve_all(use.paths))),
    }
    has_effect = effects_of(use, catalog, project.linker)
    return names if has_effect else names & _counted_anywhere(catalog)


@cache
def _counted_anywhere(catalog: Catalog) -> frozenset[str]:
    return frozenset(
        n for n, writer in catalog.untyped.items() if counts_by_name(writer)
    )


@cache
def _rules_by_name(catalog: Catalog) -> dict[str, set[str]]:
    rules = {DYNAMIC: {COMPUTED}}
    for rule, writers in writers_by_rule(catalog).items():
        for writer in writers:
            rules.setdefault(writer.name, set()).add(rule)
    return rules


def exemptions(reasons: Mapping[str, str]) -> Iterator[Formula]:
    """The conditions that leave out these functions' own calls, and no others."""
    for depth in sorted(set(map(_depth, reasons))):
        same = {name: why for name, why in reasons.items() if _depth(name) == depth}
        test = {"metavariable-comparison": {"comparison": _is_one_of(same)}}
        yield {"pattern-not": all_of(_calls_at(depth), test)}


def _depth(function: str) -> int:
    return 0 if function == MODULE_OWNER else function.count(".") + 1


def _is_one_of(reasons: Mapping[str, str]) -> str:
    lines, joint = ["("], "  "
    for reason in REVIEWED, HARMLESS:
        functions = [name for name, why in reasons.items() if why == reason]
        lines += [f"  # {reason}"] * bool(functions)
        for function in functions:
            steps = (
                f"str($OWN{level}) == {json.dumps(name, ensure_ascii=False)}"
                for level, name in enumerate(function.split("."), 1)
            )
            test = " and ".join(steps) if _depth(function) else "True  # The module"
            lines.append(f"  {joint} {test}")
            joint = "or"
    return "\n".join([*lines, ")\n"])


@cache
def _calls_at(depth: int) -> Formula:
    """Calls inside exactly so many definitions, whose names are $OWN1 and onward."""
    around = [inside(_definition("OWN", depth))] if depth else []
    deeper = {"pattern-not-inside": _definition("INNER", depth + 1)}
    calls = all_of(pattern(ANY_CALL), *around, deeper)
    return Shared(f"calls-at-depth-{depth}", calls)


def _definition(label: str, depth: int) -> Formula:
    name = f"${label}{depth}"
    own = any_pattern(f"def {name}(...): ...", f"class {name}: ...")
    return all_of(*_in_body(label, depth - 1), own)


@cache
def _in_body(label: str, depth: int) -> tuple[Formula, ...]:
    """A definition counts as inside itself, so each level hangs on the body above."""
    if not depth:
        return ()
    name, body = f"${label}{depth}", f"{label}{depth}_BODY"
    outer = _in_body(label, depth - 1)
    shapes = (f"def {name}(...):", f"$...{body}"), (f"class {name}:", f"${body}")
    bodies = any_of(
        all_of(*outer, pattern(f"{head}\n  {rest}\n"), focus(rest))
        for head, rest in shapes
    )
    return (Shared(f"in-{label.lower()}-body-{depth}", inside(bodies)),)
