"""The cacheable facts of one module. Of string literals they hold only dotted names."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Raw, Struct

from ..catalog.patterns import last_name

# An access path says how a value was obtained: `httpx.Client().post`, or
# `pkg.mod:Class.method` for a definition. `[]` takes an item, `<>` is a collection
# of what precedes it or a lambda that gives it, and these stand for an unknown start.
UNKNOWN = "?"
DYNAMIC = "?computed"
LAMBDA = "?lambda"
# The start of a path into what a whole application shares, such as `app.state`.
SHARED = "?shared"

Paths = tuple[str, ...]

# Among a proof's kinds, the writer's own: the arguments say no more than its name.
UNPROVEN = ""

ANY_NAME = "*"
LAZY_HOOK = "__getattr__"
# After a lead: calls through it may ask for a module by key.
REQUESTS = "(key)"
# Before a lead: another file uses the member of this name, or gives it a value.
PRIED = "."
MODULE_OWNER = "_module"

_DOTTED_NAME = re.compile(r"\.*[^\W\d][\w.]{0,200}")

Role = Literal[
    "call", "decorator", "invoked", "callback", "passed", "kept", "stored", "defined"
]
CALLED_ROLES: tuple[Role, ...] = "call", "decorator", "invoked"


def is_dotted_name(text: str) -> bool:
    return _DOTTED_NAME.fullmatch(text) is not None


def is_class_name(path: str) -> bool:
    name = last_name(path)
    return name[:1].isupper() and not name.isupper()


def is_computed(path: str) -> bool:
    """Whether this is a computed attribute, or a collection of them."""
    return path.rstrip("<>") == DYNAMIC


def is_lambda(callee: str) -> bool:
    """Whether the path of what is called is a lambda's, or that of its result."""
    return callee == LAMBDA or callee.endswith("<>")


def table_key(text: str) -> str | None:
    """A registry key in the form that OpenMed's registry compares."""
    key = text.strip().lower().replace("-", "_")
    return key if is_dotted_name(key) else None


class Record(Struct, array_like=True, frozen=True, gc=False):
    """Stored as a bare array, and left out of garbage collection."""


class Import(Record, frozen=True):
    """`import module` when there are no names; `bound` is what it then binds."""

    module: str
    names: tuple[str, ...]
    line: int
    column: int
    type_only: bool = False
    bound: str = ""


def homes_of(imports: Iterable[Import]) -> dict[str, str]:
    """The module that each name is last imported from."""
    return {name: each.module for each in imports for name in each.names}


class Mention(Record, frozen=True):
    """A legacy name, and where it stands."""

    name: str
    function: str
    line: int
    column: int


class Load(Record, frozen=True):
    """A dynamic import, or a request to the function `callee` that makes one.

    Reading an attribute of a module is a request to its `__getattr__`.
    `targets` pairs each name that it may ask for with the key that selects it, if
    any. `template` is the shape of the names not known, with `*` for the gap.
    `forwards` says that the key comes from the function's own first parameter.
    """

    function: str
    line: int
    column: int
    callee: str
    targets: tuple[tuple[str | None, str], ...]
    template: str
    forwards: bool


class Use(Record, frozen=True):
    """A callable that is called or handed on, and that may prove to be a writer.

    `proofs` holds, for each proof that its name calls for, the effects left.
    """

    function: str
    line: int
    column: int
    role: Role
    name: str
    paths: tuple[str, ...]
    proofs: dict[str, tuple[str, ...]] = {}
    unscoped_tables: tuple[str, ...] = ()
    # As `Class.field`: the fields of `self` that the proofs rest on.
    assumes: tuple[str, ...] = ()
    # Likewise the field that it is called on, where a subclass may have a say.
    receiver: str = ""
    declines_commit: bool = False


class Symbol(Record, frozen=True):
    """A name in a module or class.

    `holds` is what it was assigned. `gives` is what a function returns, or the bases
    of a class. An `inert` definition calls nothing but builtins.
    """

    kind: Literal["value", "function", "property", "class"]
    holds: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()
    inert: bool = False


class Details(Record, frozen=True):
    """The facts that only some questions need, decoded when one does."""

    symbols: dict[str, Symbol] = {}
    uses: tuple[Use, ...] = ()
    exported: tuple[str, ...] = ()


class Facts(Record, frozen=True):
    """`notable` names hold something that makes their importers worth a closer look."""

    imports: tuple[Import, ...] = ()
    loads: tuple[Load, ...] = ()
    legacy_names: tuple[Mention, ...] = ()
    notable: frozenset[str] = frozenset()
    # The notable members that would be offered too, if they were not private.
    private: frozenset[str] = frozenset()
    # The private names that it takes from objects other than its own.
    pried: frozenset[str] = frozenset()
    # The classes that have a base in the project, and what each defines or sets.
    subclasses: dict[str, tuple[str, ...]] = {}
    # Whether any of its symbols is under SHARED.
    shares: bool = False
    has_uses: bool = False
    # Whether a call here may start the adapter rules; `starts_flows` is certain.
    may_seed: bool = False
    starts_flows: bool = False
    details: Raw = Raw(b"\x90")  # An empty array: every default.
    failure: tuple[int, str] | None = None

    @property
    def stars(self) -> list[str]:
        """The modules that this file imports `*` from."""
        return [each.module for each in self.imports if each.names == ("*",)]
