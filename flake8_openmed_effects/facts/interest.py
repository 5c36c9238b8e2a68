"""Which access paths can have to do with an effect, as far as one file can tell."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..catalog import Catalog
from ..catalog.patterns import last_name
from .linker import SPECIAL_METHODS
from .records import REQUESTS, SHARED, UNKNOWN, Import, is_computed

_NAMES = re.compile(r"\w+")
_UNTYPED = f"{UNKNOWN}."


class Interest:
    """`leads` are the imported paths that the rest of the project knows to be notable.

    `names` are this file's own notable names, whatever scope they are in.
    """

    def __init__(
        self, catalog: Catalog, leads: Iterable[str], imports: Iterable[Import]
    ) -> None:
        self._catalog = catalog
        self.leads: set[str] = set()
        self.names: set[str] = set()
        self._under_leads: tuple[str, ...] = (SHARED,)
        self._under_loaders: tuple[str, ...] = ()
        self._heirs: tuple[str, ...] = ()
        self._foreign_bases: tuple[str, ...] = ()
        self._verdicts: dict[tuple[str, ...], bool] = {}
        for lead in leads:
            self.add_lead(lead)
        # What is imported by name is a lead only in its own right, not by its package.
        self._under_plain: tuple[str, ...] = ()
        named = (f"{each.module}.{name}" for each in imports for name in each.names)
        plain = [path for path in named if path not in self.leads and self.is_led(path)]
        self._under_plain = tuple(start for path in plain for start in _under(path))

    def add_lead(self, lead: str) -> None:
        self.leads.add(lead)
        if lead.endswith(REQUESTS):
            self._under_loaders += _under(lead.removesuffix(REQUESTS))
        else:
            self._under_leads += _under(lead)
        self._verdicts.clear()

    def add_name(self, name: str) -> None:
        self.names.add(name)
        self._verdicts.clear()

    def add_heir(self, path: str, foreign_bases: Iterable[str]) -> None:
        self._heirs += (path,)
        self._foreign_bases += tuple(foreign_bases)
        self._verdicts.clear()

    def is_led(self, path: str) -> bool:
        return path in self.leads or (
            path.startswith(self._under_leads)
            and not f"{path}.".startswith(self._under_plain)
        )

    def is_open(self, path: str) -> bool:
        """Whether another file has a say in what this path is."""
        return self.is_led(path) or path.startswith(self._foreign_bases)

    def may_load(self, path: str) -> bool:
        return f"{path}.".startswith(self._under_loaders)

    def holds(self, path: str) -> bool:
        """Whether a value is notable, or is made from one that is."""
        if is_source(path, self._catalog):
            return True
        if ":" in path:
            return not self.names.isdisjoint(_NAMES.findall(path.partition(":")[2]))
        return self.is_led(path)

    def may_call(self, attribute: str) -> bool:
        """Whether calling an attribute of this name can matter, on any receiver."""
        return bool(
            attribute in self._catalog.callee_names
            or attribute in self.names
            or self.leads
            or self._heirs
        )

    def matters(self, paths: tuple[str, ...]) -> bool:
        """Whether a callable may be one that the gate has anything to say about."""
        verdict = self._verdicts.get(paths)
        if verdict is None:
            verdict = self._verdicts[paths] = any(map(self._matters, paths))
        return verdict

    def _matters(self, path: str) -> bool:
        return (
            self._catalog.lists(path)
            or self.holds(path)
            or path.startswith(self._heirs + self._foreign_bases)
        )


@lru_cache(maxsize=50_000)
def is_source(path: str, catalog: Catalog) -> bool:
    """Whether a value is a writer, or one that a catalogued call can start from."""
    if path.endswith((")", "]")) and catalog.has("record", [path]):
        return True
    if ":" in path:
        return _is_named_like_writer(path.partition(":")[2], catalog)
    if is_computed(path) or catalog.is_tracked(path.replace("<>", "")):
        return True
    return "." in path and _is_named_like_writer(path.removeprefix(_UNTYPED), catalog)


def _is_named_like_writer(steps: str, catalog: Catalog) -> bool:
    """On its own, a name such as `request` is data."""
    name = last_name(steps.removesuffix("<>"))
    writer = catalog.untyped.get(name)
    if writer is None or (writer.proof and writer.proof.by == "sql_text"):
        return False
    return "." in steps or name not in catalog.words["data_names"]


def is_public(member: str) -> bool:
    return not member.startswith("_") or member in SPECIAL_METHODS


def _under(path: str) -> tuple[str, ...]:
    return tuple(path + step for step in ".([<")
