"""Screen single strings with the built-in detector and the user's own."""

import re
from dataclasses import replace

from .detection import cue_detector
from .findings import Detector, InjectionFinding, whole_value_finding
from .renderer import Narrative

TEXT_OVERSIZED = "fhir_text_oversized"
_PATTERN_ID = re.compile(r"[a-z][a-z0-9_]{0,63}")


class TextScreen:
    def __init__(self, detectors: tuple[Detector, ...], max_characters: int) -> None:
        self._cues = cue_detector()
        self._detectors = detectors
        self._max_characters = max_characters

    def suspects(self, texts: list[str], characters: int) -> set[str]:
        """The texts, of that length in all, in which `findings` might find any."""
        if self._detectors:
            return set(texts)
        if characters <= self._max_characters:
            return self._cues.suspects(texts)
        oversized = {text for text in texts if len(text) > self._max_characters}
        return oversized | self._cues.suspects(list(set(texts) - oversized))

    def findings(
        self, text: str, markup: Narrative | None = None
    ) -> set[InjectionFinding]:
        """What is wrong with a text, or with markup and what it reads as."""
        if len(text) > self._max_characters:
            return {whole_value_finding(TEXT_OVERSIZED, text)}
        findings = self._cues.find(text, markup)
        if markup is None:
            return findings | self._custom_findings(text)
        if not markup.complete:
            findings.add(whole_value_finding("fhir_narrative_invalid", text))
        for reading in markup.readings:
            for finding in self._custom_findings(reading.text):
                start, end = reading.source_span(*finding.offsets)
                findings.add(replace(finding, start=start, end=end))
        return findings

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
