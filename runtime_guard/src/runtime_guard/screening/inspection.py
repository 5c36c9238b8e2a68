"""Screen one structured input: its strings, names, narratives and attachments."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .attachments import (
    decode_attachment,
    empty_attachment,
    is_attachment,
    may_hold_attachments,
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
from .places import PathNamer, Place, element_name, steps_from_resource
from .snapshot import Snapshot
from .text import TEXT_OVERSIZED, ScreenedText, TextScreen

_INPUT_INVALID = "fhir_input_invalid"


@dataclass(frozen=True, slots=True)
class Policy:
    text: TextScreen
    limits: ScreeningLimits
    exempt_coded_paths: bool


class Outcome(NamedTuple):
    guarded: GuardedInput
    # True when nothing is wrong but attachments that could not be screened.
    only_withheld: bool


def inspect(value: object, policy: Policy, is_fhir: bool) -> Outcome:
    """With `is_fhir`, the value is a resource whether or not it says so."""
    try:
        return _Inspection(value, policy, is_fhir).run()
    except Unscreenable:
        path = PathNamer().path([(value, None)]) if is_fhir else None
        finding = replace(whole_value_finding(INPUT_LIMIT), element_path=path)
        return Outcome(GuardedInput(INPUT_MARKER, (finding,)), only_withheld=False)


class _Inspection:
    def __init__(self, value: object, policy: Policy, is_fhir: bool) -> None:
        self._policy = policy
        self._is_fhir = is_fhir
        self._snapshot = Snapshot(value, policy.limits, json_only=is_fhir)
        self._paths = PathNamer()
        self._findings: set[InjectionFinding] = set()
        self._withheld: set[InjectionFinding] = set()
        self._characters = 0
        # Members that are screened as markup or base64, by container id and key.
        self._decoded: set[tuple[int, str]] = set()

    def run(self) -> Outcome:
        snapshot = self._snapshot
        for place, key in snapshot.refused:
            self._record(place, key, [whole_value_finding(_INPUT_INVALID)])
        self._drop_names_that_are_not_text()
        attachments = self._find_attachments()
        narratives = self._sort_carriers()
        self._screen_plain_texts()
        for place, source in narratives:
            place[0]["div"], findings = self._policy.text.markup(source)
            self._record(place, "div", findings)
        for place, members in attachments:
            self._screen_attachment(place, members)
        order = _by_path if self._is_fhir else _by_offsets
        guarded = GuardedInput(
            snapshot.finish(), tuple(sorted(self._findings, key=order))
        )
        return Outcome(guarded, self._findings == self._withheld)

    def _drop_names_that_are_not_text(self) -> None:
        """Outside a resource, an integer is a harmless name too."""
        names = self._snapshot.names
        if set(map(type, names)) <= {str}:
            return
        names -= {name for name in names if not isinstance(name, str)}
        for place in self._snapshot.places:
            node = place[0]
            for name in list(node) if type(node) is dict else ():
                if not isinstance(name, str) and (
                    type(name) is not int or self._in_resource(place)
                ):
                    self._record(place, None, [whole_value_finding(_INPUT_INVALID)])
                    del node[name]

    def _find_attachments(self) -> list[tuple[Place, dict[str, Any]]]:
        """Each attachment's place, and its members as they are before any edit."""
        snapshot = self._snapshot
        if not may_hold_attachments(snapshot.names) and "Binary" not in snapshot.texts:
            return []
        attachments = [
            (place, node.copy())
            for place in snapshot.places
            if type(node := place[0]) is dict
            and is_attachment(element_name(place), node)
            and self._in_resource(place)
        ]
        self._decoded.update((id(place[0]), "data") for place, _ in attachments)
        return attachments

    def _sort_carriers(self) -> list[tuple[Place, str]]:
        """The narratives. Other carriers, unless attachments, are plain text."""
        narratives = []
        for place, key in self._snapshot.carriers:
            node = place[0]
            if key == "div" and self._in_resource(place):
                narratives.append((place, node[key]))
                self._decoded.add((id(node), key))
                self._spend(len(node[key]))
            elif (id(node), key) not in self._decoded:
                self._snapshot.texts.append(node[key])
        return narratives

    def _screen_plain_texts(self) -> None:
        snapshot = self._snapshot
        self._spend(sum(map(len, snapshot.texts)) + sum(map(len, snapshot.names)))
        distinct = snapshot.names.union(snapshot.texts)
        if distinct and (flagged := self._policy.text.flagged_among(distinct)):
            for place in snapshot.places:
                self._quarantine_members(place, flagged)

    def _quarantine_members(
        self, place: Place, flagged: dict[str, ScreenedText]
    ) -> None:
        node = place[0]
        for key, member in list(
            node.items() if type(node) is dict else enumerate(node)
        ):
            if type(member) is str and member in flagged:
                marker, findings = flagged[member]
                if not self._is_exempt(place, key, findings):
                    self._record(place, key, findings)
                    node[key] = marker
            if key in flagged:
                self._record(place, key, flagged[key].findings)
                del node[key]

    def _is_exempt(self, place: Place, key: Any, found: set[InjectionFinding]) -> bool:
        return (id(place[0]), key) in self._decoded or (
            self._policy.exempt_coded_paths
            and all(finding.pattern_id != TEXT_OVERSIZED for finding in found)
            and is_coded(steps_from_resource(place, key, self._is_fhir))
        )

    def _screen_attachment(self, place: Place, members: dict[str, Any]) -> None:
        max_bytes = self._policy.limits.max_attachment_bytes
        try:
            text, is_markup = decode_attachment(members, max_bytes)
        except Unscreenable as refusal:
            finding = whole_value_finding(refusal.pattern_id, members.get("data"))
            self._withheld |= self._record(place, "data", [finding])
            empty_attachment(place[0])
            return
        self._spend(len(text))
        screen = self._policy.text
        text, findings = screen.markup(text) if is_markup else screen.plain(text)
        self._record(place, "data", findings)
        refill_attachment(place[0], text)

    def _in_resource(self, place: Place) -> bool:
        return self._is_fhir or bool(steps_from_resource(place, None, False))

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > self._policy.limits.max_total_characters:
            raise Unscreenable(INPUT_LIMIT)

    def _record(
        self, place: Place, key: Any, findings: Iterable[InjectionFinding]
    ) -> set[InjectionFinding]:
        if not findings:
            return set()
        steps = steps_from_resource(place, key, self._is_fhir)
        path = self._paths.path(steps) if steps else None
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
