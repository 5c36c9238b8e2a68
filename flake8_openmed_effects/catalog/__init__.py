"""What libraries do, as data. Supporting another library is an edit to `data/`."""

import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import msgspec
from msgspec import Struct

from .model import ANY_RECEIVER, CatalogFile, Writer
from .patterns import Patterns, expand, last_name, matches, root_name

DATA = Path(__file__).with_name("data")

# The roles of the calls that start the adapter rules in a module.
SEED_ROLES = (
    "guard_by_name",
    "fhir_read",
    "guard",
    "tool",
    "tool_wrapper",
    "actor",
    "verdict",
    "suite",
)

# The roles of the calls whose result depends on their arguments.
RESULT_ROLES = (
    "gives_module",
    "gives_bases",
    "same_object",
    "same_type",
    "gives_item",
    "cast",
    "gives_dict",
    "dependency",
    "getter",
    "field",
    "gives_manager",
    "subtype",
    "gives_instance",
)


class Policy(Struct, frozen=True):
    """What a project adds to the catalog. Facts depend on nothing else of it."""

    writers: tuple[str, ...] = ()
    legacy_modules: tuple[str, ...] = ()
    legacy_names: tuple[str, ...] = ()
    tenant_column: str = ""
    tenant_tables: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    sinks: tuple[str, ...] = ()
    sanitisers: tuple[str, ...] = ()


class Catalog:
    def __init__(self, files: Iterable[CatalogFile], policy: Policy) -> None:
        files = list(files)
        self.policy = policy
        self.kinds = {k: text for file in files for k, text in file.kinds.items()}
        self.words = {
            name: frozenset(words)
            for name, words in _merged(file.words for file in files).items()
        }
        added = {
            "fhir_read": list(map(_as_glob, policy.sources)),
            "model": list(map(_as_glob, policy.sinks)),
            "sanitiser": list(map(_as_glob, policy.sanitisers)),
        }
        self._globs = _merged([*(file.paths for file in files), added])
        self._members: dict[str, frozenset[str] | None] = {}
        self._roles: dict[str, Patterns[bool]] = {}
        self.wrappers = self.words["wrappers"] | set(map(last_name, policy.writers))
        self.legacy_modules = (
            *sorted(self.words["legacy_modules"]),
            *policy.legacy_modules,
        )
        self.state_holders = tuple(sorted(self.words["state_holders"]))
        self.legacy_parents = _parents(self.legacy_modules)
        self.legacy_names = self.words["legacy_names"] | set(policy.legacy_names)
        self.writers = [
            Writer("".join(group.receiver.split()), name, kind, group.proof)
            for file in files
            for group in file.writers
            for kind, names in group.calls.items()
            for name in names
        ]
        self.untyped = {w.name: w for w in self.writers if w.receiver == ANY_RECEIVER}
        self.untyped |= {
            name: Writer(ANY_RECEIVER, name, "wrapper.call") for name in self.wrappers
        }
        self.named: dict[str, list[Writer]] = {}
        for writer in (*self.writers, *map(self.untyped.__getitem__, self.wrappers)):
            self.named.setdefault(writer.name, []).append(writer)
        self._typed = Patterns(
            (f"{w.receiver}.{w.name}", w)
            for w in self.writers
            if w.receiver != ANY_RECEIVER
        )
        self.invokers = Patterns((i.path, i) for f in files for i in f.invokers)
        self.implied = [implied for file in files for implied in file.implied]
        self.decorators = {n: p for f in files for n, p in f.decorators.items()}
        self.outbound = Patterns((o.path, o) for f in files for o in f.outbound)

    def role(self, name: str) -> Patterns[bool]:
        if name not in self._roles:
            self._roles[name] = Patterns((glob, True) for glob in self._globs[name])
        return self._roles[name]

    def has(self, role: str, paths: Iterable[str]) -> bool:
        return any(map(self.role(role).match, paths))

    def writer(self, path: str) -> Writer | None:
        """What calling `path` does; a known receiver outranks a bare name."""
        name = last_name(path)
        if name not in self.named:
            return None
        if name in self.wrappers:
            return self.untyped[name]
        typed = self._typed.match(path)
        if typed is None and not self.role("harmless").match(path):
            return self.untyped.get(name)
        return typed

    def legacy_module(self, name: str) -> str | None:
        """The legacy module that `name` is, or lies in."""
        for legacy in self.legacy_modules:
            if name.startswith(legacy) and name[len(legacy) :][:1] in ("", "."):
                return legacy
        return None

    @cached_property
    def seeds(self) -> Patterns[str]:
        return Patterns((g, role) for role in SEED_ROLES for g in self._globs[role])

    @cached_property
    def results(self) -> Patterns[str]:
        return Patterns((g, role) for role in RESULT_ROLES for g in self._globs[role])

    @cached_property
    def libraries(self) -> frozenset[str]:
        """The top-level modules that have writers."""
        roots = (root_name(head) for head in self._receivers)
        return frozenset(root for root in roots if root.isidentifier())

    def knows(self, path: str) -> bool:
        """Whether a path starts in a catalogued library or in the standard one."""
        root = root_name(path)
        return root in self.libraries or root in sys.stdlib_module_names

    def is_tracked(self, path: str) -> bool:
        """Whether a catalogued call can start from the value at this path."""
        _, modules = self._tracked
        if path in modules or path.startswith(
            self._objects_by_initial.get(path[:1], ())
        ):
            return True
        owner, _, name = path.rpartition(".")
        return owner in modules and name in self.callee_names and self.lists(path)

    def lists(self, path: str) -> bool:
        """Whether the gate has anything to say about a call of this path."""
        name = last_name(path)
        if name not in self.callee_names:
            return path.startswith("operator.")
        # An everyday name needs a receiver that the catalog knows.
        is_everyday = name in self.named or name in self.seeds.by_name
        return bool(
            not is_everyday
            or name in self.untyped
            or self.writer(path)
            or self.seeds.match(path)
            or self.has("names_code", [path])
        )

    def is_receiver(self, path: str) -> bool:
        """Whether a call that only counts on a known receiver is a step or two away."""
        root = root_name(path)
        return self.has("record", [path]) or any(
            matches(glob, path + steps)
            for glob in self._typed_receivers
            if root in glob and not glob.startswith("**")
            for steps in ("", "()", "()()", "[]", *self.words["receiver_steps"])
        )

    @cached_property
    def _typed_receivers(self) -> set[str]:
        seeds = {
            receiver for rows in self.seeds.by_name.values() for receiver, _ in rows
        }
        return seeds | {writer.receiver for writer in self.writers}

    def members_that_matter(self, module: str) -> frozenset[str] | None:
        """For a module of plain functions, such as `os`; None for any other path."""
        if module not in self._members:
            self._members[module] = self._find_members(module)
        return self._members[module]

    def _find_members(self, module: str) -> frozenset[str] | None:
        objects, modules = self._tracked
        if module not in modules:
            return None
        inner = [n for n in (*objects, *modules) if n.startswith(f"{module}.")]
        if module.startswith(objects) or f"{module}." in inner:
            return None
        own = {
            w.name
            for w in self.writers
            if w.receiver != ANY_RECEIVER and matches(w.receiver, module)
        }
        own.update(self.role("names_code").by_name)
        members = (root_name(name[len(module) + 1 :]) for name in inner)
        return frozenset(own.union(members, self.words["telling"]))

    @cached_property
    def _receivers(self) -> set[str]:
        globs = {w.receiver for w in self.writers} | set(self._globs["tracked"])
        return {
            head
            for glob in globs
            for head in expand(glob.partition("**")[0] + "**" * ("**" in glob))
        }

    @cached_property
    def _tracked(self) -> tuple[tuple[str, ...], frozenset[str]]:
        """Prefixes of the objects that matter, and the modules that lead to any."""
        seeds = {
            receiver for rows in self.seeds.by_name.values() for receiver, _ in rows
        }
        objects, modules = set(), set(self.legacy_modules)
        for head in self._receivers.union(*map(expand, seeds)):
            start = re.split(r"[*(\[]", head)[0]
            if start and start != head:
                objects.add(start)
            modules.add(start.rstrip("."))
        return tuple(sorted(objects)), _parents(modules).union(modules) - {""}

    @cached_property
    def _objects_by_initial(self) -> dict[str, tuple[str, ...]]:
        objects, _ = self._tracked
        return {first: tuple(same) for first, same in groupby(objects, itemgetter(0))}

    @cached_property
    def callee_names(self) -> frozenset[str]:
        """The last names of all the calls that the gate has anything to say about."""
        words = self.words
        return frozenset().union(
            self.named,
            self.seeds.by_name,
            self.role("finds_module").by_name,
            self.role("names_code").by_name,
            *(words[name] for name in ("adapter_requests", "telling", "lookups")),
        )


def _parents(names: Iterable[str]) -> frozenset[str]:
    found = set()
    for name in names:
        while name := name.rpartition(".")[0]:
            found.add(name)
    return frozenset(found)


def _as_glob(name: str) -> str:
    """A configured `pkg.Class.method` also means the method of an instance."""
    owner, dot, member = name.rpartition(".")
    return f"{owner}{{,()}}.{member}" if dot else f"**.{name}"


def _merged(tables: Iterable[Mapping[str, list[str]]]) -> dict[str, list[str]]:
    merged: dict[str, list[str]] = {}
    for table in tables:
        for name, rows in table.items():
            merged.setdefault(name, []).extend(rows)
    return merged


@cache
def _files() -> list[CatalogFile]:
    return [
        msgspec.yaml.decode(path.read_bytes(), type=CatalogFile)
        for path in sorted(DATA.glob("*.yaml"))
    ]


@cache
def load(policy: Policy) -> Catalog:
    return Catalog(_files(), policy)
