"""Following access paths through the project's own definitions."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol

from .lineage import lineage
from .paths import extend_all, split, telling_items, thinned
from .records import LAZY_HOOK, UNKNOWN, Paths, Symbol, is_dotted_name

# For a step on an instance: the paths that Python takes through its special methods.
_IMPLICIT = {
    "()": (".__call__()",),
    "[]": (".__getitem__()", ".__iter__()[]", ".__aiter__()[]"),
}
# No path shows where these run, so their results pass for the instance itself.
_STAND_INS = ("__enter__", "__aenter__", "__get__")
SPECIAL_METHODS = frozenset(
    steps.strip(".()[]") for ways in (*_IMPLICIT.values(), _STAND_INS) for steps in ways
)


class Symbols(Protocol):
    def owns(self, path: str) -> bool: ...
    def is_module(self, path: str) -> bool: ...
    def is_shadowed(self, module: str) -> bool: ...
    def symbol(self, module: str, name: str) -> Symbol | None: ...
    def stars(self, module: str, name: str) -> Iterable[str]: ...


class Linker:
    """Works alike on one module's definitions and on the whole project's."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._resolved: dict[str, tuple[str, ...]] = {}
        # After `self.q = self.q.filter()`: steps from `q`, taken before it was known.
        self._early: set[str] = set()
        self._stand_ins: dict[str, Paths] = {}
        self._lazy: dict[str, dict[str, list[str]]] = {}

    def resolve_all(self, paths: Iterable[str]) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for path in paths:
            for resolved in self.resolve(path):
                found[resolved] = None
        return tuple(found)

    def resolve(self, path: str) -> tuple[str, ...]:
        """What a path stands for, in terms of libraries and definitions."""
        if path not in self._resolved:
            known = len(self._resolved)
            self._resolved[path] = (path,)  # What a cycle gets.
            if self._symbols.owns(path):
                found = self._resolved[path] = self._follow(path)
                if _going_on_from(path, found):
                    added = len(self._resolved) - known
                    recent = islice(reversed(self._resolved), added)
                    self._early.update(_going_on_from(path, recent))
        return self._resolved[path]

    def resolve_use(self, paths: Paths) -> Paths:
        """Takes early steps again. Doing that for every path sets off a cascade."""
        for path in paths if self._early else ():
            head, step = split(path)
            while step:
                if path in self._early:
                    self._early.remove(path)
                    self._resolved.pop(path, None)
                path, (head, step) = head, split(head)
        return self.resolve_all(paths)

    def definition(self, path: str) -> Symbol | None:
        module, colon, name = path.rpartition(":")
        return self._symbols.symbol(module, name) if colon else None

    def declarations(self, path: str) -> list[str]:
        """The variables, fields and definitions that a path's last step names."""
        head, step = split(path)
        if not step.startswith((".", ":")) or not self._symbols.owns(path):
            return []
        return [
            declared
            for owner in self._heads(head)
            for declared in self._members(owner, step[1:], set())
            if self.definition(declared)
        ]

    def ancestors(self, class_path: str) -> list[str]:
        """A class and all its bases, those of libraries included, in Python's order."""
        return lineage(class_path, self._bases)

    def _bases(self, class_path: str) -> tuple[str, ...]:
        symbol = self.definition(class_path)
        if symbol is None or symbol.kind != "class":
            return ()
        return self.resolve_all(symbol.gives)

    def _heads(self, head: str) -> tuple[str, ...]:
        if not self._symbols.is_module(head):
            return self.resolve(head)
        if self._symbols.is_shadowed(head):
            return (head, *self._attribute(head, split(head)[1]))
        return (head,)

    def _follow(self, path: str) -> tuple[str, ...]:
        head, step = split(path)
        if not step or step.startswith(":"):
            return (path,)
        found: list[str] = []
        owners = thinned(self._heads(head))
        for owner in telling_items(owners) if step == "[]" else owners:
            symbol = self.definition(owner) if step == "()" else None
            if symbol and symbol.kind == "function" and symbol.gives:
                found += self.resolve_all(symbol.gives)
            elif step.startswith("."):
                found += self._attribute(owner, step)
            else:
                found += *extend_all([owner], step), *self._implicit(owner, step)
        return tuple(dict.fromkeys(found))

    def _implicit(self, owner: str, step: str) -> tuple[str, ...]:
        if ":" not in owner:
            return ()
        return self.resolve_all(
            owner + steps
            for steps in _IMPLICIT.get(step, ())
            if self._special(owner, steps.strip(".()[]"))
        )

    def _attribute(self, owner: str, step: str) -> list[str]:
        found: list[str] = []
        is_declared = False
        for member in self._members(owner, step[1:], set()):
            symbol = self.definition(member)
            if symbol is None:
                found.append(member)
                continue
            is_declared = True
            if symbol.kind == "property":
                found += self.resolve_all(symbol.gives)
                if UNKNOWN in symbol.gives:  # Then its name is the best guide.
                    found += extend_all([owner], step)
            elif symbol.kind != "value":
                found.append(member)
            found += self.resolve_all(symbol.holds)
        found = found or extend_all([owner], step)
        return found if is_declared else [*found, *self._of_stand_ins(owner, step)]

    def _of_stand_ins(self, owner: str, step: str) -> Paths:
        if owner not in self._stand_ins:
            self._stand_ins[owner] = ()  # What a cycle gets.
            made = (f"{m}()" for name in _STAND_INS for m in self._special(owner, name))
            self._stand_ins[owner] = tuple(
                p for p in self.resolve_all(made) if p != owner
            )
        others = self._stand_ins[owner]
        return self.resolve_all(extend_all(others, step)) if others else ()

    def _special(self, owner: str, name: str) -> list[str]:
        """Where the project defines this special method of an instance."""
        if ":" not in owner or not owner.endswith("()"):
            return []
        return list(filter(self.definition, self._members(owner, name, set())))

    def _lazy_homes(self, module: str) -> dict[str, list[str]]:
        """By name, the modules from which a module's `__getattr__` may take it."""
        if module not in self._lazy:
            homes = self._lazy[module] = {}
            hook = self._symbols.symbol(module, LAZY_HOOK)
            for path in hook.gives if hook else ():
                home, _, name = path.rpartition(".")
                if is_dotted_name(path) and home:
                    homes.setdefault(name, []).append(home)
        return self._lazy[module]

    def _members(self, owner: str, name: str, seen: set[str]) -> Iterator[str]:
        if owner in seen:
            return
        seen.add(owner)
        if self._symbols.is_module(owner):
            if self._symbols.is_module(f"{owner}.{name}"):
                yield f"{owner}.{name}"
            if self._symbols.symbol(owner, name):
                yield f"{owner}:{name}"
                return
            lazy_homes = self._lazy_homes(owner).get(name, ())
            for home in (*self._symbols.stars(owner, name), *lazy_homes):
                if self._symbols.owns(home):
                    yield from list(self._members(home, name, seen))
                else:
                    yield f"{home}.{name}"
            return
        defined = owner.removesuffix("()")
        symbol = self.definition(defined)
        if symbol is None or (symbol.kind != "class" and defined != owner):
            return
        is_declared = False
        unseen: list[str] = []  # Each may have the member, ahead of a later base's.
        for ancestor in self.ancestors(defined):
            member = self.definition(f"{ancestor}.{name}")
            if member is not None:
                yield f"{ancestor}.{name}"
                if member.kind != "value":
                    yield from (p for p in unseen if not self._symbols.owns(p))
                    return
                # A field that is only added to was made elsewhere.
                is_declared |= not all(path.endswith("<>") for path in member.holds)
            elif self.definition(ancestor) is None:
                unseen.append(f"{ancestor}{owner[len(defined) :]}.{name}")
        if not is_declared:
            yield from unseen


def _going_on_from(start: str, paths: Iterable[str]) -> list[str]:
    return [path for path in paths if path.startswith(start) and path != start]
