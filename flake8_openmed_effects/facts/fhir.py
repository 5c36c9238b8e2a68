"""Telling a FHIR read from other HTTP, by the look of its URL."""

import re

from ..catalog.patterns import last_name
from .arguments import given
from .module import Module
from .nodes import Attr, Call, Cell, Const, Container, Imported, Node, Param, inputs
from .records import UNKNOWN

_SEGMENT = re.compile(r"/([A-Z][A-Za-z]+)\b(?![.-])")
_RELATIVE = re.compile(r"([A-Z][A-Za-z]+)(?:[/?]|$)")
_READS = frozenset({"get", "request", "urlopen"})
_MAX_NODES = 200


def may_read_fhir(module: Module) -> bool:
    text = module.source.text
    return (
        "fhir" in text
        or "FHIR_" in text
        or not module.catalog.words["fhir_types"].isdisjoint(_SEGMENT.findall(text))
    )


def reads_fhir(module: Module, call: Call) -> bool:
    paths = module.typer.paths(call.func)
    names = _READS.intersection(map(last_name, paths))
    url = given(call, (1 if "request" in names else 0, "url")) if names else None
    if (
        url is None
        or any(path.startswith("builtins.") for path in paths)
        or call.decorates
    ):
        return False
    texts, words = _ingredients([url])
    catalog = module.catalog
    types = catalog.words["fhir_types"]
    has_type = any(not types.isdisjoint(_SEGMENT.findall(text)) for text in texts)
    has_path = any("/" in text for text in texts)
    if has_type or (has_path and _says_fhir(texts, words)):
        return catalog.has("http_client", module.linked(call.func)) or _is_untyped(
            paths
        )
    if not catalog.has("http_client", paths) and not _is_named_client(module, paths):
        return False
    around = [call.func, *(value for name, value in call.keywords if name == "headers")]
    starts = (match[1] for text in texts[:1] if (match := _RELATIVE.match(text)))
    is_fhir = _says_fhir(texts, words) or _says_fhir(*_ingredients(around, module))
    return (is_fhir or not types.isdisjoint(starts)) and (
        has_path or catalog.has("http_client", module.linked(call.func))
    )


def _is_untyped(paths: tuple[str, ...]) -> bool:
    return not any(path.startswith(("os.", "builtins.")) for path in paths)


def _is_named_client(module: Module, paths: tuple[str, ...]) -> bool:
    connections = module.catalog.words["connections"]
    return any(
        not connections.isdisjoint(re.split(r"[._:]", path.lower())[-3:])
        for path in paths
        if path.startswith(UNKNOWN) or ":" in path
    )


def _says_fhir(texts: list[str], words: list[str]) -> bool:
    return any("fhir" in text.lower() and " " not in text for text in (*texts, *words))


def _ingredients(
    roots: list[Node], module: Module | None = None
) -> tuple[list[str], list[str]]:
    """The strings and names that values are made from, through fields if `module`."""
    texts: list[str] = []
    words: list[str] = []
    pending = list(roots)
    for node in pending:
        if isinstance(node, Const) and isinstance(node.value, str):
            texts.append(node.value)
        elif isinstance(node, Attr | Cell | Param):
            words.append(node.name)
        elif isinstance(node, Imported):
            words.append(last_name(node.path))
        further = inputs(node)
        if module and isinstance(node, Attr) and node not in roots:
            further = [
                *further,
                *module.symbols.fields(module.typer.paths(node.base), node.name),
            ]
        if len(pending) < _MAX_NODES and not (
            isinstance(node, Container) and len(further) > 8
        ):
            pending += [each for each in further if each not in pending]
    return texts, words
