"""`review` on a terminal: each open effect in its source, and one key to decide."""

from contextlib import suppress

import click

from ..facts.source import UnreadableSource
from ..output.text import Page, summarise
from ..project.manifest import LEGACY, VERSION, Owner
from ..project.project import Project
from ..rules.finding import spell
from ..rules.review import Review
from .review import pinning_report

_CLASSES = {"g": "governed", "l": LEGACY, "o": "operational"}
_LINES_AFTER = 2


class _Quit(Exception):
    pass


class Walkthrough:
    def __init__(self, page: Page, project: Project, session: Review) -> None:
        self._page = page
        self._project = project
        self._session = session

    def run(self) -> None:
        session = self._session
        with suppress(_Quit):
            if session.manifest.version != VERSION:
                self._offer_upgrade()
            standing, moved = session.standing(), session.renames()
            owners = sorted(
                {*standing.unreviewed, *standing.changed, *standing.mislabelled}
                - {*standing.stale}
            )
            for number, owner in enumerate(owners, 1):
                self._show(owner, f"[{number}/{len(owners)}]")
                self._decide(owner, moved.get(owner))
            for owner in session.standing().stale:
                self._page.line()
                self._page.line(
                    ("bold", spell(*owner)), " is gone, or has no effect any more."
                )
                if self._ask({"d": "drop its row"}) == "d":
                    session.drop(owner)
                    session.save()

    def _offer_upgrade(self) -> None:
        heading, *rows = pinning_report(self._session)
        for line in rows:
            self._page.line(line)
        self._page.line(
            "The manifest is version 1. To edit it, first approve the effects above."
        )
        if self._ask({"y": "yes, upgrade"}) != "y":
            raise _Quit
        self._session.save()
        self._page.line(heading)

    def _show(self, owner: Owner, progress: str) -> None:
        page, session = self._page, self._session
        page.line()
        page.line(
            ("dim", f"{progress} "),
            ("bold", spell(*owner)),
            "  ",
            ("cyan", summarise(session.effects(owner))),
        )
        if row := session.manifest.rows.get(owner):
            page.line(f"  was {row.classification} with {summarise(row.effects or {})}")
        for site in session.candidates[owner]:
            page.line(
                "  ",
                ("cyan", page.place(site.path, site.line)),
                f" {self._project.catalog.kinds[site.kind]}",
            )
            with suppress(UnreadableSource):
                lines = self._project.store.reader.text(site.path).split("\n")
                for number, text in enumerate(
                    lines[site.line - 1 : site.line + _LINES_AFTER], site.line
                ):
                    style = "bold" if number == site.line else "dim"
                    page.line(
                        ("dim", f"  {number:>6} | "), (style, text.expandtabs(4)[:160])
                    )

    def _decide(self, owner: Owner, old: Owner | None) -> None:
        session = self._session
        choices = {"l": LEGACY} if session.is_legacy(owner) else dict(_CLASSES)
        if old is not None:
            self._page.line(f"  It looks like {spell(*old)}, which is gone.")
            choices["m"] = "move that review here"
        choices["r"] = "give a reason first"
        reason = None
        while (key := self._ask(choices)) == "r":
            try:
                reason = input("  Reason: ").strip()
            except EOFError:
                raise _Quit from None
        if key == "m" and old is not None:
            session.move(old, owner)
        elif key in _CLASSES:
            session.classify(owner, _CLASSES[key], reason)
        else:
            return
        session.save()
        self._page.line(
            "  ",
            ("green", f"recorded as {session.manifest.rows[owner].classification}"),
        )

    def _ask(self, choices: dict[str, str]) -> str:
        choices = choices | {"s": "skip", "q": "quit"}
        parts = [
            part
            for key, text in choices.items()
            for part in (("bold", f"  {key}"), f" {text}")
        ]
        self._page.line(*parts)
        try:
            while (key := click.getchar().lower()) not in choices:
                if not key:  # The terminal is gone.
                    raise _Quit
        except EOFError:
            raise _Quit from None
        if key == "q":
            raise _Quit
        return key
