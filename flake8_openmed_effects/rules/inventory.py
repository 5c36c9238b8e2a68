"""OME101 to OME112: the effects in the source against the rows of the manifest."""

from collections.abc import Iterator
from typing import NamedTuple

from ..facts.records import MODULE_OWNER
from ..project.manifest import LEGACY, Manifest, Owner, Row
from ..project.project import Inventory, Project, Site, count_effects
from .codes import code_for
from .finding import Finding, spell


class Standing(NamedTuple):
    """How a manifest stands against the source. Each list is sorted."""

    unreviewed: list[Owner]
    changed: list[Owner]
    stale: list[Owner]
    mislabelled: list[Owner]


def compare(
    project: Project, manifest: Manifest, module: str | None = None
) -> Standing:
    """For the whole project, or for one module."""
    inventory = project.inventory(None if module is None else [module])
    found = inventory.candidates
    rows = {
        owner: row
        for owner, row in sorted(manifest.rows.items())
        if module in (None, owner[0])
    }
    return Standing(
        unreviewed=sorted(owner for owner in found if owner not in rows),
        changed=[
            owner
            for owner, row in rows.items()
            if owner in found
            and row.effects not in (None, count_effects(found[owner]))
            and not project.is_unread(owner[0])
        ],
        stale=[o for o, row in rows.items() if _is_stale(project, inventory, o, row)],
        mislabelled=[
            owner
            for owner, row in rows.items()
            if row.classification != LEGACY and project.catalog.legacy_module(owner[0])
        ],
    )


def renames(
    project: Project, manifest: Manifest, standing: Standing
) -> dict[Owner, Owner]:
    """For each unreviewed function, the stale row that is likely to be its own."""
    found = project.inventory({module for module, _ in standing.unreviewed}).candidates
    pairs: dict[Owner, Owner] = {}
    for old in standing.stale:
        effects = manifest.rows[old].effects or None
        fitting = [
            new
            for new in standing.unreviewed
            if new not in pairs
            and (new[0] == old[0] or new[1] == old[1])
            and effects in (None, count_effects(found[new]))
        ]
        namesakes = [new for new in fitting if new[1] == old[1]]
        if len(namesakes or fitting) == 1:
            pairs[(namesakes or fitting)[0]] = old
    return pairs


def inventory_findings(
    project: Project, manifest: Manifest, module: str | None = None
) -> Iterator[Finding]:
    standing = compare(project, manifest, module)
    found = project.inventory(None if module is None else [module]).candidates
    whole = compare(project, manifest) if module and standing.stale else standing
    moved = renames(project, manifest, whole)
    kinds = project.catalog.kinds
    for owner in standing.unreviewed:
        for site in found[owner]:
            message = f"Unreviewed {kinds[site.kind]} in `{spell(*owner)}`"
            yield _at(site, code_for(site.kind), message, owner)
    for owner in standing.changed:
        yield from _changes(project, owner, manifest.rows[owner], found[owner])
    for owner in standing.stale:
        yield _about_row(
            project,
            owner,
            manifest.rows[owner],
            "OME111",
            _staleness(project, owner, moved),
        )
    for owner in standing.mislabelled:
        message = (
            f"`{spell(*owner)}` is in a legacy module, so its row must be `{LEGACY}`"
        )
        yield _about_row(project, owner, manifest.rows[owner], "OME112", message)


def _is_stale(project: Project, inventory: Inventory, owner: Owner, row: Row) -> bool:
    is_unread = project.is_unread(owner[0]) or project.layout.unlistable
    if owner in inventory.candidates or is_unread:
        return False
    return row.effects is not None or owner not in inventory.look_alikes


def _staleness(project: Project, owner: Owner, moved: dict[Owner, Owner]) -> str:
    name = spell(*owner)
    for new, old in moved.items():
        if old == owner:
            command = f"openmed-effects review --move {name} {spell(*new)}"
            return f"`{name}` seems renamed; keep its review with `{command}`"
    is_there = _definition(project, owner) is not None
    state = "has no effect any more" if is_there else "is gone"
    if not is_there and any(
        f.standing != "checked" for f in project.layout.modules.get(owner[0], ())
    ):
        state = "is in a file that is no longer checked"
    return f"`{name}` {state}; drop its row with `openmed-effects review --prune`"


def _changes(
    project: Project, owner: Owner, row: Row, sites: list[Site]
) -> Iterator[Finding]:
    reviewed, now = row.effects or {}, count_effects(sites)
    counts = {
        kind: f"{project.catalog.kinds[kind]} "
        f"({reviewed.get(kind, 0)} reviewed, {now.get(kind, 0)} now)"
        for kind in sorted(reviewed.keys() | now.keys())
        if reviewed.get(kind) != now.get(kind)
    }
    start = f"`{spell(*owner)}` has changed since its review"
    gained = [site for site in sites if now[site.kind] > reviewed.get(site.kind, 0)]
    for site in gained:
        yield _at(site, "OME110", f"{start}: {counts[site.kind]}", owner)
    if not gained:
        message = f"{start}: {', '.join(counts.values())}"
        yield _about_row(project, owner, row, "OME110", message)


def _at(site: Site, code: str, message: str, owner: Owner) -> Finding:
    return Finding(site.path, site.line, site.column, code, message, *owner)


def _definition(project: Project, owner: Owner) -> tuple[str, int] | None:
    for file in project.layout.modules.get(owner[0], ()):
        if file.standing == "checked":
            line = project.lines(file).get(owner[1])
            if line or owner[1] == MODULE_OWNER:
                return file.path, line or 1
    return None


def _about_row(
    project: Project, owner: Owner, row: Row, code: str, message: str
) -> Finding:
    """On the function; failing that on its module; failing that on the row."""
    files = [
        f for f in project.layout.modules.get(owner[0], ()) if f.standing == "checked"
    ]
    fallback = (files[0].path, 1) if files else (project.config.manifest, row.line)
    path, line = _definition(project, owner) or fallback
    return Finding(path, line, 1, code, message, *owner)
