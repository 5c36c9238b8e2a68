"""Outbound destinations that the server chose. Nothing here opens a connection."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from .._validation import is_count, matches
from .actor import Actor
from .errors import NAME_PATTERN, Forbidden, check, check_text, forbid_unless, text_set

_DEFAULT_PORTS = {"https": 443, "http": 80}
_LOOPBACK_HOSTS = {"localhost", "127.0.0.1", "::1"}
# Printable ASCII without the backslash. URL parsers disagree about everything else.
_PLAIN_URL = r"[!-\[\]-~]{1,8192}"


class _Place(NamedTuple):
    scheme: str
    host: str
    port: int
    segments: list[str]

    def contains(self, other: "_Place") -> bool:
        return (
            self[:3] == other[:3]
            and other.segments[: len(self.segments)] == self.segments
        )


def _place(url: str) -> _Place | None:
    """Where a web URL leads, or `None` if a client or server might misread it."""
    if not matches(_PLAIN_URL, url):
        return None
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or "@" in parts.netloc or not parts.hostname:
        return None
    decoded = [unquote(segment) for segment in parts.path.split("/")]
    # Some servers drop what follows a semicolon, and some proxies decode twice.
    names = [segment.partition(";")[0].strip() for segment in decoded]
    if ".." in names or not set("/\\%\0").isdisjoint("".join(decoded)):
        return None
    port = _DEFAULT_PORTS[parts.scheme] if port is None else port
    segments = [name for name in names if name not in ("", ".")]
    return _Place(parts.scheme, parts.hostname, port, segments)


@dataclass(frozen=True, slots=True)
class Connector:
    """One tenant's vetted endpoint, and the permission that it takes to use it."""

    alias: str
    base_url: str = field(repr=False)
    tenant: str
    permission: str
    attachment_types: frozenset[str] = frozenset()
    max_attachment_bytes: int = 1 << 20

    def __post_init__(self) -> None:
        check(matches(NAME_PATTERN, self.alias), "invalid_name", "alias")
        place = _place(self.base_url)
        check(place and not {"?", "#"} & set(self.base_url), "invalid_url", "base_url")
        encrypted = place and (place.scheme == "https" or place.host in _LOOPBACK_HOSTS)
        check(encrypted, "https_required", "base_url")
        check_text(self.tenant, "tenant")
        check_text(self.permission, "permission")
        check(
            is_count(self.max_attachment_bytes), "invalid_size", "max_attachment_bytes"
        )
        types = text_set(self.attachment_types, "attachment_types")
        object.__setattr__(self, "attachment_types", frozenset(map(str.lower, types)))
        object.__setattr__(self, "base_url", self.base_url.rstrip("/"))


class ConnectorRegistry:
    """The only destinations that an application may reach."""

    def __init__(self, connectors: Iterable[Connector]) -> None:
        self._connectors = tuple(connectors)
        valid = all(isinstance(connector, Connector) for connector in self._connectors)
        check(valid, "invalid_connector", "connectors")
        aliases = {
            (connector.tenant, connector.alias) for connector in self._connectors
        }
        check(len(aliases) == len(self._connectors), "duplicate_alias", "connectors")

    def endpoint(self, actor: Actor, alias: str) -> str:
        """The base URL behind an alias, without a trailing slash."""
        for connector in self._usable_by(actor):
            if connector.alias == alias:
                return connector.base_url
        raise Forbidden("connector_denied")  # The same whether or not the alias exists.

    def vet_url(self, actor: Actor, url: str) -> str:
        """Return the URL if it lies under an endpoint that the actor may use."""
        self._connector_at(actor, url)
        return url

    def vet_redirect(self, actor: Actor, url: str, location: str) -> str:
        """Return the vetted target of a `Location` header sent in answer to `url`."""
        self.vet_url(actor, url)
        forbid_unless(matches(_PLAIN_URL, location), "destination_denied")
        try:
            target = urljoin(url, location)
        except ValueError:
            target = ""
        return self.vet_url(actor, target)

    def read_attachment(
        self, actor: Actor, url: str, content_type: str | None, chunks: Iterable[bytes]
    ) -> bytes:
        """Collect a streamed download, held to its connector's media types and size."""
        connector = self._connector_at(actor, url)
        media_type = (content_type or "").partition(";")[0].strip().lower()
        forbid_unless(
            media_type in connector.attachment_types, "attachment_type_denied"
        )
        body = bytearray()
        for chunk in chunks:
            fits = len(body) + len(chunk) <= connector.max_attachment_bytes
            forbid_unless(fits, "attachment_too_large")
            body += chunk
        return bytes(body)

    def _usable_by(self, actor: Actor) -> list[Connector]:
        return [
            connector
            for connector in self._connectors
            if connector.tenant == actor.tenant
            and connector.permission in actor.permissions
        ]

    def _connector_at(self, actor: Actor, url: str) -> Connector:
        is_web = isinstance(url, str) and url.lower().startswith(("https:", "http:"))
        forbid_unless(is_web, "url_scheme_denied")
        place = _place(url)
        depths = {
            connector: len(base.segments)
            for connector in self._connectors
            if place and (base := _place(connector.base_url)) and base.contains(place)
        }
        # The closest endpoint decides: a wide one must not open another's subtree.
        for connector in self._usable_by(actor):
            if connector in depths and depths[connector] == max(depths.values()):
                return connector
        raise Forbidden("destination_denied")
