"""Edits of the manifest. Each is written at once, so an interrupt loses none."""

from msgspec.structs import replace

from ..project.manifest import LEGACY, VERSION, Manifest, Owner, Row, write_manifest
from ..project.project import Project, count_effects
from .inventory import Standing, compare, renames


class Refused(Exception):
    """An edit that would record something untrue. Its text is safe to show."""


class Review:
    def __init__(self, project: Project, manifest: Manifest) -> None:
        self._project = project
        self.manifest = manifest
        self.candidates = project.inventory().candidates
        self._saved = project.manifest_path.read_bytes()

    def standing(self) -> Standing:
        return compare(self._project, self.manifest)

    def renames(self) -> dict[Owner, Owner]:
        return renames(self._project, self.manifest, self.standing())

    def effects(self, owner: Owner) -> dict[str, int]:
        return count_effects(self.candidates.get(owner, ()))

    def is_legacy(self, owner: Owner) -> bool:
        return self._project.catalog.legacy_module(owner[0]) is not None

    def pin(self) -> tuple[list[Owner], list[Owner]]:
        """Upgrade to version 2; gives the rows pinned and the harmless ones dropped."""
        project, rows = self._project, self.manifest.rows
        if self.manifest.version == VERSION:
            return [], []
        if project.layout.unlistable or any(
            project.is_unread(module) for module, _ in rows
        ):
            raise Refused(
                "A reviewed file cannot be read, so its effects cannot be pinned."
            )
        harmless = sorted(set(rows) - set(self.candidates) - set(self.standing().stale))
        pinned = sorted(owner for owner in rows if owner in self.candidates)
        for owner in harmless:
            del rows[owner]
        for owner, row in rows.items():
            # A stale row keeps its place, with nothing approved, until it is dropped.
            rows[owner] = replace(row, effects=self.effects(owner))
        self.manifest.version = VERSION
        return pinned, harmless

    def classify(
        self, owner: Owner, classification: str, reason: str | None = None
    ) -> None:
        if self.is_legacy(owner) and classification != LEGACY:
            raise Refused(
                f"`{owner[0]}` is a legacy module; its rows can only be `{LEGACY}`."
            )
        earlier = self.manifest.rows.get(owner)
        kept = earlier.reason if earlier and reason is None else reason or ""
        self.manifest.rows[owner] = Row(classification, self.effects(owner), kept)

    def drop(self, owner: Owner) -> None:
        del self.manifest.rows[owner]

    def move(self, old: Owner, new: Owner) -> None:
        """The effects approved go with the row, so a change still needs its review."""
        rows = self.manifest.rows
        if old not in self.standing().stale:
            raise Refused("OLD must be a stale row, as module:function.")
        if new in rows or new not in self.candidates:
            raise Refused(
                "NEW must be a function with effects and no row, as module:function."
            )
        row = rows.pop(old)
        rows[new] = row if row.effects else replace(row, effects=self.effects(new))

    def save(self) -> None:
        path = self._project.manifest_path
        try:
            if path.read_bytes() != self._saved:
                raise Refused("The manifest changed meanwhile; run `review` again.")
            write_manifest(path, self.manifest)
            self._saved = path.read_bytes()
        except OSError:
            raise Refused("The manifest cannot be written; it is as it was.") from None
