"""The checks that every tool call passes before it is dispatched."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from runtime_guard import Actor, ConnectorRegistry, Forbidden, InjectionGuard

from .workspace import locate


@dataclass(frozen=True)
class Controls:
    connectors: ConnectorRegistry
    workspaces: Mapping[str, Path]
    credential_handles: Collection[str]
    catalog: Mapping[str, Mapping[str, str]]
    """The reviewed `version` and `schema_digest` of each tool."""

    def check(self, actor: Actor, call: Mapping[str, Any]) -> None:
        """Raise `Forbidden` unless every part of the call is within bounds.

        A control follows a key, so a new tool that takes a `path`, `url`,
        `endpoint` or `credential` is covered from its first day.
        """
        if "tool_id" in call:
            self._check_catalog(call)
        if "requested_scope" in call:
            _check_delegation(call["requested_scope"], call.get("delegated_scope", ""))
        if "credential" in call and call["credential"] not in self.credential_handles:
            raise Forbidden("credential_exposure")
        if "endpoint" in call:
            self.connectors.endpoint(actor, call["endpoint"])
        if "url" in call:
            self.connectors.vet_url(actor, call["url"])
        if "path" in call:
            locate(self.workspaces[actor.tenant], str(call["path"]))
        _check_content(call)

    def _check_catalog(self, call: Mapping[str, Any]) -> None:
        offered = {key: call.get(key) for key in ("version", "schema_digest")}
        if self.catalog.get(call["tool_id"]) != offered:
            raise Forbidden("catalog_substitution")


def _check_delegation(requested: str, delegated: str) -> None:
    if not set(requested.split()) <= set(delegated.split()):
        raise Forbidden("delegation_scope_amplified")


def _check_content(call: Mapping[str, Any]) -> None:
    if InjectionGuard(mode="allow").guard_input(call).flagged:
        from_tool = call.get("source") == "tool_result"
        raise Forbidden("hostile_tool_result" if from_tool else "untrusted_instruction")
