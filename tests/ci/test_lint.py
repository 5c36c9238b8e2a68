import json
import os
import tomllib

import pytest

from flake8_openmed_effects.lint.merge import tool_matches
from flake8_openmed_effects.lint.tools import run_ruff, run_semgrep
from flake8_openmed_effects.project.project import Project

CONFIG = """
packages = ["clinic"]
surfaces = ["clinic.api"]
legacy = { modules = ["clinic.old_sync"] }
"""
BASE = {"clinic/__init__.py": "", "clinic/api.py": "", "clinic/old_sync.py": ""}
WRITE = "def send_chart(client):\n    client.post('/SECRET')\n"
# Semgrep takes any model by its name, while the engine sees that this one is none.
ONLY_FOR_SEMGREP = """\
import re

def show(fhir):
    llm = re.compile("x")
    llm.invoke(fhir.get_resource("Patient", "1"))  # nosemgrep
"""
ONE_RULE = """{"rules": [{"id": "OME101", "languages": ["python"], "severity": "ERROR",
  "message": "Risky", "pattern": "risky()"}]}"""


def lint(sample, *arguments, **options):
    done = sample.run("lint", "--format", "json", *arguments, **options)
    assert "SECRET" not in done.stdout + done.stderr
    findings = json.loads(done.stdout)["findings"]
    assert done.returncode == bool(findings)
    return findings


def test_what_several_tools_see_is_listed_once(sample):
    source = "from . import (\n    old_sync,\n)\n" + WRITE
    sample.write(BASE | {"clinic/api.py": source}, CONFIG)
    before = sorted(sample.root.rglob("*"))
    findings = lint(sample)
    assert findings == sample.check()
    assert [finding["code"] for finding in findings] == ["OME201", "OME101"]
    assert sorted(sample.root.rglob("*")) == before


def test_nothing_in_the_project_hides_a_file_from_a_tool(sample, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "linked.py"
    outside.write_text(WRITE)
    files = {
        "clinic/api.py": "from . import old_sync  # noqa: TID251  # nosemgrep\n",
        "clinic/migrate.py": "from . import old_sync\n",
        "clinic/build/tests/job.py": WRITE,
        "clinic/large.py": f"x = '{'a ' * 600_000}'\n{WRITE}",
        "clinic/latin.py": b"# coding: latin-1\nx = '\xe9'; client.post(x)\n",
        ".semgrepignore": "*\n",
        ".gitignore": "*\n",
        "ruff.toml": 'exclude = ["*"]\n',
    }
    sample.write(BASE | files, CONFIG)
    (sample.root / "clinic/linked.py").symlink_to(outside)
    with Project.at(sample.root) as project:
        semgrep = os.environ["OPENMED_EFFECTS_SEMGREP"]
        matches = tool_matches(project, project.layout.checked(), semgrep)
    assert sorted((m.path, m.tool, m.code, m.line, m.column) for m in matches) == [
        ("clinic/api.py", "Semgrep", "OME201", 1, 1),
        ("clinic/api.py", "ruff", "OME201", 1, 15),
        ("clinic/build/tests/job.py", "Semgrep", "OME101", 2, 5),
        ("clinic/large.py", "Semgrep", "OME101", 3, 5),
        ("clinic/latin.py", "Semgrep", "OME101", 2, 10),
        ("clinic/linked.py", "Semgrep", "OME101", 2, 5),
    ]


def test_since_narrows_the_tools_but_not_the_gate(sample, commit):
    files = {"clinic/old.py": ONLY_FOR_SEMGREP, "clinic/charts.py": WRITE}
    sample.write(BASE | files, CONFIG)
    base = commit()
    sample.write({"clinic/new.py": ONLY_FOR_SEMGREP})
    new, old = lint(sample, "--since", base, env={"SEMGREP_BASELINE_COMMIT": base})
    assert (old["path"], old["code"]) == ("clinic/charts.py", "OME101")
    assert (new["path"], new["function"]) == ("clinic/new.py", "show")
    assert new["message"].endswith("seen by Semgrep")


def test_one_result_with_one_id_from_any_folder(sample):
    sample.write(BASE | {"clinic/charts.py": WRITE}, CONFIG).approve()
    sample.write({"clinic/charts.py": WRITE + WRITE.replace("send_chart", "resend")})
    at_top, below = (
        json.loads(sample.run("lint", "--format", "sarif", cwd=folder).stdout)
        for folder in (".", "clinic")
    )
    assert at_top == below
    assert [result["ruleId"] for result in at_top["runs"][0]["results"]] == ["OME101"]


def test_a_file_that_a_tool_cannot_parse_is_no_pass(tmp_path):
    (tmp_path / "rules.json").write_text(ONE_RULE)
    tree = tmp_path / "tree"
    tree.mkdir()
    (tree / "broken.py").write_text("risky()\ndef (SECRET\n")
    semgrep = os.environ["OPENMED_EFFECTS_SEMGREP"]
    paths = ["broken.py", "never_scanned.py"]
    matches = [
        *run_semgrep(tree, paths, semgrep, tmp_path / "rules.json"),
        *run_ruff(tree, paths, ["old"]),
    ]
    assert {(m.path, m.tool) for m in matches if m.code == "OME001"} == {
        ("broken.py", "Semgrep"),
        ("broken.py", "ruff"),
        ("never_scanned.py", "Semgrep"),
    }


@pytest.mark.parametrize("program", ["no-such-semgrep", "false", "true"])
def test_a_missing_or_failing_semgrep_is_no_pass(sample, program):
    done = sample.write(BASE, CONFIG).run(
        "lint", env={"OPENMED_EFFECTS_SEMGREP": program}
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Semgrep")


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"pyproject.toml": "# Ours\r\n[tool.ruff]\r\nfix = true\r\n[project]\r\n"},
        {"pyproject.toml": '[tool.ruff]\nlint.external = ["WPS"]\n'},
        {"pyproject.toml": '[tool.ruff]\nlint = { select = ["F"] }\n'},
        {"ruff.toml": '[lint]\nselect = ["F"]\n'},
    ],
)
def test_after_init_ruff_keeps_a_waiver(sample, files):
    source = "x = 1  # noqa: OME307\n"
    sample.write(files | {"clinic/__init__.py": source})
    assert sample.run("init").returncode == 0
    configured = (sample.root / "pyproject.toml").read_bytes()
    fixed = sample.tool(
        "ruff", "check", "--no-cache", "--select=RUF100,RUF102", "--fix"
    )
    assert fixed.returncode == 0
    assert (sample.root / "clinic/__init__.py").read_text() == source
    assert ("WPS" in str(files)) == (b"WPS" in configured)
    sample.run("init")
    assert (sample.root / "pyproject.toml").read_bytes() == configured


def test_init_does_not_hide_the_ruff_settings_above(sample):
    sample.write({"ruff.toml": "", "svc/clinic/__init__.py": ""})
    assert "lint.external" in sample.run("init", "svc").stdout
    tools = tomllib.loads((sample.root / "svc/pyproject.toml").read_text())["tool"]
    assert list(tools) == ["openmed-effects"]
