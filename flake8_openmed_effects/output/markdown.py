"""Markdown in which the project's own words can only be text."""

import re
from collections.abc import Iterable

from ..project.reach import Hop
from .text import Page, printable

_MARKUP = re.compile(r"[\\`*_{}\[\]<>()#+!|~&$:@]")


def code(text: str) -> str:
    """Nothing is markup in a code span, and GitHub links nothing in one."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence, padding = "`" * (longest + 1), " " * bool(longest)
    return f"{fence}{padding}{printable(text)}{padding}{fence}" if text else ""


def prose(text: str) -> str:
    """One of our messages, in which names stand between backticks."""
    parts = text.split("`")
    if not all(part.isprintable() for part in parts) or "``" in text:
        return code(text)
    return "".join(
        code(part) if index % 2 else _MARKUP.sub(r"\\\g<0>", part)
        for index, part in enumerate(parts)
    )


def chain_items(page: Page, hops: Iterable[Hop]) -> list[str]:
    return [
        f"  - {code(page.place(hop.path, hop.line))} {prose(hop.action)}"
        for hop in hops
    ]
