"""The forms for people to read."""

import os
import posixpath
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import TextIO

from ..project.manifest import Owner
from ..project.project import Site, count_effects
from ..project.reach import Hop
from ..rules.codes import RULES, explanations
from ..rules.finding import Finding, spell, status_of

_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "cyan": "36"}


def printable(text: str) -> str:
    """A file's name may hold a line end or an escape; neither may reach a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def repository_prefix(root: Path) -> str:
    """Where the project lies in its repository; empty at the top, or outside one."""
    top = next(
        (folder for folder in (root, *root.parents) if (folder / ".git").exists()), root
    )
    return "" if top == root else root.relative_to(top).as_posix()


def summarise(effects: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} x{n}" if n > 1 else kind for kind, n in effects.items())


class Page:
    """Lines of text for a stream, in colour if it is a terminal."""

    def __init__(self, stream: TextIO, prefix: str = "") -> None:
        self._stream = stream
        self._prefix = prefix
        self._colours = (
            stream.isatty()
            and not os.environ.get("NO_COLOR")
            and os.environ.get("TERM") != "dumb"
        )

    def line(self, *parts: str | tuple[str, str]) -> None:
        """A part is text, or a style and its text."""
        text = "".join(map(self._part, parts))
        # A CI runner takes a line that starts so for a command.
        is_command = text.lstrip().startswith("::")
        print(
            ("./" if is_command else "") + text.replace("##[", "# #["),
            file=self._stream,
        )

    def place(self, path: str, line: int | None = None) -> str:
        shown = posixpath.normpath(posixpath.join(self._prefix, path))
        return f"{shown}:{line}" if line else shown

    def chain(self, hops: Iterable[Hop], indent: str) -> None:
        for hop in hops:
            self.line(
                indent,
                ("cyan", self.place(hop.path, hop.line)),
                ("dim", f" {hop.action}"),
            )

    def _part(self, part: str | tuple[str, str]) -> str:
        if isinstance(part, str):
            return printable(part)
        style, text = part
        return (
            f"\x1b[{_STYLES[style]}m{printable(text)}\x1b[0m"
            if self._colours
            else printable(text)
        )


def show_findings(
    page: Page, findings: Sequence[Finding], is_unpinned: bool = False
) -> None:
    for path, group in groupby(findings, lambda finding: finding.path):
        page.line(("bold", page.place(path)))
        for finding in group:
            place = f"{finding.line}:{finding.column}"
            page.line(f"  {place:<8}", ("red", finding.code), f" {finding.message}")
            page.chain(finding.chain if len(finding.chain) > 1 else (), " " * 12)
        page.line()
    if is_unpinned:
        page.line(
            "The manifest is still version 1: new writes in reviewed functions pass."
        )
    if findings:
        files = plural(len({finding.path for finding in findings}), "file")
        page.line(
            ("red", status_of(findings)),
            f": {plural(len(findings), 'finding')} in {files}.",
        )
    else:
        page.line(("green", status_of(findings)))
    if command := _next_command(findings, is_unpinned):
        page.line("Next: ", ("bold", f"openmed-effects {command}"))


def show_candidates(page: Page, candidates: Mapping[Owner, list[Site]]) -> None:
    rows = sorted(candidates.items(), key=lambda row: row[1][0])
    for path, group in groupby(rows, lambda row: row[1][0].path):
        page.line(("bold", page.place(path)))
        for owner, sites in group:
            effects = summarise(count_effects(sites))
            page.line(f"  {sites[0].line:<6}{spell(*owner)}  ", ("cyan", effects))
        page.line()
    page.line(f"{plural(len(candidates), 'function')} with effects.")


def show_rule(page: Page, code: str) -> None:
    from textwrap import wrap

    explanation = explanations()[code]
    page.line(
        ("bold", f"{code} {RULES[code].title}"), ("dim", f" ({RULES[code].status})")
    )
    for paragraph in explanation.why, explanation.advice:
        page.line()
        for line in wrap(paragraph, 78):
            page.line(line)
    for heading, files in ("Fails", explanation.bad), ("Passes", explanation.good):
        for name, text in files.items():
            page.line()
            page.line(("bold", f"{heading}: "), ("cyan", name))
            for line in text.splitlines():
                page.line(f"    {line}".rstrip())


def _next_command(findings: Sequence[Finding], is_unpinned: bool) -> str | None:
    if not findings:
        return "review --pin" if is_unpinned else None
    first = min(findings, key=lambda finding: finding.code)
    if "openmed-effects init" in first.message:
        return "init"
    if first.code.startswith("OME1"):
        return "review"
    return (
        "fix --diff" if first.code in ("OME301", "OME302") else f"explain {first.code}"
    )
