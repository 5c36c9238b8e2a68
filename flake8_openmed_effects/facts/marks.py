"""What a call's literals say about it, noted because the cache keeps no literals."""

import re
from collections.abc import Iterator

from ..catalog.patterns import last_name
from . import flow_records as flow
from .arguments import first, given
from .fhir import is_subscription_route, read_by
from .module import Module
from .nodes import Call, Const, Container, Node, Text, leaves
from .proofs import LOOKS_LIKE_SQL, WRITE_METHODS
from .templates import HOLE

_READ_ONLY_KEYS = ("readOnlyHint", "read_only_hint")
_WRITING_SQL = re.compile(
    r"\s*(?:INSERT|UPDATE|DELETE|MERGE|REPLACE|TRUNCATE|DROP)\b", re.I
)
# What stands before a host: nothing, or a scheme and the start of the host itself.
_OPEN_HOST = re.compile(rf"(?:[\w{HOLE}+]*:)?/?/?|(?:[\w{HOLE}+]*:)?//[^/?#]*")


def marks_of(module: Module, call: Call) -> Iterator[str]:
    yield from (flow.AFTER + name for name in sorted(call.after))
    if call.decorates:
        yield flow.DECORATES
        if is_subscription_route(module, call):
            yield flow.SUBSCRIPTION
    if read := read_by(module, call):
        yield read
    annotations = given(call, ("annotations",))
    if given(call, _READ_ONLY_KEYS):
        annotations = call
    if annotations and _says_read_only(module, annotations):
        yield flow.READ_ONLY
    paths = module.typer.paths(call.func)
    if call.args and module.catalog.has("changed_copy", paths):
        copied = (path.removesuffix("()") for path in module.linked(call.args[0]))
        if module.catalog.has("actor", copied):
            yield flow.COPIES_ACTOR
    if module.catalog.has("file_write", paths) or _opens_for_writing(
        module, call, paths
    ):
        yield flow.WRITES_FILE
    if (order := first(call)) and any(map(_orders_write, [order, *call.args[1:2]])):
        yield flow.ORDERS_WRITE


def fixes_host(module: Module, parts: list[Node]) -> bool:
    """Whether these pieces of a URL settle its host, whatever is put after them."""
    prefix = "".join(module.folder.texts(part)[0] for part in parts)
    return _OPEN_HOST.fullmatch(prefix) is None


def unscoped_sql(module: Module, value: Node) -> tuple[str, ...]:
    """The tenant tables that an argument leaves unscoped, if it is SQL."""
    texts = [t for t in module.folder.texts(value) if LOOKS_LIKE_SQL.match(t)]
    if not texts:
        return ()
    from .tenancy import unscoped_tables  # Slow to import.

    policy = module.catalog.policy
    return tuple(sorted({table for t in texts for table in unscoped_tables(t, policy)}))


def names_tenant_table(module: Module) -> bool:
    tables = module.catalog.policy.tenant_tables
    names = "|".join(re.escape(last_name(table)) for table in tables)
    pattern = rf"(?i:FROM|JOIN|INTO|UPDATE)\s+[\w.\"`]*\b(?i:{names})\b(?!\s+import\b)"
    return bool(tables) and re.search(pattern, module.source.text) is not None


def _says_read_only(module: Module, annotations: Node) -> bool:
    folder = module.folder
    for option, _ in folder.resolve(annotations):
        hints: list[Node | None] = []
        if isinstance(option, Call):
            hints = [given(option, _READ_ONLY_KEYS)]
        elif isinstance(option, Container):
            hints = [
                v
                for key in _READ_ONLY_KEYS
                for v, _ in folder.select(option, Const(key))
            ]
        values = [value for hint in hints if hint for value, _ in folder.resolve(hint)]
        if values and all(isinstance(v, Const) and v.value is True for v in values):
            return True
    return False


def _opens_for_writing(module: Module, call: Call, paths: tuple[str, ...]) -> bool:
    if not any(last_name(path) == "open" for path in paths):
        return False
    mode = given(call, (1 if "builtins.open" in paths else 0, "mode"))
    modes = module.folder.texts(mode) if mode else []
    return any(re.fullmatch("[rbt]*[wax+][rbt+]*", text) for text in modes)


def _orders_write(argument: Node) -> bool:
    """A write method or statement, which a generic helper would carry out."""
    starts = [
        n.parts[0] if isinstance(n, Text) and n.parts else n for n in leaves(argument)
    ]
    texts = [
        n.value for n in starts if isinstance(n, Const) and isinstance(n.value, str)
    ]
    return any(
        text in WRITE_METHODS
        or (_WRITING_SQL.match(text) and LOOKS_LIKE_SQL.match(text))
        for text in texts
    )
