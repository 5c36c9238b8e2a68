"""OME101 to OME105: the calls that have an effect, as far as a pattern can say."""

from collections.abc import Iterator

from ..catalog import Catalog
from ..catalog.model import ANY_RECEIVER, Proof, Writer
from ..facts.proofs import WRITE_METHODS
from ..rules.codes import code_for
from .calls import calls_on, given
from .syntax import (
    Formula,
    all_of,
    any_of,
    any_pattern,
    any_word,
    choice,
    in_file_with,
    named,
    spelled,
    string_matching,
)

COMPUTED = code_for("dynamic.call")

_WRITING_SQL = (
    r"(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN"
    r"|(CREATE|DROP|ALTER)\s+TABLE)"
)


def effect_calls(catalog: Catalog) -> dict[str, Formula]:
    """By rule. Each match is a whole call, which the exemptions rely on."""
    calls = {
        rule: list(_calls(catalog, writers))
        for rule, writers in writers_by_rule(catalog).items()
    }
    calls[COMPUTED].append(
        all_of(_looked_up("$COMPUTED"), {"pattern-not": _looked_up('"..."')})
    )
    return {rule: any_of(calls[rule]) for rule in sorted(calls) if calls[rule]}


def writers_by_rule(catalog: Catalog) -> dict[str, list[Writer]]:
    """A code has two rules: one for names that count anywhere, one for receivers.

    The second is long, and few files need a copy of it with exemptions.
    """
    rules: dict[str, list[Writer]] = {}
    for _, writer in sorted(catalog.untyped.items()):
        rules.setdefault(code_for(writer.kind), []).append(writer)
    for writer in catalog.writers:
        anywhere = catalog.untyped.get(writer.name)
        is_covered = anywhere is not None and counts_by_name(anywhere)
        if writer.receiver != ANY_RECEIVER and not is_covered:
            rules.setdefault(f"{code_for(writer.kind)}_typed", []).append(writer)
    return rules


def counts_by_name(writer: Writer) -> bool:
    """If not, only a telling argument makes a match.

    The engine records the calls that it clears only for names of this sort.
    """
    return writer.proof is None or (
        writer.receiver == ANY_RECEIVER and writer.proof.by != "sql_text"
    )


def _calls(catalog: Catalog, writers: list[Writer]) -> Iterator[Formula]:
    groups: dict[tuple[str, Proof | None], list[str]] = {}
    for writer in writers:
        proof = None if counts_by_name(writer) else writer.proof
        groups.setdefault((writer.receiver, proof), []).append(writer.name)
    for (receiver, proof), group in groups.items():
        for call in calls_on(receiver, group):
            if receiver.startswith("**."):
                # A variable or attribute called `objects` may be a plain dict.
                call = all_of(call, spelled("$OBJECT", r"(?!(self\.)?\w+$)"))
            if proof is None:
                yield call
            elif evidence := _evidence(proof):
                yield all_of(call, evidence)
    plain = groups.get((ANY_RECEIVER, None), ())
    if names := sorted(set(plain) - catalog.words["data_names"]):
        by_lookup = _looked_up(string_matching(f"^{choice(names)}$"))
        handed_on = all_of(_handed_to_invoker(catalog), named("$NAME", names))
        yield all_of(in_file_with(any_word(names)), any_of([by_lookup, handed_on]))


def _evidence(proof: Proof) -> Formula | None:
    if proof.by in ("sql", "sql_text"):
        statement = string_matching(rf"^\s*{_WRITING_SQL}(\W|$)")
        return all_of(in_file_with(_WRITING_SQL), given(proof.at[:1], statement))
    if proof.by == "method":
        return given(proof.at, string_matching(f"(?i)^{choice(WRITE_METHODS)}$"))
    if proof.by == "option":
        return all_of(
            given(proof.at, "$MODULE.$OPTION"), named("$OPTION", proof.options)
        )
    return None


def _looked_up(name: str) -> Formula:
    return any_pattern(
        f"getattr($OBJECT, {name}, ...)(...)",
        f"operator.methodcaller({name}, ...)(...)",
    )


def _handed_to_invoker(catalog: Catalog) -> Formula:
    """`partial(client.post, url)` and the like."""
    invokers = catalog.invokers.by_name
    places = {p for rows in invokers.values() for _, each in rows for p in each.at}
    return all_of(
        given(tuple(sorted(places, key=str)), "$OBJECT.$NAME"),
        spelled("$CALL", rf"(?s)(?:.*\.)?{choice(invokers)}$"),
    )
