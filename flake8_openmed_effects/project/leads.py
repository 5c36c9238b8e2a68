"""Which of a module's imports it must follow closely, given what others hold."""

from collections.abc import Iterable, Mapping, Set

from ..facts.records import Import, Load

_NONE: frozenset[str] = frozenset()


def leads_for(
    imports: Iterable[Import],
    loads: Iterable[Load],
    submodules: Mapping[str, Set[str]],
    notable: Mapping[str, Set[str]],
) -> set[str]:
    """Every module of the project that is bound whole, and every notable name."""
    leads = set()
    for each in imports:
        inside = submodules.get(each.module)
        if inside is None:
            continue
        names = notable.get(each.module, _NONE)
        if not each.names:
            leads.add(each.bound)
        elif each.names == ("*",):
            leads.add(f"{each.module}.")
        elif not (inside.isdisjoint(each.names) and names.isdisjoint(each.names)):
            wanted = (n for n in each.names if n in inside or n in names)
            leads.update(f"{each.module}.{name}" for name in wanted)
    for load in loads:
        if not load.callee and not load.forwards:
            leads.update(name for _, name in load.targets if name in submodules)
    return leads
