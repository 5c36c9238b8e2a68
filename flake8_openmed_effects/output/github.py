"""GitHub's workflow commands, and the step summary."""

from collections.abc import Sequence

from ..rules.codes import RULES, explanations
from ..rules.finding import Finding, status_of
from .markdown import chain_items, code, prose
from .text import Page, plural, printable

# GitHub drops a step's whole summary past 1 MiB.
_SUMMARY_BYTES = 1_000_000
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(page: Page, findings: Sequence[Finding]) -> str:
    lines = [*(_annotation(page, finding) for finding in findings), status_of(findings)]
    return "\n".join(lines) + "\n"


def summary(page: Page, findings: Sequence[Finding]) -> str:
    """Every finding, since GitHub shows only ten annotations for a step."""
    count = plural(len(findings), "finding")
    parts = [f"## openmed-effects: {code(status_of(findings))}, {count}\n\n"]
    room = _SUMMARY_BYTES
    for shown, finding in enumerate(findings):
        place = code(page.place(finding.path, finding.line))
        lines = [f"- **{finding.code}** {place} {prose(finding.message)}"]
        item = "\n".join([*lines, *chain_items(page, finding.chain), ""])
        room -= len(item.encode())
        if room < 0:
            parts.append(
                f"\nThe log of this step holds {len(findings) - shown} more.\n"
            )
            break
        parts.append(item)
    for each in sorted({finding.code for finding in findings}):
        parts.append(f"\n**{each}**: {explanations()[each].advice}\n")
    return "".join(parts) + "\n"


def _annotation(page: Page, finding: Finding) -> str:
    properties = {
        "file": page.place(finding.path),
        "line": str(finding.line),
        "col": str(finding.column),
        "title": f"{finding.code} {RULES[finding.code].title}",
    }
    listed = ",".join(
        f"{name}={printable(value.translate(_IN_PROPERTY))}"
        for name, value in properties.items()
    )
    lines = [
        finding.message,
        *(f"{page.place(hop.path, hop.line)} {hop.action}" for hop in finding.chain),
        explanations()[finding.code].advice,
    ]
    # The runner prints the message, so none of its lines may look like a command.
    message = "\n".join(f"- {printable(line)}" for line in lines).removeprefix("- ")
    return f"::error {listed}::{message.translate(_IN_MESSAGE)}"
