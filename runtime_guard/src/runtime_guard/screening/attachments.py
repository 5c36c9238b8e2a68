"""Recognise FHIR attachments and decode the ones that hold text. Nothing is fetched."""

import base64
import re
from itertools import filterfalse
from typing import Any

from .findings import Unscreenable

# Elements of type Attachment in STU3, R4, R4B and R5, besides `...Attachment` choices.
_ALWAYS = frozenset({"attachment", "photo", "presentedForm", "valueAttachment"})
# These are Attachments in some resources. In the others they are of types that have
# none of an Attachment's content members.
_SOMETIMES = frozenset({"content", "document", "file", "form", "formatted", "image"})
_CONTENT_MEMBERS = frozenset({"contentType", "data", "url"})
_TELLTALES = _ALWAYS | _SOMETIMES | {"contentType"}
_STALE_MEMBERS = frozenset({"url", "size", "hash", "_url", "_size", "_hash"})

_PLAIN_TYPES = ("text/plain", "text/markdown")
_MARKUP_TYPES = ("text/html", "application/xhtml+xml")
_CHARSET = re.compile(r'\s*charset=("?)(?:utf-8|us-ascii)\1\s*')
_LINE_WRAPPING = b" \t\r\n"


def attachment_elements(names: set[Any], unusual_names: set[str]) -> set[str]:
    """Those of an input's property names that point to an attachment."""
    elements = names & _TELLTALES
    if unusual_names and "Attachment" in "".join(unusual_names):
        elements.update(name for name in unusual_names if name.endswith("Attachment"))
    return elements


def find_attachments(
    dicts: list[dict[str, Any]], elements: set[str], may_hold_binary: bool
) -> list[dict[str, Any]]:
    """The Attachments and Binaries among the dicts."""
    telltales = elements | {"resourceType"} if may_hold_binary else elements
    found = {}
    for node in filterfalse(telltales.isdisjoint, dicts):
        # No other type has both, so this is one wherever a sender has put it.
        if ("contentType" in node and "data" in node) or _is_binary(node):
            found[id(node)] = node
        for name in elements.intersection(node) - {"contentType"}:
            for item in node[name] if type(node[name]) is list else [node[name]]:
                if type(item) is dict and (
                    name not in _SOMETIMES or not _CONTENT_MEMBERS.isdisjoint(item)
                ):
                    found[id(item)] = item
    return list(found.values())


def decode_attachment(members: dict[str, Any], max_bytes: int) -> tuple[str, bool]:
    """An attachment's text, and whether it is markup."""
    data = members.get("data")
    if not isinstance(data, str):
        raise Unscreenable("attachment_unavailable")
    # Generous enough for any line wrapping, and spares copying what is far too long.
    if len(data) > 3 * max_bytes + 8:
        raise Unscreenable("attachment_oversized")
    digits = data.encode(errors="replace").translate(None, _LINE_WRAPPING)
    if len(digits) * 3 // 4 - digits[-2:].count(b"=") > max_bytes:
        raise Unscreenable("attachment_oversized")
    declared = members.get("contentType")
    if not isinstance(declared, str):
        raise Unscreenable("attachment_non_text")
    media_type, has_parameters, parameters = declared.lower().partition(";")
    media_type = media_type.strip()
    if media_type not in _PLAIN_TYPES + _MARKUP_TYPES:
        raise Unscreenable("attachment_non_text")
    if has_parameters and not _CHARSET.fullmatch(parameters):
        raise Unscreenable("attachment_undecodable")
    try:
        text = base64.b64decode(digits, validate=True).decode()
    except ValueError:
        raise Unscreenable("attachment_undecodable") from None
    return text, media_type in _MARKUP_TYPES


def refill_attachment(members: dict[str, Any], text: str) -> None:
    """Make `text` the content, and drop what points to or describes other content."""
    members["data"] = base64.b64encode(text.encode()).decode()
    for name in _STALE_MEMBERS.intersection(members):
        del members[name]


def empty_attachment(members: dict[str, Any]) -> None:
    """A Binary keeps its identity, so that references to it still resolve."""
    kept = ("resourceType", "id") if _is_binary(members) else ()
    for name in [name for name in members if name not in kept]:
        del members[name]


def _is_binary(members: dict[str, Any]) -> bool:
    return members.get("resourceType") == "Binary"
