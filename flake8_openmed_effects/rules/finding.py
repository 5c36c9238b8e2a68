"""The one model of a finding, which every format renders."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from ..project.reach import Hop
from .codes import RULES, VERIFIED


class Finding(Struct, frozen=True, order=True):
    """Paths are relative to the project's root. Lines and columns start at 1."""

    path: str
    line: int
    column: int
    code: str
    message: str
    module: str = ""
    function: str = ""
    chain: tuple[Hop, ...] = ()

    @classmethod
    def at(cls, hop: Hop, code: str, message: str, chain: tuple[Hop, ...] = ()) -> Self:
        place = hop.path, hop.line, hop.column
        return cls(*place, code, message, hop.module, hop.function, chain)


def status_of(findings: Iterable[Finding]) -> str:
    first = min((finding.code for finding in findings), default=None)
    return RULES[first].status if first else VERIFIED


def spell(module: str, function: str) -> str:
    return f"{module}:{function}"
