"""OME201 and OME202: imports of legacy modules, and references to legacy names."""

from collections.abc import Iterator

from ..catalog.model import ANY_RECEIVER, Proof
from ..catalog.patterns import last_name
from ..project.project import Project
from .calls import calls_on, given
from .syntax import (
    Formula,
    all_of,
    any_of,
    any_pattern,
    any_word,
    choice,
    in_file_with,
    named,
    string_matching,
)


def legacy_imports(project: Project) -> Formula:
    catalog = project.catalog
    modules = sorted(set(catalog.legacy_modules))
    statements = [f"import {module}" for module in modules]
    statements += (s for module in modules for s in _relative_imports(project, module))
    loaders = [w.name for w in catalog.untyped.values() if _takes_a_module(w.proof)]
    keys = choice(map(last_name, catalog.words["legacy_modules"])).replace("_", "[-_]")
    return any_of(
        [
            any_pattern(*statements),
            _asking(loaders, rf"^{choice(modules)}(\.|$)"),
            _asking(sorted(catalog.words["adapter_requests"]), rf"(?i)^\s*{keys}\s*$"),
        ]
    )


def legacy_names(project: Project) -> Formula:
    names = project.banned_names
    references = any_pattern("$OBJECT.$NAME", "$NAME(...)", "from $MODULE import $NAME")
    lookup = f"getattr($OBJECT, {string_matching(f'^{choice(names)}$')}, ...)"
    spellings = [all_of(references, named("$NAME", names)), any_pattern(lookup)]
    return all_of(in_file_with(any_word(names)), any_of(spellings))


def _takes_a_module(proof: Proof | None) -> bool:
    return proof is not None and proof.by == "import"


def _asking(functions: list[str], key: str) -> Formula:
    return all_of(*calls_on(ANY_RECEIVER, functions), given((0,), string_matching(key)))


def _relative_imports(project: Project, legacy: str) -> Iterator[str]:
    """Semgrep resolves none, so each that can mean no namesake is spelled out."""
    known = project.layout.children
    parts = legacy.split(".")
    deepest = max(name.count(".") for name in known) + 1
    for start in range(1, len(parts)) if legacy in known else ():
        ending = ".".join(["", *parts[start:]])
        if not any(name.endswith(ending) and name != legacy for name in known):
            package = ".".join(parts[start:-1])
            for dots in range(1, deepest - start + 2):
                yield f"from {'.' * dots}{package} import {parts[-1]}"
