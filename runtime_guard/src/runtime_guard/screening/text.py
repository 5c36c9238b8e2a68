"""Screen single strings with the built-in detector and the user's own."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from .detection import cue_detector
from .findings import InjectionFinding, quarantine_marker, whole_value_finding
from .narrative import as_xhtml, read_narrative
from .places import READABLE_NAMES

Detector: TypeAlias = Callable[[str], Iterable[InjectionFinding]]

TEXT_OVERSIZED = "fhir_text_oversized"
_PATTERN_ID = re.compile(r"[a-z][a-z0-9_]{0,63}")


class ScreenedText(NamedTuple):
    forwarded: str
    findings: set[InjectionFinding]


class TextScreen:
    def __init__(self, detectors: tuple[Detector, ...], max_characters: int) -> None:
        self._cues = cue_detector()
        self._detectors = detectors
        self._max_characters = max_characters

    def plain(self, text: str) -> ScreenedText:
        if len(text) > self._max_characters:
            findings = {whole_value_finding(TEXT_OVERSIZED, text)}
        else:
            findings = self._cues.find(text) | self._custom_findings(text)
        return ScreenedText(quarantine_marker(findings) if findings else text, findings)

    def markup(self, source: str) -> ScreenedText:
        """Screen XHTML or HTML, and rebuild it from the text that was screened."""
        if len(source) > self._max_characters:
            marker, findings = self.plain(source)
            return ScreenedText(as_xhtml(marker), findings)
        narrative = read_narrative(source)
        findings = self._cues.find(source, narrative)
        if not narrative.complete:
            findings.add(whole_value_finding("fhir_narrative_invalid", source))
        for reading in narrative.readings if self._detectors else ():
            for finding in self._custom_findings(reading.text):
                start, end = reading.source_span(*finding.offsets)
                findings.add(replace(finding, start=start, end=end))
        text = quarantine_marker(findings) if findings else narrative.visible_text
        return ScreenedText(as_xhtml(text), findings)

    def flagged_among(self, distinct: set[str]) -> dict[str, ScreenedText]:
        """`plain` for each text that has a finding."""
        if self._detectors or max(map(len, distinct), default=0) > self._max_characters:
            suspects = distinct
        else:
            # FHIR's own element names hold no cue, which a test keeps true.
            suspects = self._cues.suspects(list(distinct - READABLE_NAMES))
        flagged = {}
        for text in suspects:
            if (screened := self.plain(text)).findings:
                flagged[text] = screened
        return flagged

    def _custom_findings(self, text: str) -> set[InjectionFinding]:
        findings: set[InjectionFinding] = set()
        for detector in self._detectors if text else ():
            try:
                findings.update(_checked(each, len(text)) for each in detector(text))
            except Exception:  # fail closed, and drop a message that may quote the text
                findings.add(whole_value_finding("detector_failed", text))
        return findings


def _checked(finding: InjectionFinding, length: int) -> InjectionFinding:
    """A user's finding, if it is in range and its id can go into a marker or log."""
    if not _PATTERN_ID.fullmatch(finding.pattern_id) or finding.end > length:
        raise ValueError("invalid finding")
    start, end = map(int, finding.offsets)
    return InjectionFinding(finding.pattern_id, start, end, finding.severity)
