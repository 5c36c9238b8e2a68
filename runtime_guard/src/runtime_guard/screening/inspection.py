"""Screen one structured input: its strings, names, narratives and attachments."""

from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

from .attachments import (
    attachment_elements,
    decode_attachment,
    empty_attachment,
    find_attachments,
    refill_attachment,
)
from .coded_paths import is_coded
from .element_names import STANDARD_NAMES
from .findings import (
    INPUT_MARKER,
    Detector,
    GuardedInput,
    InjectionFinding,
    Unscreenable,
    quarantine_marker,
    whole_value_finding,
)
from .limits import INPUT_LIMIT, ScreeningLimits
from .narrative import as_xhtml, read_narrative
from .places import Places, members_of, root_path
from .renderer import Narrative
from .snapshot import Snapshot
from .text import TEXT_OVERSIZED, TextScreen

_INVALID = whole_value_finding("fhir_input_invalid")


# The result, and whether its only findings are attachments that were withheld.
Outcome = tuple[GuardedInput, bool]


class Inspector:
    """A guard's settings. Each input gets an inspection of its own."""

    def __init__(
        self,
        limits: ScreeningLimits,
        detectors: tuple[Detector, ...],
        exempt_coded_paths: bool,
    ) -> None:
        self.limits = limits
        self.text = TextScreen(detectors, limits.max_text_characters)
        self.exempt_coded_paths = exempt_coded_paths

    def inspect(self, value: object, is_fhir: bool) -> Outcome:
        """With `is_fhir`, the value is a resource whether or not it says so."""
        try:
            return _Inspection(value, self, is_fhir).run()
        except Unscreenable:
            path = root_path(value) if is_fhir else None
            finding = replace(whole_value_finding(INPUT_LIMIT), element_path=path)
            return GuardedInput(INPUT_MARKER, (finding,)), False


class _Document(NamedTuple):
    """The text of a narrative or an attachment, and where it came from."""

    node: dict[str, Any]
    key: str
    source: str
    is_markup: bool
    narrative: Narrative | None
    wordings: list[str]


class _Inspection:
    _known_places: Places | None = None
    _characters = 0

    def __init__(self, value: object, settings: Inspector, is_fhir: bool) -> None:
        self._settings = settings
        self._is_fhir = is_fhir
        self._snapshot = Snapshot(value, settings.limits, is_fhir)
        self._findings: set[InjectionFinding] = set()
        # Strings that are screened as documents, by container id and key.
        self._decoded: set[tuple[int, str]] = set()
        self._documents: list[_Document] = []
        self._withheld: list[tuple[dict[str, Any], InjectionFinding]] = []

    def run(self) -> Outcome:
        snapshot = self._snapshot
        for node, key in snapshot.refused:
            self._record(node, key, {_INVALID})
        # FHIR's own element names hold no cue, which a test keeps true.
        texts = snapshot.texts
        if chosen_names := snapshot.names - STANDARD_NAMES:
            if not all(map(isinstance, chosen_names, repeat(str))):
                chosen_names = self._drop_other_names(chosen_names)
            texts += chosen_names
        self._spend(sum(map(len, texts)))
        elements = attachment_elements(snapshot.names, chosen_names)
        if (may_hold_binary := "Binary" in texts) or elements:
            for node in find_attachments(snapshot.dicts, elements, may_hold_binary):
                self._read_attachment(node)
        for node, key in snapshot.carriers:
            self._read_carrier(node, key)
        self._screen(texts)
        if not self._findings and not self._withheld:
            return GuardedInput(snapshot.finish(), ()), True
        only_withheld = not self._findings
        for node, finding in self._withheld:
            self._record(node, "data", {finding})
            empty_attachment(node)
        ordered = sorted(self._findings, key=_by_path if self._is_fhir else _by_offsets)
        return GuardedInput(snapshot.finish(), tuple(ordered)), only_withheld

    def _drop_other_names(self, names: set[Any]) -> set[str]:
        """Drop members whose name is not text, except integers outside a resource."""
        for node in self._snapshot.dicts:
            for name in list(node):
                if not isinstance(name, str) and (
                    type(name) is not int or self._in_resource(node)
                ):
                    self._record(node, None, {_INVALID})
                    del node[name]
        return {name for name in names if isinstance(name, str)}

    def _read_attachment(self, node: dict[str, Any]) -> None:
        if not self._in_resource(node):
            return
        self._decoded.add((id(node), "data"))
        max_bytes = self._settings.limits.max_attachment_bytes
        try:
            text, is_markup = decode_attachment(node, max_bytes)
        except Unscreenable as refusal:
            finding = whole_value_finding(refusal.pattern_id, node.get("data"))
            self._withheld.append((node, finding))
        else:
            self._add_document(node, "data", text, is_markup)

    def _read_carrier(self, node: dict[str, Any], key: str) -> None:
        if key == "div" and self._in_resource(node):
            self._decoded.add((id(node), key))
            self._add_document(node, key, node[key], is_markup=True)
        elif (id(node), key) not in self._decoded:
            self._spend(len(node[key]))
            self._snapshot.texts.append(node[key])

    def _add_document(self, node: Any, key: str, source: str, is_markup: bool) -> None:
        self._spend(len(source))
        is_readable = len(source) <= self._settings.limits.max_text_characters
        narrative = read_narrative(source) if is_markup and is_readable else None
        wordings = narrative.wordings() if narrative else [source]
        self._documents.append(
            _Document(node, key, source, is_markup, narrative, wordings)
        )

    def _screen(self, texts: list[str]) -> None:
        """Clear all that can be cleared in one go, then look closely at the rest."""
        text_screen, documents = self._settings.text, self._documents
        batch = texts.copy() if documents else texts
        for document in documents:
            batch += document.wordings
        if suspects := text_screen.suspects(batch, self._characters):
            self._quarantine(suspects.intersection(texts))
        for document in documents:
            self._forward(document, not suspects.isdisjoint(document.wordings))

    def _quarantine(self, suspects: set[str]) -> None:
        found = {each: self._settings.text.findings(each) for each in suspects}
        if flagged := {text: each for text, each in found.items() if each}:
            for node in self._snapshot.queue:
                self._quarantine_members(node, flagged)

    def _forward(self, document: _Document, is_suspect: bool) -> None:
        """Put back the text that was screened, or a marker."""
        node, key, text, is_markup, narrative, _ = document
        findings: set[InjectionFinding] = set()
        if is_suspect or (narrative and not narrative.complete):
            findings = self._settings.text.findings(text, narrative)
        if findings:
            self._record(node, key, findings)
            text = quarantine_marker(findings)
        elif narrative:
            text = narrative.visible_text
        if is_markup:
            text = as_xhtml(text)
        if key == "data":
            refill_attachment(node, text)
        else:
            node[key] = text

    def _quarantine_members(
        self, node: Any, flagged: dict[str, set[InjectionFinding]]
    ) -> None:
        for key, member in list(members_of(node)):
            findings = flagged.get(member) if type(member) is str else None
            if findings and not self._is_exempt(node, key, findings):
                self._record(node, key, findings)
                node[key] = quarantine_marker(findings)
            if key in flagged:
                self._record(node, key, flagged[key])
                del node[key]

    def _is_exempt(self, node: Any, key: Any, found: set[InjectionFinding]) -> bool:
        return (id(node), key) in self._decoded or (
            self._settings.exempt_coded_paths
            and all(finding.pattern_id != TEXT_OVERSIZED for finding in found)
            and is_coded(self._places().steps(node, key))
        )

    def _places(self) -> Places:
        if self._known_places is None:
            self._known_places = Places(self._snapshot.queue[0], self._is_fhir)
        return self._known_places

    def _in_resource(self, node: Any) -> bool:
        return self._is_fhir or bool(self._places().steps(node, None))

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > self._settings.limits.max_total_characters:
            raise Unscreenable(INPUT_LIMIT)

    def _record(self, node: Any, key: Any, findings: set[InjectionFinding]) -> None:
        path = self._places().path(node, key)
        self._findings.update(replace(each, element_path=path) for each in findings)
        if len(self._findings) > self._settings.limits.max_findings:
            raise Unscreenable(INPUT_LIMIT)


def _by_offsets(finding: InjectionFinding) -> tuple[int, int, str, str, str]:
    path = finding.element_path or ""
    return finding.start, finding.end, finding.pattern_id, finding.severity, path


def _by_path(finding: InjectionFinding) -> tuple[str, int, int, str, str, str]:
    return finding.element_path or "", *_by_offsets(finding)
