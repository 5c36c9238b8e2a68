"""The adapter rules that fit in one function, in Semgrep's taint mode.

A call is taken to drop what it is given unless it serialises it, and any
test of a value to vet it. What that lets through is left to the engine.
"""

from collections.abc import Iterable

from ..catalog import Catalog
from ..catalog.model import Slot
from ..catalog.patterns import expand
from .calls import calls_in_role, calls_on, given
from .syntax import (
    Formula,
    all_of,
    any_of,
    any_pattern,
    any_word,
    choice,
    focus,
    in_file_with,
    inside,
    named,
    pattern,
    spelled,
    string_matching,
)

_OPTIONS = {
    "symbolic_propagation": True,
    "taint_assume_safe_functions": True,
    "taint_assume_safe_booleans": True,
    "taint_assume_safe_comparisons": True,
    "taint_assume_safe_indexes": True,
}
_SERIALISERS = "str", "repr", "json.dumps"
_GUARDS = "guard", "guard_by_name"


def flow_rules(catalog: Catalog) -> dict[str, Formula]:
    """By code, the keys of a rule that say what it matches."""
    reads = calls_in_role(catalog, "fhir_read")
    screened = all_of(
        in_file_with(any_word(catalog.role("guard").by_name)),
        pattern("$SCREENED.$PART"),
        named("$PART", catalog.words["screened_parts"]),
        {
            "metavariable-pattern": {
                "metavariable": "$SCREENED",
                **calls_in_role(catalog, *_GUARDS),
            }
        },
    )
    contentless = _contentless(catalog)
    to_model = _arguments_of(calls_in_role(catalog, "model", "model_by_name"))
    returned = all_of(_in_tool(catalog), pattern("return $RESULT"), focus("$RESULT"))
    flows = {
        "OME301": (
            [reads],
            [contentless, calls_in_role(catalog, *_GUARDS, "sanitiser")],
            [to_model, returned],
        ),
        "OME302": (
            [reads, screened],
            [contentless],
            [_arguments_of(calls_in_role(catalog, "log"))],
        ),
        "OME305": (
            [_request_parts(catalog)],
            [_tested()],
            [_arguments_of(_actors(catalog))],
        ),
        "OME306": (
            [_tool_parameters(catalog)],
            [_tested(), any_pattern('f"..."', "$FIXED + $REST", "$FIXED % $REST")],
            [_destinations(catalog)],
        ),
    }
    return {code: _rule(code, *parts) for code, parts in flows.items()}


def _rule(
    code: str,
    sources: list[Formula],
    sanitisers: list[Formula],
    sinks: list[Formula],
) -> Formula:
    waived = {"pattern-not-regex": rf"(?im)^.*#\s*noqa:[\w, ]*\b{code}\b"}
    return {
        "mode": "taint",
        "options": _OPTIONS,
        "pattern-sources": sources,
        "pattern-propagators": [
            {"pattern": "$TO.append($FROM)", "from": "$FROM", "to": "$TO"},
            {
                **all_of(pattern("$TO($FROM, ...)"), named("$TO", _SERIALISERS)),
                "from": "$FROM",
                "to": "$TO",
                "by-side-effect": False,
            },
        ],
        "pattern-sanitizers": sanitisers,
        "pattern-sinks": [all_of(sink, waived) for sink in sinks],
    }


def _arguments_of(call: Formula) -> Formula:
    return all_of(call, pattern("$CALL($...ARGUMENTS)"), focus("$...ARGUMENTS"))


def _contentless(catalog: Catalog) -> Formula:
    details = catalog.words["resource_details"] | catalog.words["response_details"]
    key = string_matching(f"^{choice(details)}$")
    return any_of(
        [
            all_of(pattern("$WHOLE.$DETAIL"), named("$DETAIL", details)),
            any_pattern(f"$WHOLE[{key}]", f"$WHOLE.get({key}, ...)"),
            calls_in_role(catalog, "opaque_result"),
        ]
    )


def _tested() -> Formula:
    tests = any_pattern("if <... $VALUE ...>: ...", "assert <... $VALUE ...>")
    vetted = all_of(tests, spelled("$VALUE", r"\w+$"), focus("$VALUE"))
    return {**vetted, "by-side-effect": True}


def _decorated_as_tool(catalog: Catalog, parameters: str) -> Formula:
    rows = catalog.role("tool").by_name.items()
    names = [name for name, globs in rows if any(glob == "**" for glob, _ in globs)]
    definition = f"def $TOOL({parameters}):\n  ...\n"
    shapes = (f"@$MARK{call}\n{definition}" for call in ("", "(...)"))
    needed = in_file_with(any_word(names))
    return all_of(needed, any_pattern(*shapes), _ends_in("$MARK", names))


def _in_tool(catalog: Catalog) -> Formula:
    return inside(_decorated_as_tool(catalog, "..."))


def _tool_parameters(catalog: Catalog) -> Formula:
    return all_of(
        _decorated_as_tool(catalog, "..., $PARAMETER: str, ..."), focus("$PARAMETER")
    )


def _request_parts(catalog: Catalog) -> Formula:
    globs = (each for glob, _ in catalog.role("request").rows for each in expand(glob))
    requests, classes = [], []
    for glob in globs:
        if glob.startswith("**."):
            classes.append(glob.strip("*.()"))
        else:
            requests.append(pattern(f"{glob}.$PART"))
    annotated = all_of(
        pattern("$REQUEST.$PART"),
        inside("def $HANDLER(..., $REQUEST: $CLASS, ...): ..."),
        _ends_in("$CLASS", classes),
    )
    return all_of(
        any_of([*requests, annotated]), named("$PART", catalog.words["request_parts"])
    )


def _actors(catalog: Catalog) -> Formula:
    """The class is exported at its package's top, which its glob allows."""
    return any_of(
        call
        for name, rows in catalog.role("actor").by_name.items()
        for receiver, _ in rows
        for call in calls_on(receiver.removesuffix("**"), [name])
    )


def _destinations(catalog: Catalog) -> Formula:
    names: dict[tuple[str, Slot], list[str]] = {}
    for name, rows in catalog.outbound.by_name.items():
        for receiver, outbound in rows:
            names.setdefault((receiver, outbound.at), []).append(name)
    return any_of(
        all_of(call, given(slot, "$URL"), focus("$URL"))
        for (receiver, slot), some in names.items()
        for call in calls_on(receiver, some)
    )


def _ends_in(variable: str, names: Iterable[str]) -> Formula:
    return spelled(variable, rf"(?:.*\.)?{choice(names)}$")
