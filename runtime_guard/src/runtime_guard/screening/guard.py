"""The guard that adapters call."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

from .findings import Detector, GuardedInput, InjectionScan, PromptInjectionDetected
from .limits import ScreeningLimits

DEFAULT_INJECTION_GUARD_MODE = "strict"
_DEFAULT_LIMITS = ScreeningLimits()


class InjectionGuard:
    """Screens untrusted input before it becomes a model's context.

    In `strict` mode the `guard_*` methods raise `PromptInjectionDetected` on a
    finding. In `allow` mode they return a copy in which each field with a finding
    is replaced by a marker. One guard can be shared between threads.

    `attachments="withhold"` lets strict mode empty an attachment that cannot be
    screened and go on. `coded_paths="exempt"` skips a fixed table of coded values.
    Each of `detectors` takes a text and returns further findings in it.
    """

    def __init__(
        self,
        mode: str = DEFAULT_INJECTION_GUARD_MODE,
        *,
        attachments: Literal["refuse", "withhold"] = "refuse",
        coded_paths: Literal["scan", "exempt"] = "scan",
        limits: ScreeningLimits = _DEFAULT_LIMITS,
        detectors: Iterable[Detector] = (),
    ) -> None:
        self._mode = _choice("mode", mode, "strict", "allow")
        attachment_rule = _choice("attachments", attachments, "refuse", "withhold")
        coded_rule = _choice("coded_paths", coded_paths, "scan", "exempt")
        detectors = tuple(detectors)
        if not all(map(callable, detectors)):
            raise TypeError("each detector must be callable")
        if not isinstance(limits, ScreeningLimits):
            raise TypeError("limits must be a ScreeningLimits")
        self._withholds = attachment_rule == "withhold"
        # Imported here, so that importing the package does not load the parsers.
        from .inspection import Inspector

        self._inspect = Inspector(limits, detectors, coded_rule == "exempt").inspect

    @classmethod
    def from_env(
        cls, env_var: str = "OPENMED_INJECTION_GUARD_MODE", **options: Any
    ) -> Self:
        """A guard in the mode that the variable names, or strict if it is unset."""
        return cls(os.environ.get(env_var, DEFAULT_INJECTION_GUARD_MODE), **options)

    @property
    def mode(self) -> str:
        return self._mode

    def __repr__(self) -> str:
        return f"InjectionGuard(mode={self._mode!r})"

    def scan(self, text: str) -> InjectionScan:
        """Report on one string. Findings never make this raise."""
        if not isinstance(text, str):
            raise TypeError("text must be a string")
        guarded, _ = self._inspect(text, is_fhir=False)
        return InjectionScan(text, guarded.findings, guarded.value, self._mode)

    def guard_text(self, text: str) -> str:
        """The string itself, or in allow mode a marker if it has a finding."""
        scan = self.scan(text)
        if scan.flagged and self._mode == "strict":
            raise PromptInjectionDetected(scan.findings)
        return scan.quarantined_text

    def guard_fhir_input(self, value: Mapping[str, Any]) -> GuardedInput:
        """Screen a FHIR resource, Bundle or Subscription payload."""
        if not isinstance(value, (dict, Mapping)):  # `dict` is far quicker to check
            raise TypeError("a FHIR resource must be a mapping")
        return self._guard(value, is_fhir=True)

    def guard_input(self, value: object) -> GuardedInput:
        """Screen any nested value, with FHIR screening for the resources in it."""
        return self._guard(value, is_fhir=False)

    def guard_arguments(self, arguments: Mapping[str, Any]) -> GuardedInput:
        """`guard_input` for the arguments of a tool call."""
        if not isinstance(arguments, Mapping):
            raise TypeError("arguments must be a mapping")
        return self.guard_input(arguments)

    def _guard(self, value: object, is_fhir: bool) -> GuardedInput:
        guarded, only_withheld = self._inspect(value, is_fhir)
        tolerated = self._mode == "allow" or (self._withholds and only_withheld)
        if guarded.findings and not tolerated:
            raise PromptInjectionDetected(guarded.findings)
        return guarded


def scan_text(text: str) -> InjectionScan:
    """`InjectionGuard().scan(text)`."""
    return InjectionGuard().scan(text)


def guard_text(text: str, *, mode: str = DEFAULT_INJECTION_GUARD_MODE) -> str:
    """`InjectionGuard(mode).guard_text(text)`."""
    return InjectionGuard(mode).guard_text(text)


def _choice(option: str, value: object, *choices: str) -> str:
    chosen = value.strip().lower() if isinstance(value, str) else None
    if chosen is None or chosen not in choices:
        raise ValueError(f"{option} must be {' or '.join(map(repr, choices))}")
    return chosen
