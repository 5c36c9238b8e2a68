"""What `diff` found, as text or Markdown."""

from collections.abc import Mapping, Sequence

from ..history.changes import Change
from .markdown import chain_items, code, prose
from .text import Page

Sections = Mapping[str, Sequence[Change]]

_NOTHING = "No effect, row or safeguard has changed."


def show_changes(page: Page, sections: Sections, commit: str) -> None:
    page.line(f"Since {commit[:12]}")
    for heading, changes in sections.items():
        page.line()
        page.line(("bold", heading))
        for change in changes:
            place = f"  {page.place(change.path, change.line)}" if change.path else ""
            page.line(f"  {change.subject}  {change.what}", ("cyan", place))
            if change.reason:
                page.line(("dim", f"      Reason: {change.reason}"))
            page.chain(change.chain, " " * 6)
    if not sections:
        page.line(_NOTHING)


def show_changes_in_markdown(page: Page, sections: Sections, commit: str) -> None:
    lines = [f"## Effects since {code(commit[:12])}", ""]
    for heading, changes in sections.items():
        lines += [f"### {heading}", ""]
        for change in changes:
            place = page.place(change.path, change.line)
            at = f", at {code(place)}" if change.path else ""
            lines.append(f"- {code(change.subject)} {prose(change.what)}{at}")
            lines += [f"  - Reason: {code(change.reason)}"] * bool(change.reason)
            lines += chain_items(page, change.chain)
        lines.append("")
    for line in lines if sections else [*lines, _NOTHING]:
        page.line(line)
