"""What a call's arguments prove about its effect."""

import re

from ..catalog.model import Proof, Slot
from ..catalog.patterns import last_name
from .arguments import given, spread_keywords
from .folding import is_none
from .module import Module
from .nodes import Call, Const, Container, Node, Unknown
from .templates import HOLE
from .typer import STRING

# Stands for the writer's own kind: the arguments say no more than its name does.
UNPROVEN = ""

Kinds = tuple[str, ...]

_SQL_BUDGET = 100_000
WRITE_METHODS = ("POST", "PUT", "PATCH", "DELETE")
_REQUEST = Proof("method", (5, "method"), body=(1, "data"), reads_by_default=True)
LOOKS_LIKE_SQL = re.compile(
    r"(?:\s|\(|--[^\n]*\n|/\*.*?\*/)*+(?:SELECT\s|WITH\s.*\bAS\b|INSERT\s+(?:OR|INTO)\b"
    r"|UPDATE\s.*\bSET\b|DELETE\s+FROM\b|(?:MERGE|REPLACE)\s+INTO\b|TRUNCATE\s|CALL\s.*\("
    r"|(?:CREATE|DROP|ALTER)\s+(?:\w+\s+){0,3}(?:TABLE|INDEX|VIEW|SCHEMA|DATABASE)\b)",
    re.I | re.S,
)
_BUILDERS = {
    "sql_builder_inserts": ("sql.insert",),
    "sql_builder_updates": ("sql.update",),
    "sql_builder_deletes": ("sql.delete",),
    "sql_builder_locks": ("sql.session",),
    "sql_builder_reads": (),
}


def prove(module: Module, call: Call, proof: Proof) -> Kinds:
    """The effects that a call may still have; none if it is proven harmless."""
    kinds = _PROVERS[proof.by](module, call, proof)
    return tuple(dict.fromkeys(kinds)) or ((UNPROVEN,) if proof.always_writes else ())


def argument(module: Module, call: Call, slot: Slot) -> list[Node]:
    """Every node that may fill a slot, looking into `**options`."""
    if (written := given(call, slot)) is not None:
        return [written]
    found: list[Node] = []
    for options in spread_keywords(call):
        for table, _ in module.folder.resolve(options):
            if not isinstance(table, Container):
                return [Unknown()]
            for name in slot:
                if isinstance(name, str):
                    found += [v for v, _ in module.folder.select(table, Const(name))]
    return found


def sql_texts(module: Module, call: Call, proof: Proof) -> list[str]:
    texts = [
        t for n in argument(module, call, proof.at) for t in module.folder.texts(n)
    ]
    return [t for t in texts if LOOKS_LIKE_SQL.match(t)]


def _has_body(module: Module, call: Call, proof: Proof) -> bool:
    bodies = argument(module, call, proof.body) if proof.body else ()
    return any(not is_none(n) for b in bodies for n, _ in module.folder.resolve(b))


def _method(module: Module, call: Call, proof: Proof) -> list[str]:
    nodes = argument(module, call, proof.at)
    options = [n for node in nodes for n, _ in module.folder.resolve(node)]
    if proof.reads_by_default:
        options = [option for option in options if not is_none(option)]
        if not options:
            return ["http.post"] if _has_body(module, call, proof) else []
    kinds = []
    for option in options or [Unknown()]:
        methods = module.folder.texts(option)
        for path in module.typer.paths(option):
            if path.startswith(("http.HTTPMethod.", "aiohttp.hdrs.METH_")):
                methods = [path.split(".")[2].removeprefix("METH_")]
        for method in map(str.upper, methods):
            if method in WRITE_METHODS:
                kinds.append(f"http.{method.lower()}")
            elif method not in module.catalog.words["read_methods"]:
                kinds.append(UNPROVEN)
    return kinds


def _opener(module: Module, call: Call, proof: Proof) -> list[str]:
    """`urlopen` reads when it has no body, and a plain URL or a reading request."""
    kinds = ["http.post"] if _has_body(module, call, proof) else []
    for target in argument(module, call, proof.at) or [Unknown()]:
        for option, _ in module.folder.resolve(target):
            if not isinstance(option, Call):
                is_url = isinstance(option, Const) or _is_string(module, option, target)
                kinds += [] if is_url else [UNPROVEN]
            elif module.catalog.has("request_builder", module.typer.paths(option.func)):
                changed = [key for key, _ in option.stores if not _is_header(key)]
                kinds += [UNPROVEN] if changed else _method(module, option, _REQUEST)
            elif not _is_string(module, option, target):
                kinds.append(UNPROVEN)
    return kinds


def _is_header(key: Node | None) -> bool:
    return isinstance(key, Const) and key.value == "headers"


def _is_string(module: Module, *views: Node) -> bool:
    return any(
        paths
        and all(p == STRING or module.catalog.has("gives_text", [p]) for p in paths)
        for paths in map(module.linked, views)
    )


def _sql(module: Module, call: Call, proof: Proof) -> list[str]:
    kinds: list[str] = []
    for node in argument(module, call, proof.at) or [Unknown()]:
        options = [option for option, _ in module.folder.present(node)]
        texts = [
            t for o in options if isinstance(o, Const) for t in module.folder.texts(o)
        ]
        kinds += _texts_effects(module, texts)
        if not all(isinstance(option, Const) for option in options):
            for path in module.linked(node) or ("",):
                kinds += _built_effects(module, path)
    return kinds


def _texts_effects(module: Module, texts: list[str]) -> list[str]:
    """Optional clauses multiply; past a budget, the variants left are unproven."""
    if all(text == HOLE for text in texts):
        return [UNPROVEN] * bool(texts)
    from . import sql  # Slow to import, and most files hold no SQL.

    kinds: list[str] = []
    parsed = 0
    for text in sorted(texts, key=lambda text: (HOLE not in text, -len(text))):
        is_affordable = parsed < _SQL_BUDGET and sql.UNPROVEN not in kinds
        kinds += sql.effects(text if is_affordable else text + HOLE, module.catalog)
        parsed += len(text)
    return kinds


def _built_effects(module: Module, path: str) -> Kinds:
    for role, kinds in _BUILDERS.items():
        if module.catalog.role(role).match(path):
            return kinds
    return (UNPROVEN,)


def _sql_text(module: Module, call: Call, proof: Proof) -> list[str]:
    kinds = _texts_effects(module, sql_texts(module, call, proof))
    for node in argument(module, call, proof.at):
        for path in module.linked(node):
            kinds += [kind for kind in _built_effects(module, path) if kind]
    return kinds


def _import(module: Module, call: Call, proof: Proof) -> list[str]:
    names = imported_names(module, call, proof)
    return [UNPROVEN] if any(HOLE in name for name, _ in names) else []


def imported_names(
    module: Module, call: Call, proof: Proof
) -> list[tuple[str, str | None]]:
    folder = module.folder
    package = given(call, proof.package)
    names = [
        name
        for node in argument(module, call, proof.at) or [Unknown()]
        for name in folder.module_names(node, package)
    ]
    if proof.members and (level := given(call, (4, "level"))):
        names = [
            (
                module.graph.absolute("." * int(depth) + name)
                if depth.isdecimal() and len(depth) < 3
                else HOLE,
                key,
            )
            for depth in folder.texts(level)
            for name, key in names
        ]
    members = given(call, proof.members)
    for table, _ in folder.resolve(members) if members else ():
        if isinstance(table, Container):
            listed = [t for m, _ in folder.select(table, None) for t in folder.texts(m)]
            names += [
                (f"{name}.{member}", key) for name, key in names for member in listed
            ]
    return names


def _mode(module: Module, call: Call, proof: Proof) -> list[str]:
    modes = [
        t
        for node in argument(module, call, proof.at)
        for t in module.folder.texts(node)
    ]
    return [UNPROVEN] if any(mode.strip("rbt") for mode in modes) else []


def _option(module: Module, call: Call, proof: Proof) -> list[str]:
    nodes = argument(module, call, proof.at) or [Unknown()]
    names = [last_name(path) for node in nodes for path in module.linked(node)]
    is_plain = all(
        n.isupper() and n.removeprefix("OPT_") not in proof.options for n in names
    )
    return [] if is_plain else [UNPROVEN]


_PROVERS = {
    "method": _method,
    "opener": _opener,
    "sql": _sql,
    "sql_text": _sql_text,
    "import": _import,
    "mode": _mode,
    "option": _option,
}
