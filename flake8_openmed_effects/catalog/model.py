"""The shape of the catalog's data files."""

from typing import Literal

from msgspec import Struct

ANY_RECEIVER = "**"

# Where a call takes an argument: positions and keywords.
Slot = tuple[int | str, ...]


class Proof(Struct, frozen=True, forbid_unknown_fields=True):
    """What the arguments of a call can show about its effect."""

    by: Literal["method", "opener", "sql", "sql_text", "import", "mode", "option"]
    at: Slot
    body: Slot = ()
    reads_by_default: bool = False
    always_writes: bool = False
    options: tuple[str, ...] = ()
    package: Slot = ()
    members: Slot = ()

    @property
    def key(self) -> str:
        return f"{self.by}{self.at}{self.body}{self.always_writes:d}"


class Writer(Struct, frozen=True):
    """A callable with an effect. `kind` is what counts when no proof says more."""

    receiver: str
    name: str
    kind: str
    proof: Proof | None = None


class WriterGroup(Struct, forbid_unknown_fields=True):
    """`calls` maps a kind of effect to the names that have it on `receiver`."""

    receiver: str
    calls: dict[str, list[str]]
    proof: Proof | None = None


class Invoker(Struct, frozen=True, forbid_unknown_fields=True):
    """A callable that runs one of its arguments.

    `passes` says what becomes of the arguments after that one.
    """

    path: str
    at: Slot
    passes: Literal["all", "some", "items", "none"] = "none"


class Outbound(Struct, frozen=True, forbid_unknown_fields=True):
    """A call that contacts the host in the argument `at`."""

    path: str
    at: Slot


class Implied(Struct, frozen=True, forbid_unknown_fields=True):
    """Where `library` is imported, an untyped call is taken to be on `receiver`.

    With `is_own`, only a call on something from that import is.
    """

    library: str
    path: str
    receiver: str
    keywords_only: bool = False
    is_own: bool = False


class CatalogFile(Struct, forbid_unknown_fields=True):
    writers: list[WriterGroup] = []
    implied: list[Implied] = []
    # By its last name, what a decorator makes of a function.
    decorators: dict[str, str] = {}
    invokers: list[Invoker] = []
    outbound: list[Outbound] = []
    paths: dict[str, list[str]] = {}
    words: dict[str, list[str]] = {}
    kinds: dict[str, str] = {}
