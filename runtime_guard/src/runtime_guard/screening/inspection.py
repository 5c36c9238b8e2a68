"""Screen one structured input: its strings, names, narratives and attachments."""

from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

from .attachments import (
    decode_attachment,
    empty_attachment,
    find_attachments,
    refill_attachment,
)
from .coded_paths import is_coded
from .findings import (
    INPUT_MARKER,
    GuardedInput,
    InjectionFinding,
    Unscreenable,
    whole_value_finding,
)
from .limits import INPUT_LIMIT, ScreeningLimits
from .places import Places, members_of, root_path
from .snapshot import Snapshot
from .text import TEXT_OVERSIZED, ScreenedText, TextScreen

_INVALID = whole_value_finding("fhir_input_invalid")


@dataclass(frozen=True, slots=True)
class Policy:
    text: TextScreen
    limits: ScreeningLimits
    exempt_coded_paths: bool


# The result, and whether its only findings are attachments that were withheld.
Outcome = tuple[GuardedInput, bool]


def inspect(value: object, policy: Policy, is_fhir: bool) -> Outcome:
    """With `is_fhir`, the value is a resource whether or not it says so."""
    try:
        return _Inspection(value, policy, is_fhir).run()
    except Unscreenable:
        path = root_path(value) if is_fhir else None
        finding = replace(whole_value_finding(INPUT_LIMIT), element_path=path)
        return GuardedInput(INPUT_MARKER, (finding,)), False


class _Inspection:
    def __init__(self, value: object, policy: Policy, is_fhir: bool) -> None:
        self._policy = policy
        self._is_fhir = is_fhir
        self._snapshot = Snapshot(value, policy.limits, json_only=is_fhir)
        self._known_places: Places | None = None
        self._findings: set[InjectionFinding] = set()
        self._withheld: set[InjectionFinding] = set()
        self._characters = 0
        # Members that are screened as markup or base64, by container id and key.
        self._decoded: set[tuple[int, str]] = set()

    def run(self) -> Outcome:
        snapshot = self._snapshot
        for node, key in snapshot.refused:
            self._record(node, key, {_INVALID})
        names = self._text_names()
        texts = set(snapshot.texts)
        # Members are noted as they were sent, before screening edits any of them.
        attachments = [
            (node, node.copy())
            for node in find_attachments(snapshot.containers, names, "Binary" in texts)
            if self._in_resource(node)
        ]
        for node, _ in attachments:
            self._decoded.add((id(node), "data"))
        narratives = self._sort_carriers(texts)
        self._spend(sum(map(len, snapshot.texts)) + sum(map(len, names)))
        if flagged := self._policy.text.flagged_among(texts | names):
            for node in snapshot.containers:
                self._quarantine_members(node, flagged)
        for node in narratives:
            node["div"], findings = self._policy.text.markup(node["div"])
            self._record(node, "div", findings)
        for node, members in attachments:
            self._screen_attachment(node, members)
        ordered = sorted(self._findings, key=_by_path if self._is_fhir else _by_offsets)
        guarded = GuardedInput(snapshot.finish(), tuple(ordered))
        return guarded, self._findings == self._withheld

    def _text_names(self) -> set[str]:
        """Drop members with any other name, except integers outside a resource."""
        names = self._snapshot.names
        if all(map(isinstance, names, repeat(str))):
            return names
        for node in self._snapshot.containers:
            for name in list(node) if type(node) is dict else ():
                if not isinstance(name, str) and (
                    type(name) is not int or self._in_resource(node)
                ):
                    self._record(node, None, {_INVALID})
                    del node[name]
        return {name for name in names if isinstance(name, str)}

    def _sort_carriers(self, texts: set[str]) -> list[dict[str, Any]]:
        """The narratives. Other carriers, unless attachments, join the plain texts."""
        narratives = []
        for node, key in self._snapshot.carriers:
            if (id(node), key) in self._decoded:
                continue
            self._spend(len(node[key]))
            if key == "div" and self._in_resource(node):
                narratives.append(node)
                self._decoded.add((id(node), key))
            else:
                texts.add(node[key])
        return narratives

    def _quarantine_members(self, node: Any, flagged: dict[str, ScreenedText]) -> None:
        for key, member in list(members_of(node)):
            if type(member) is str and member in flagged:
                marker, findings = flagged[member]
                if not self._is_exempt(node, key, findings):
                    self._record(node, key, findings)
                    node[key] = marker
            if key in flagged:
                self._record(node, key, flagged[key].findings)
                del node[key]

    def _is_exempt(self, node: Any, key: Any, found: set[InjectionFinding]) -> bool:
        return (id(node), key) in self._decoded or (
            self._policy.exempt_coded_paths
            and all(finding.pattern_id != TEXT_OVERSIZED for finding in found)
            and is_coded(self._places().steps(node, key))
        )

    def _screen_attachment(self, node: dict[str, Any], members: dict[str, Any]) -> None:
        max_bytes = self._policy.limits.max_attachment_bytes
        try:
            text, is_markup = decode_attachment(members, max_bytes)
        except Unscreenable as refusal:
            finding = whole_value_finding(refusal.pattern_id, members.get("data"))
            self._withheld |= self._record(node, "data", {finding})
            empty_attachment(node)
            return
        self._spend(len(text))
        screen = self._policy.text
        text, findings = screen.markup(text) if is_markup else screen.plain(text)
        self._record(node, "data", findings)
        refill_attachment(node, text)

    def _places(self) -> Places:
        if self._known_places is None:
            self._known_places = Places(self._snapshot.containers, self._is_fhir)
        return self._known_places

    def _in_resource(self, node: Any) -> bool:
        return self._is_fhir or bool(self._places().steps(node, None))

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > self._policy.limits.max_total_characters:
            raise Unscreenable(INPUT_LIMIT)

    def _record(
        self, node: Any, key: Any, findings: set[InjectionFinding]
    ) -> set[InjectionFinding]:
        if not findings:
            return findings
        path = self._places().path(node, key)
        placed = {replace(finding, element_path=path) for finding in findings}
        self._findings |= placed
        if len(self._findings) > self._policy.limits.max_findings:
            raise Unscreenable(INPUT_LIMIT)
        return placed


def _by_offsets(finding: InjectionFinding) -> tuple[int, int, str, str, str]:
    path = finding.element_path or ""
    return finding.start, finding.end, finding.pattern_id, finding.severity, path


def _by_path(finding: InjectionFinding) -> tuple[str, int, int, str, str, str]:
    return finding.element_path or "", *_by_offsets(finding)
