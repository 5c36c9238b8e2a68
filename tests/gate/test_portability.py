"""What must hold for the Python releases that the tests do not run on."""

import re
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, `re` matches these wrongly. An atomic group does the same job."""
    sources = [
        path
        for package in ("flake8_openmed_effects", "runtime_guard/src")
        for path in (REPOSITORY / package).rglob("*.py")
        if path.parent.name != "semgrep"  # Semgrep runs these, with its own engine.
    ]
    assert sources
    assert [p.name for p in sources if POSSESSIVE_GROUP.search(p.read_text())] == []
