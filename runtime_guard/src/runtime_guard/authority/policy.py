"""A workflow's fixed limits on tools, enforced whatever the model asks for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Self

from .._validation import matches
from .errors import (
    NAME_PATTERN,
    AuthorityValidationError,
    check,
    forbid_unless,
    text_set,
)

_REQUIRED_KEYS = (
    "workflow",
    "allowed_tools",
    "forbidden_effects",
    "retrieved_content_role",
)


@dataclass(frozen=True, slots=True)
class ToolContract:
    """A tool's argument keys, its effects, and the fields that it may return."""

    arguments: frozenset[str] = frozenset()
    effects: frozenset[str] = frozenset()
    output: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "arguments", text_set(self.arguments, "arguments"))
        object.__setattr__(self, "effects", text_set(self.effects, "effects"))
        object.__setattr__(self, "output", text_set(self.output, "output"))


@dataclass(frozen=True, slots=True)
class WorkflowPolicy:
    """An allowed tool without a contract takes no arguments and returns no fields."""

    workflow: str
    allowed_tools: frozenset[str]
    forbidden_effects: frozenset[str]
    retrieved_content_role: str = "evidence_only"
    tools: Mapping[str, ToolContract] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        check(matches(NAME_PATTERN, self.workflow), "invalid_name", "workflow")
        for name, values in (
            ("allowed_tools", self.allowed_tools),
            ("forbidden_effects", self.forbidden_effects),
        ):
            object.__setattr__(self, name, text_set(values, name))
        is_evidence = self.retrieved_content_role == "evidence_only"
        check(is_evidence, "must_be_evidence_only", "retrieved_content_role")
        check(isinstance(self.tools, Mapping), "not_an_object", "tools")
        for tool, contract in self.tools.items():
            check(isinstance(contract, ToolContract), "invalid_contract", "tools")
            check(tool in self.allowed_tools, "not_in_allowed_tools", "tools")
        object.__setattr__(self, "tools", MappingProxyType(dict(self.tools)))

    @classmethod
    def from_json(cls, data: str | bytes | bytearray) -> Self:
        """Read a policy, best from `path.read_bytes()`. An unknown key is an error."""
        require_object = AuthorityValidationError.require_object
        decoded = AuthorityValidationError.decode(data, "policy")
        document = require_object(decoded, "policy", _REQUIRED_KEYS, ["tools"])
        declared = document.pop("tools", {})
        check(isinstance(declared, dict), "not_an_object", "tools")
        contract_keys = ("arguments", "effects", "output")
        tools = {
            tool: ToolContract(**require_object(contract, "tools", (), contract_keys))
            for tool, contract in declared.items()
        }
        return cls(**document, tools=tools)

    def authorize(
        self, tool: str, arguments: Mapping[str, object], *, effects: Iterable[str] = ()
    ) -> None:
        """Raise `Forbidden` unless the call fits. `effects` adds to the contract's."""
        contract = self._contract(tool)
        known = (
            isinstance(arguments, Mapping) and arguments.keys() <= contract.arguments
        )
        forbid_unless(known, "argument_not_allowed")
        all_effects = contract.effects | text_set(effects, "effects")
        forbid_unless(
            all_effects.isdisjoint(self.forbidden_effects), "effect_forbidden"
        )

    def project(self, tool: str, output: Mapping[str, Any]) -> dict[str, Any]:
        """Keep only the declared fields. `slots.id` keeps the `id` of each slot."""
        paths = [name.split(".") for name in self._contract(tool).output]
        check(isinstance(output, Mapping), "not_an_object", "output")
        return _keep(output, paths)

    def _contract(self, tool: str) -> ToolContract:
        forbid_unless(
            isinstance(tool, str) and tool in self.allowed_tools, "tool_not_allowed"
        )
        return self.tools.get(tool, ToolContract())


def _keep(record: Mapping[str, Any], paths: list[list[str]]) -> dict[str, Any]:
    kept = {}
    for key, value in record.items():
        below = [rest for first, *rest in paths if first == key]
        if [] in below:
            kept[key] = value
        elif below and isinstance(value, Mapping):
            kept[key] = _keep(value, below)
        elif below and isinstance(value, list | tuple):
            kept[key] = [
                _keep(item, below) for item in value if isinstance(item, Mapping)
            ]
    return kept
