"""Small model-labelled projects, each with the findings that it must give.

In `cases/`, `== name` starts a case, whose first file is `clinic/app.py`. `-- path`
starts another file, and `-- config` further settings. A line that must be reported
ends in a comment with the code.
"""

import re
from pathlib import Path

import pytest

from flake8_openmed_effects.project.project import Project
from flake8_openmed_effects.project.store import Options
from flake8_openmed_effects.rules.gate import Gate

CONFIG = """packages = ["clinic"]
tenant = { column = "tenant_id", tables = ["patient", "appointment"] }
"""
LABEL = re.compile(r"  # (OME\d+)$", re.MULTILINE)


def sections(marker, text):
    _, *parts = re.split(rf"(?m)^{marker} (.+)\n", text)
    return zip(parts[::2], parts[1::2], strict=True)


CASES = [
    pytest.param(dict(sections("--", f"-- clinic/app.py\n{body}")), id=name)
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for name, body in sections("==", path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("files", CASES)
def test_case(sample, reading, files):
    expected = {
        (label[1], path, text.count("\n", 0, label.start()) + 1)
        for path, text in files.items()
        for label in LABEL.finditer(text)
    }
    sources = {path: LABEL.sub("", text) for path, text in files.items()}
    config = CONFIG + sources.pop("config", "")
    sample.write({"clinic/__init__.py": "", **sources}, config)
    with Project.at(sample.root, Options(use_cache=False)) as project:
        findings = Gate(project).findings()
    found = {(f.code, f.path, f.line) for f in findings if f.code[3] in "03"}
    assert found == expected
