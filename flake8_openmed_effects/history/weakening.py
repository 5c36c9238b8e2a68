"""The edits to a configuration that make the gate see, or forbid, less."""

import os
from collections.abc import Callable, Iterable, Iterator

from ..project.config import FILE_NAME, Config
from ..project.extent import collapsed
from ..project.manifest import Manifest
from ..project.project import Project
from ..project.reach import surfaces_of

_Entries = Callable[[Config], Iterable[str]]

_WEAKER_WITHOUT: dict[str, _Entries] = {
    "writer dropped": lambda config: config.policy.writers,
    "legacy module dropped": lambda config: config.policy.legacy_modules,
    "legacy name dropped": lambda config: config.policy.legacy_names,
    "tenant table dropped": lambda config: config.policy.tenant_tables,
    "tenant column dropped": lambda config: filter(None, [config.policy.tenant_column]),
    "FHIR source dropped": lambda config: config.policy.sources,
    "sink dropped": lambda config: config.policy.sinks,
}
_WEAKER_WITH: dict[str, _Entries] = {
    "exclusion added": lambda config: config.exclude,
    "sanitiser added": lambda config: config.policy.sanitisers,
    "test folder added": lambda config: config.tests,
    "is now the manifest": lambda config: [config.manifest],
}


def weakenings(before: Project, after: Project) -> Iterator[tuple[str, str]]:
    """Each is a value, and what became of it."""
    old, new = before.config, after.config
    if not old.is_adopted or old.problem:
        return
    if not new.is_adopted:
        yield FILE_NAME, "no longer configures the gate"
    for table, one, other in (_WEAKER_WITHOUT, old, new), (_WEAKER_WITH, new, old):
        for what, entries in table.items():
            for entry in sorted(set(entries(one)) - set(entries(other))):
                yield entry, what
    yield from _dropped_surfaces(before, after)
    checked = {file.path for file in after.layout.checked()}
    left_out = [
        file.path
        for file in before.layout.checked()
        if file.path not in checked and os.path.exists(after.layout.absolute(file.path))
    ]
    for path in collapsed(left_out, checked):
        yield path, "is no longer checked"
    if isinstance(before.manifest, Manifest) and isinstance(after.manifest, Manifest):
        if after.manifest.version < before.manifest.version:
            yield new.manifest, "is back at a version that pins no effects"


def _dropped_surfaces(before: Project, after: Project) -> Iterator[tuple[str, str]]:
    if not after.config.surfaces:
        return
    if not before.config.surfaces:
        yield "surfaces", "narrowed from every module to a list"
        return
    kept = tuple(f"{name}." for name in surfaces_of(after))
    for name in sorted(surfaces_of(before)):
        if not f"{name}.".startswith(kept):
            yield name, "surface dropped"
