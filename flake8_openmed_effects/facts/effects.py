"""Which effects a use has, once its paths are resolved as far as they go."""

from collections.abc import Iterable

from ..catalog import Catalog
from ..catalog.model import ANY_RECEIVER, Writer
from ..catalog.patterns import last_name, root_name
from .linker import Linker
from .paths import split
from .records import CALLED_ROLES, DYNAMIC, UNKNOWN, UNPROVEN, Use, is_lambda


def effects_of(use: Use, catalog: Catalog, linker: Linker) -> tuple[str, ...]:
    if use.role == "defined":
        return ("wrapper.definition",)
    paths = linker.resolve_use(use.paths) or (f"{UNKNOWN}.{use.name}",)
    kinds = ["dynamic.call"] if DYNAMIC in paths and use.role in CALLED_ROLES else []
    matches = [
        (path, writer)
        for path in paths
        if (writer := _writer(use, path, catalog, linker))
        and _counts(use, path, writer, catalog)
    ]
    # Where one of the receivers is known, it says better what the name means.
    typed = {w.name for _, w in matches if w.receiver != ANY_RECEIVER and not w.proof}
    for _, writer in matches:
        if writer.receiver != ANY_RECEIVER or writer.name not in typed:
            kinds += _left_after_proof(use, writer)
    return tuple(sorted(set(kinds)))


def looks_like_writer(use: Use, catalog: Catalog) -> bool:
    """Whether the name alone would make a simpler tool count this use."""
    writer = catalog.untyped.get(use.name)
    return writer is not None and not (writer.proof and writer.proof.by == "sql_text")


def is_route(paths: Iterable[str], decorates: bool, catalog: Catalog) -> bool:
    """Whether a call registers an inbound route."""
    return any(
        catalog.has("route", [path])
        or (
            decorates
            and catalog.has("route_by_name", [path])
            and root_name(path) not in catalog.libraries
        )
        for path in paths
    )


def _writer(use: Use, path: str, catalog: Catalog, linker: Linker) -> Writer | None:
    name = last_name(path)
    if name not in catalog.named and use.name not in catalog.untyped:
        return None
    if is_route([path], use.role == "decorator", catalog):
        return None
    symbol = linker.definition(path)
    if symbol is not None and symbol.inert and name not in catalog.wrappers:
        return None
    writer = catalog.writer(path)
    if writer is None and name != use.name and use.role in CALLED_ROLES:
        # `self.send = callback`: nothing says that the name is wrong.
        is_named = path != DYNAMIC and not is_lambda(path)
        if is_named and (not catalog.knows(path) or path.endswith((")", "]"))):
            return catalog.untyped.get(use.name)
    return writer


def _counts(use: Use, path: str, writer: Writer, catalog: Catalog) -> bool:
    """A call counts. A mere mention counts unless it is likely to be data."""
    if use.role in ("call", "decorator"):
        return not (use.declines_commit and catalog.has("takes_commit", [path]))
    if writer.kind == "wrapper.call":
        return use.role == "invoked" or split(path)[0] != UNKNOWN
    receiver = split(path)[0]
    words = last_name(receiver.removesuffix("()")).lower().split("_")
    is_connection = not catalog.words["connections"].isdisjoint(words)
    is_typed = writer.receiver != ANY_RECEIVER or (
        root_name(path) in catalog.libraries and "(" not in path
    )
    is_data_name = writer.name in catalog.words["data_names"]
    if receiver == UNKNOWN:  # A parameter that merely bears the name.
        return use.role == "invoked" and not is_data_name
    if use.role == "invoked":
        return True
    if is_data_name and not (is_connection or is_typed):
        return False
    is_held = use.role in ("kept", "stored")
    if writer.proof and (
        is_held or writer.proof.by == "sql_text" or writer.name[0].isupper()
    ):
        return False
    if writer.name in catalog.words["nouns"]:
        return is_typed or is_connection or use.role in ("callback", "stored")
    return True


def _left_after_proof(use: Use, writer: Writer) -> list[str]:
    if writer.proof is None:
        return [writer.kind]
    if writer.proof.by == "sql_text":  # It counts only on evidence.
        return list(filter(None, use.proofs.get(writer.proof.key, ())))
    unproven = (UNPROVEN,)
    return [kind or writer.kind for kind in use.proofs.get(writer.proof.key, unproven)]
