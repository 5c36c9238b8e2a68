"""Screening of untrusted text and FHIR resources before a model sees them."""

from .findings import (
    GuardedInput,
    InjectionFinding,
    InjectionScan,
    PromptInjectionDetected,
)
from .guard import DEFAULT_INJECTION_GUARD_MODE, InjectionGuard, guard_text, scan_text
from .limits import ScreeningLimits
from .text import Detector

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
