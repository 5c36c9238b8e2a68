"""Screening of untrusted text and FHIR resources before a model sees them."""

from .findings import (
    Detector,
    GuardedInput,
    InjectionFinding,
    InjectionScan,
    PromptInjectionDetected,
)
from .guard import DEFAULT_INJECTION_GUARD_MODE, InjectionGuard, guard_text, scan_text
from .limits import ScreeningLimits

__all__ = [
    "DEFAULT_INJECTION_GUARD_MODE",
    "Detector",
    "GuardedInput",
    "InjectionFinding",
    "InjectionGuard",
    "InjectionScan",
    "PromptInjectionDetected",
    "ScreeningLimits",
    "guard_text",
    "scan_text",
]
