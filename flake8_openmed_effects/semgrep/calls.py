"""The catalog's globs over access paths, as patterns that match calls.

A pattern may match less than its glob, never more: the gate could not answer a
finding that the engine does not share.
"""

import re
from collections.abc import Collection, Iterator

from ..catalog import Catalog
from ..catalog.model import ANY_RECEIVER, Slot
from ..catalog.patterns import expand, root_name
from .syntax import (
    Formula,
    all_of,
    any_of,
    any_pattern,
    any_word,
    in_file_with,
    inside,
    named,
    pattern,
    spaced,
    spelled,
)

_EXACT = re.compile(r"\w+(?:\.\w+|\(\))*")
# Anything that a library makes, or what it makes with a callable of some name.
_MADE_BY = re.compile(r"(?P<library>\w+)\.?\*\*(?:(?P<maker>\.?\w*)\(\))?")
_FIRST_STEP = re.compile(r"\*\*\.((?:\w|\*(?!\*))*)(\(?)")
_TOKENS = re.compile(r"\*\*|\(\)|\[\]|\w+|.")
_ARGUMENTS = r"(\((?:[^()]++|(?-1))*+\))"
_AS_SOURCE = {
    "**": rf"(?!\B\w)(?:\s*\.\w+|{_ARGUMENTS})*",
    "()": _ARGUMENTS,
    "[]": r"\[[^][]*\]",
    "*": r"\w*",
    ".": r"\s*\.",
    "{": "(?:",
    ",": "|",
    "}": ")",
}


def calls_on(receiver: str, names: Collection[str]) -> list[Formula]:
    """Calls of these names on a receiver; none if Semgrep cannot tell that one."""
    shapes = list(_shapes(receiver))
    if receiver.startswith("**."):
        # After `from math import log`, Semgrep spells the receiver of `log()` so too.
        names = set(names) - set(_TOKENS.findall(receiver))
    if not shapes or not names:
        return []
    needed = in_file_with(*_signs_of(receiver), any_word(names))
    return [all_of(needed, any_of(shapes), named("$NAME", names))]


def calls_in_role(catalog: Catalog, *roles: str) -> Formula:
    names: dict[str, list[str]] = {}
    for role in roles:
        for name, rows in catalog.role(role).by_name.items():
            for receiver, _ in rows:
                names.setdefault(receiver, []).append(name)
    return any_of(call for row in sorted(names.items()) for call in calls_on(*row))


def given(slot: Slot, argument: str) -> Formula:
    """Any call that has this argument at one of a slot's places."""
    return any_pattern(
        *(
            f"$CALL({'$_, ' * place}{argument}, ...)"
            if isinstance(place, int)
            else f"$CALL(..., {place}={argument}, ...)"
            for place in slot
        )
    )


def _signs_of(receiver: str) -> list[str]:
    """What a file must hold to have such a receiver: its library, or its first step."""
    if receiver in (ANY_RECEIVER, "builtins"):
        return []
    if not receiver.startswith("**."):
        return [any_word(root_name(g).strip("*") for g in expand(receiver))]
    steps = (_FIRST_STEP.findall(glob)[0] for glob in expand(receiver))
    return [
        spaced(
            name.replace("*", r"\w*") + (r"\(" if call else r"\s*\.")
            for name, call in steps
        )
    ]


def _shapes(receiver: str) -> Iterator[Formula]:
    if receiver == ANY_RECEIVER:
        yield any_pattern("$OBJECT.$NAME(...)", "$NAME(...)")
    elif receiver.startswith("**."):
        yield all_of(
            any_pattern("$OBJECT.$NAME(...)"), spelled("$OBJECT", _as_source(receiver))
        )
    else:
        globs = sorted(set(expand(receiver)))
        for glob in filter(_EXACT.fullmatch, globs):
            start = f"{glob}.".removeprefix("builtins.").replace("()", "(...)")
            yield any_pattern(f"{start}$NAME(...)")
        if made := [found for glob in globs if (found := _MADE_BY.fullmatch(glob))]:
            yield _made_by({m["library"] for m in made}, {m["maker"] for m in made})


def _made_by(libraries: set[str], makers: set[str | None]) -> Formula:
    library = named("$LIBRARY", libraries)
    modules = "$LIBRARY", "$LIBRARY.$A", "$LIBRARY.$A.$B"
    chains = (f"{module}.$FIRST(...). ... .$NAME(...)" for module in modules)
    takers = (f"def $F(..., $OBJECT: {module}.$MAKER, ...): ..." for module in modules)
    chained = [any_pattern(*chains), library]
    annotated = [pattern("$OBJECT.$NAME(...)"), inside(any_pattern(*takers)), library]
    if all(maker and maker != "." for maker in makers):
        names = (m[1:] if m[0] == "." else rf"\w*{m}" for m in filter(None, makers))
        maker = spelled("$MAKER", f"({'|'.join(sorted(names))})$")
        chained += [any_pattern("$FROM.$MAKER(...).$NAME(...)"), maker]
        annotated.append(maker)
    return any_of([all_of(*chained), all_of(*annotated)])


def _as_source(receiver: str) -> str:
    """A regex over the text of a receiver that is known by its last steps."""
    tokens = _TOKENS.findall(receiver.removeprefix("**."))
    return rf"(?s)(?:.*\.)?{''.join(_AS_SOURCE.get(t, t) for t in tokens)}$"
