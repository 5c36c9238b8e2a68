"""What a project can do now that it could not at a revision, and the reverse."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..project.capabilities import capabilities
from ..project.manifest import Row
from ..project.project import Project, count_effects
from ..project.reach import Hop
from ..rules.codes import RULES
from ..rules.finding import spell
from ..rules.gate import Gate
from .weakening import weakenings


class Change(NamedTuple):
    """`subject` and `reason` are the project's words, and `what` is ours."""

    subject: str
    what: str
    path: str = ""
    line: int = 0
    reason: str = ""
    chain: tuple[Hop, ...] = ()


def changes(before: Project, after: Project) -> dict[str, list[Change]]:
    """By heading, the gravest first. Headings with nothing under them are left out."""
    sections = {
        "Configuration weakened": [Change(*w) for w in weakenings(before, after)],
        "Waivers added": list(_new_waivers(before, after)),
        "Newly within reach": list(_newly_reached(before, after)),
        "Effects gained": list(_effects_beyond(after, before, is_placed=True)),
        "Effects lost": list(_effects_beyond(before, after, is_placed=False)),
        "Manifest": list(_row_changes(before, after)),
        "Not compared": [
            Change(finding.path, f"could not be used at the revision ({finding.code})")
            for finding in sorted(Gate(before).setup)
            if before.config.is_adopted
        ],
    }
    return {heading: found for heading, found in sections.items() if found}


def _effects_beyond(one: Project, other: Project, is_placed: bool) -> Iterator[Change]:
    known = other.inventory().candidates
    for owner, sites in sorted(one.inventory().candidates.items()):
        if other.is_unread(owner[0]):
            continue
        had = Counter(count_effects(known.get(owner, ())))
        for kind, count in (Counter(count_effects(sites)) - had).items():
            what = one.catalog.kinds[kind] + f" x{count}" * (count > 1)
            last = max(site for site in sites if site.kind == kind)
            place = (last.path, last.line) if is_placed else ("", 0)
            yield Change(spell(*owner), what, *place)


def _new_waivers(before: Project, after: Project) -> Iterator[Change]:
    now = Gate(after).waived()
    earlier = Counter(
        (f.code, f.module, f.function) for f in (Gate(before).waived() if now else ())
    )
    for finding in now:
        key = finding.code, finding.module, finding.function
        earlier[key] -= 1
        if earlier[key] < 0:
            what = f"waives {finding.code}: {RULES[finding.code].title}"
            yield Change(spell(*key[1:]), what, finding.path, finding.line)


def _newly_reached(before: Project, after: Project) -> Iterator[Change]:
    now = capabilities(after)  # First, so that the revision finds it in the cache.
    known = {
        (capability.entry.kind, capability.entry.name, reached.name, kind)
        for capability in capabilities(before)
        for reached in capability.reached
        for kind in reached.effects
    }
    for capability in now:
        entry = capability.entry
        for reached in capability.reached:
            if kinds := [
                after.catalog.kinds[kind]
                for kind in reached.effects
                if (entry.kind, entry.name, reached.name, kind) not in known
            ]:
                what = f"{entry.kind} reaches {', '.join(kinds)}"
                yield Change(
                    entry.name,
                    f"{what} ({reached.classification})",
                    capability.path,
                    capability.line,
                    chain=tuple(reached.chain),
                )


def _row_changes(before: Project, after: Project) -> Iterator[Change]:
    old_rows, new_rows = before.rows, after.rows
    for owner in sorted(old_rows.keys() | new_rows.keys()):
        old, new = old_rows.get(owner), new_rows.get(owner)
        if new is None:
            yield Change(spell(*owner), "row removed")
        elif edits := list(_edits(old, new)):
            place = after.config.manifest, new.line
            yield Change(spell(*owner), "; ".join(edits), *place, new.reason)


def _edits(old: Row | None, new: Row) -> Iterator[str]:
    if old is None:
        yield f"row added as {new.classification}"
    elif old.classification != new.classification:
        yield f"relabelled from {old.classification} to {new.classification}"
    if new.effects and (old is None or old.effects != new.effects):
        counts = (f"{kind} x{count}" for kind, count in sorted(new.effects.items()))
        yield f"approves {', '.join(counts)}"
    if old is not None and old.reason != new.reason:
        yield "reason changed"
