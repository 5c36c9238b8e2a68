"""The action, the pre-commit hooks and the workflows, run or checked locally."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

WRITE = "def send_chart(client):\n    client.post('/')\n"


def documented(checkout, marker):
    """The one YAML example of the manual that holds `marker`."""
    text = (checkout / "docs/ci.md").read_text()
    [block] = [b for b in re.findall(r"```yaml\n(.*?)```", text, re.S) if marker in b]
    return block


@pytest.fixture
def run_action(sample, checkout, tmp_path_factory, installs_afresh):
    """Runs each step as the runner would; gives the steps by name, and the summary."""
    action = yaml.safe_load((checkout / "action.yml").read_bytes())
    steps, temp = action["runs"]["steps"], tmp_path_factory.mktemp("runner")
    if not installs_afresh:
        semgrep = Path(os.environ["OPENMED_EFFECTS_SEMGREP"])
        (temp / "openmed-effects").symlink_to(sys.prefix)
        (temp / "openmed-effects-semgrep").symlink_to(semgrep.parents[1])
        steps = [step for step in steps if step["name"] != "Install"]

    def run(inputs):
        context = {f"inputs.{k}": v["default"] for k, v in action["inputs"].items()}
        context |= {f"inputs.{k}": v for k, v in inputs.items()} | {
            "runner.temp": str(temp)
        }
        runner = {
            "RUNNER_TEMP": str(temp),
            "GITHUB_ACTION_PATH": str(checkout),
            "GITHUB_STEP_SUMMARY": str(temp / "summary.md"),
        }
        done = {}
        for step in steps:
            variables = runner | {
                name: re.sub(r"\$\{\{ (\S+) }}", lambda m: context[m[1]], value)
                for name, value in step["env"].items()
            }
            shell = shutil.which("bash"), "--noprofile", "--norc", "-eo", "pipefail"
            done[step["name"]] = sample.tool(*shell, "-c", step["run"], env=variables)
        return done, (temp / "summary.md").read_text()

    return run


def test_the_action_annotates_a_pull_request(sample, commit, run_action):
    root = "my svc; $(false)"
    sample.write({f"{root}/clinic/__init__.py": ""}).run("init", root)
    sample.run("rules", root)
    base = commit()
    shadows = dict.fromkeys(["venv.py", "pip.py", "ruff.py"], "raise SystemExit(9)\n")
    sample.write(shadows | {f"{root}/clinic/charts.py": WRITE})
    commit()
    inputs = {"root": root, "base": base, "python": sys.executable}
    done, summary = run_action(
        inputs | {"sarif-file": "out.sarif", "check-rules": "true"}
    )
    assert [name for name, step in done.items() if step.returncode] == ["Lint"]
    assert done["Lint"].stdout.startswith(
        f"::error file={root}/clinic/charts.py,line=2,"
    )
    assert "- **OME101**" in summary
    assert "### Effects gained" in summary
    log = json.loads((sample.root / "out.sarif").read_text())
    assert len(log["runs"][0]["results"]) == 1


def test_the_hooks_stop_an_unreviewed_write(
    sample, checkout, git, commit, tmp_path_factory, installs_afresh
):
    source = tmp_path_factory.mktemp("hooks")
    for name in ".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(checkout / name, source)
    shutil.copytree(
        checkout / "flake8_openmed_effects", source / "flake8_openmed_effects"
    )
    git("init", "--quiet", cwd=source)
    config = yaml.safe_load(documented(checkout, "hooks:"))
    [repository] = config["repos"]
    repository |= {"repo": str(source), "rev": commit(source)}
    for hook in () if installs_afresh else repository["hooks"]:
        hook["language"] = "system"
    files = {".pre-commit-config.yaml": json.dumps(config), "clinic/__init__.py": WRITE}
    sample.write(files, 'packages = ["clinic"]')
    home = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}

    def verdicts():
        git("add", "--all")
        output = sample.tool("pre-commit", "run", env=home).stdout
        return re.findall(r"\.(Passed|Failed)$", output, re.M)

    assert verdicts() == ["Failed", "Failed"]
    sample.approve()
    sample.run("rules")
    assert verdicts() == ["Passed", "Passed"]


def test_the_workflows_pass_their_linters(checkout, validators, tmp_path):
    example = tmp_path / "example.yml"
    example.write_text(documented(checkout, "pull_request"))
    workflows = sorted((checkout / ".github/workflows").iterdir())
    for command in (
        [validators / "bin/actionlint", *workflows, example],
        ["zizmor", "--offline", "--strict-collection", ".github", "action.yml"],
        ["check-jsonschema", "--builtin-schema=vendor.github-actions", "action.yml"],
    ):
        done = subprocess.run(command, cwd=checkout, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_the_manual_lists_the_inputs_of_the_action(checkout):
    action = yaml.safe_load((checkout / "action.yml").read_bytes())
    manual = (checkout / "docs/ci.md").read_text()
    assert [name for name in action["inputs"] if f"| `{name}` |" not in manual] == []
