"""What a call's arguments prove about its effect."""

import re

from ..catalog.model import Proof, Slot
from ..catalog.patterns import last_name
from .arguments import given, spread_keywords
from .builders import built_effects
from .folding import is_none
from .module import Module
from .nodes import Attr, Call, Const, Container, Node, Unknown, ingredients
from .records import UNPROVEN
from .templates import HOLE
from .typer import STRING

Kinds = tuple[str, ...]

_SQL_BUDGET = 100_000
WRITE_METHODS = ("POST", "PUT", "PATCH", "DELETE")
_WRITE_STAGES = ("$out", "$merge")
_METHOD_KEYWORD = Proof("method", ("method",), reads_by_default=True)
_REQUEST = Proof("method", (5, "method"), body=(1, "data"), reads_by_default=True)
LOOKS_LIKE_SQL = re.compile(
    r"(?>(?:\s|\(|--[^\n]*\n|/\*.*?\*/)*)"
    r"(?:SELECT\s|WITH\s.*\bAS\b|INSERT\s+(?:OR|INTO|OVERWRITE|IGNORE)\b"
    r"|UPDATE\s.*\bSET\b|DELETE\s+FROM\b|(?:MERGE|REPLACE)\s+INTO\b|TRUNCATE\s|CALL\s.*\("
    r"|(?:CREATE|DROP|ALTER)\s+(?:\w+\s+){0,3}(?:TABLE|INDEX|VIEW|SCHEMA|DATABASE)\b)",
    re.I | re.S,
)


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


def _url_opening(module: Module, call: Call, proof: Proof) -> list[str]:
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
            built = built_effects(module, node)
            kinds += [UNPROVEN] if built is None else built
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


def _evidence(module: Module, call: Call, proof: Proof) -> list[str]:
    """For a name too common to count alone: only arguments that show a write."""
    kinds = _texts_effects(module, sql_texts(module, call, proof))
    kinds += filter(None, _method(module, call, _METHOD_KEYWORD))
    for node in argument(module, call, proof.at):
        kinds += built_effects(module, node) or ()
        is_pipeline = isinstance(call.func, Attr) and call.func.name == "aggregate"
        for part in ingredients(node) if is_pipeline else ():
            keys = (
                [key for key, _ in part.entries] if isinstance(part, Container) else []
            )
            if any(
                isinstance(key, Const) and key.value in _WRITE_STAGES for key in keys
            ):
                kinds.append("db.write")
    return kinds


def _import(module: Module, call: Call, proof: Proof) -> list[str]:
    names = imported_names(module, call, proof)
    # A method's callers may be untyped, and then its keys go unseen.
    is_method = bool(call.scope.params and call.scope.params[0].instance_of)
    is_open = any(HOLE in name or (key and is_method) for name, key in names)
    return [UNPROVEN] if is_open else []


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
    "opener": _url_opening,
    "sql": _sql,
    "sql_text": _evidence,
    "import": _import,
    "mode": _mode,
    "option": _option,
}
