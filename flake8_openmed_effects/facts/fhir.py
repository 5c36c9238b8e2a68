"""Telling FHIR traffic from other HTTP, by the look of its URLs and names."""

import re
from collections.abc import Iterable

from ..catalog.patterns import last_name
from .arguments import first, given
from .flow_records import GIVEN_FHIR_PATH, GIVES_RESOURCE, GIVES_RESPONSE, SUBSCRIPTION
from .module import Module
from .nodes import (
    Attr,
    Call,
    Cell,
    Choice,
    Const,
    Container,
    Imported,
    Node,
    Param,
    Text,
    inputs,
)
from .scopes import Scope, spelled_name
from .source import Function
from .telling import FHIR_WORDS

_SEGMENT = re.compile(r"/([A-Z][A-Za-z]+)\b(?![.-])")
_RELATIVE = re.compile(r"([A-Z][A-Za-z]+)(?:[/?]|$)")
_BILLING = re.compile(r"(?i)stripe|billing|invoice|payment|newsletter")
_FHIR_CONTENT = re.compile(r"(?i:fhir)|resourceType|[\"'](?:entry|resource)[\"']")
_READER_NAME = re.compile(r"(?:\w*_)?(?:get|fetch|read|request|search)(?:_\w+)?")
_READ_BY_POST = re.compile(r"/(?:_search|\$everything)\b")
_MAX_NODES = 200


def may_read_fhir(module: Module) -> bool:
    text, words, listed = module.source.text, module.catalog.words, module.words.listed
    return (
        not listed.isdisjoint(FHIR_WORDS)
        or not listed.isdisjoint(words["telling_reads"])
        or any(f"/{name}" in text for name in listed & words["fhir_types"])
    )


def is_subscription_route(module: Module, decorator: Call) -> bool:
    if spelled_name(decorator.at) not in module.catalog.words["view_decorators"]:
        return False
    path = first(decorator)
    texts = module.folder.texts(path) if path else []
    return _names_subscription(module, [decorator.scope.name, *texts])


def read_by(module: Module, call: Call) -> str | None:
    """How FHIR content comes in by a call, going by its arguments."""
    catalog, words = module.catalog, module.catalog.words
    routers = catalog.role("route_wrapper").by_name
    if isinstance(call.func, Attr):
        name = call.func.name
        if not (
            name in ("post", "urlopen", "vread", *routers)
            or _READER_NAME.fullmatch(name)
        ):
            return None
    paths, subject = module.typer.paths(call.func), first(call)
    if call.decorates or any(path.startswith(("builtins.", "os.")) for path in paths):
        return None
    if subject is None:
        return None
    names = set(map(last_name, paths))
    if catalog.has("route_wrapper", paths):
        is_subscription = _names_subscription(module, module.folder.texts(subject))
        return SUBSCRIPTION if is_subscription else None
    if names & words["http_reads"] and _has_fhir_url(module, call, "request" in names):
        return GIVES_RESPONSE
    if "post" in names:
        reads = any(map(_READ_BY_POST.search, module.folder.texts(subject)))
        return GIVES_RESPONSE if reads and _has_fhir_url(module, call, False) else None
    if isinstance(subject, Const) and subject.value in words["fhir_types"]:
        hints = words["fhir_clients"] | (words["connections"] - {"db", "database"})
        is_read = names & words["telling_reads"] or (
            names & words["read_verbs"] and _is_named(paths, hints)
        )
        return GIVES_RESOURCE if is_read else None
    is_helper = any(
        _READER_NAME.fullmatch(name) for name in names - words["http_reads"]
    )
    if is_helper and isinstance(subject, Const | Text):
        if any(_is_resource_path(module, t) for t in module.folder.texts(subject)):
            return GIVEN_FHIR_PATH
    return None


def _is_resource_path(module: Module, text: str) -> bool:
    """Such as `Patient/1` or `/Observation?code=2`, which a helper would fetch."""
    match = _RELATIVE.match(text.removeprefix("/"))
    return bool(match and match[1] in module.catalog.words["fhir_types"])


def _names_subscription(module: Module, texts: list[str]) -> bool:
    words, text = module.catalog.words, " ".join(texts).lower()
    is_callback = any(word in text for word in words["callback_words"])
    if not any(word in text for word in words["subscription_words"]):
        return is_callback and "fhir" in text
    source = module.source.text
    return bool(
        _FHIR_CONTENT.search(source) or (is_callback and not _BILLING.search(source))
    )


def is_subscription_view(module: Module, scope: Scope) -> bool:
    """A Django view needs no decorator."""
    at = scope.at
    if not isinstance(at, Function) or not _names_subscription(module, [scope.name]):
        return False
    module.source.complete([at])
    return [param.arg for param in at.args.args[:1]] == ["request"]


def _has_fhir_url(module: Module, call: Call, has_method: bool) -> bool:
    catalog = module.catalog
    url = given(call, (int(has_method), "url"))
    if url is None or (
        isinstance(url, Const) and not re.search("[/A-Z]", str(url.value))
    ):
        return False
    texts, names = _ingredients(module, [url])
    has_path = any("/" in text for text in texts)
    types = catalog.words["fhir_types"]
    if any(not types.isdisjoint(_SEGMENT.findall(text)) for text in texts):
        return True
    hints = catalog.words["connections"] | catalog.words["fhir_clients"]
    written = module.typer.paths(call.func)
    if not catalog.has("http_client", written):
        if not _is_named(written, hints):
            return False
        if not has_path and not catalog.has("http_client", module.linked(call.func)):
            return False
    if any(
        last_name(text.replace("/", ".")) in catalog.words["not_resources"]
        for text in texts
    ):
        return False
    starts = (match[1] for text in texts[:1] if (match := _RELATIVE.match(text)))
    around = [call.func, *(value for name, value in call.keywords if name == "headers")]
    if not types.isdisjoint(starts) or _says_fhir([*texts, *names]):
        return True
    texts, names = _ingredients(module, [Choice([url]), *around], through_fields=True)
    return _says_fhir([*texts, *names])


def _is_named(paths: Iterable[str], hints: frozenset[str]) -> bool:
    receivers = (last_name(path.rpartition(".")[0]).lower() for path in paths)
    return any(
        "fhir" in name or not hints.isdisjoint(name.strip("()").split("_"))
        for name in receivers
    )


def _says_fhir(texts: list[str]) -> bool:
    return any("fhir" in text.lower() and " " not in text for text in texts)


def _ingredients(
    module: Module, roots: list[Node], through_fields: bool = False
) -> tuple[list[str], list[str]]:
    """The strings and the names that values are made from."""
    texts: list[str] = []
    names: list[str] = []
    pending = list(roots)
    for node in pending:
        if isinstance(node, Const) and isinstance(node.value, str):
            texts.append(node.value)
        elif isinstance(node, Attr | Cell | Param):
            names.append(node.name)
        elif isinstance(node, Imported):
            names.append(last_name(node.path))
        further = inputs(node)
        if isinstance(node, Param) and node.default:
            further = [node.default]
        if through_fields and isinstance(node, Attr) and node not in roots:
            owners = module.typer.paths(node.base)
            further = [*further, *module.symbols.fields(owners, node.name)]
        is_table = isinstance(node, Container) and len(further) > 8
        if len(pending) < _MAX_NODES and not is_table:
            pending += [each for each in further if each not in pending]
    return texts, names
