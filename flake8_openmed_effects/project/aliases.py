"""Telling by a path's last name alone that it cannot resolve to a writer."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ..catalog import Catalog
from ..catalog.patterns import last_name
from ..facts.linker import SPECIAL_METHODS
from ..facts.paths import COLLECTION_READS
from ..facts.records import DYNAMIC, Symbol

# After a name: what is got from it by a call or from among its items.
_GOT_FROM = "()"


def writer_endings(catalog: Catalog, symbols: Iterable[tuple[str, Symbol]]) -> set[str]:
    """The `ending` of every path that may be a writer, under any alias."""
    leading_to: dict[str, list[str]] = defaultdict(list)
    for qualified, symbol in symbols:
        name = last_name(qualified)
        if name in SPECIAL_METHODS:  # Its result is got from an instance of the class.
            name = last_name(qualified.rpartition(".")[0])
        held, given = set(map(ending, symbol.holds)), set(map(ending, symbol.gives))
        for each in held | given if symbol.kind == "property" else held:
            leading_to[each].append(name)
        items = {ending(path) for path in symbol.holds if path.endswith("<>")}
        got = {each.removesuffix(_GOT_FROM) for each in given | items}
        got.update(each.removesuffix(_GOT_FROM) + _GOT_FROM for each in held | given)
        for each in got:
            leading_to[each].append(name + _GOT_FROM)
    reads = (step[1:] + _GOT_FROM for step in COLLECTION_READS)
    pending = [DYNAMIC, *catalog.named, *reads]
    found = set(pending)
    for each in pending:
        fresh = set(leading_to.pop(each, ())) - found
        found |= fresh
        pending += fresh
    return found


@lru_cache(maxsize=50_000)
def ending(path: str) -> str:
    last = last_name(path)
    name = last.rstrip("()[]<>")
    return name if name == last else name + _GOT_FROM
