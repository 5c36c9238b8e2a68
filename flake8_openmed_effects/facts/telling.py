"""The words that make a function worth reading, whatever its file imports."""

from functools import cache

from ..catalog import Catalog
from ..catalog.model import ANY_RECEIVER
from ..catalog.patterns import expand, last_name, root_name
from . import shapes
from .shapes import Shape
from .words import Vocabulary

FHIR_WORDS = ("ehr", "*fhir*", "*FHIR_*", "*ubscription*")


@cache
def telling_words(catalog: Catalog) -> dict[str, Shape | None]:
    """Each with how it must stand. The looser shapes come later, and so win."""
    listed = catalog.words
    found: dict[str, Shape | None] = dict.fromkeys(catalog.decorators, shapes.decorator)
    seeds = [(r, name) for name, rows in catalog.seeds.by_name.items() for r, _ in rows]
    rows = seeds + [(writer.receiver, writer.name) for writer in catalog.writers]
    for receiver in {receiver for receiver, _ in rows if receiver.startswith("**.")}:
        for head in expand(receiver.removeprefix("**.")):
            name = root_name(head).strip("*")
            found[name] = shapes.method if head.startswith(f"{name}(") else shapes.field
    for receiver, name in rows:
        if receiver == "builtins":
            found[name] = shapes.builtin
        elif receiver == ANY_RECEIVER:
            found[name] = shapes.used
    found |= dict.fromkeys(listed["telling"], shapes.used)
    for name, writer in catalog.untyped.items():
        is_common = writer.proof and writer.proof.by == "sql_text"
        if not is_common and name not in listed["data_names"]:
            found[name] = shapes.in_code
    found |= dict.fromkeys(
        catalog.wrappers | catalog.legacy_names | listed["adapter_requests"]
    )
    found |= dict.fromkeys(
        listed["lookups"], shapes.lookup_of({*found, *listed["lookups"]})
    )
    found["state"] = shapes.attribute_of(catalog.state_holders)
    found |= dict.fromkeys(map(last_name, listed["shared_state"]), shapes.owner)
    found["class"] = shapes.subclass  # It may replace what a proof rests on.
    found["hasattr"] = shapes.lookup_of(())  # It hands nothing on.
    return found


@cache
def vocabulary(catalog: Catalog) -> Vocabulary:
    """The telling words, and the others that nearly every file is asked about."""
    listed = catalog.words
    return Vocabulary(
        [
            *telling_words(catalog),
            *listed["fhir_types"],
            *listed["telling_reads"],
            *listed["read_verbs"] - {"get"},  # That one is in every other line.
            *FHIR_WORDS,
            *("import", "global", "nonlocal", "route", "partial"),
        ]
    )
