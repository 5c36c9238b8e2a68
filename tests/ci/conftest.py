import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

# `make test` puts Semgrep and the validators inside the tests' own environment.
ENVIRONMENT = Path(sys.prefix)
SEMGREP = (
    os.environ.get("OPENMED_EFFECTS_SEMGREP") or ENVIRONMENT / "semgrep/bin/semgrep"
)


@pytest.fixture(autouse=True)
def isolated(monkeypatch):
    """No settings of the user's, or of a CI runner's, and no telemetry."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_")):
            monkeypatch.delenv(name)
    variables = {
        "OPENMED_EFFECTS_SEMGREP": str(SEMGREP),
        "SEMGREP_SEND_METRICS": "off",
        "SEMGREP_ENABLE_VERSION_CHECK": "0",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "PATH": f"{ENVIRONMENT / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture
def validators():
    return ENVIRONMENT / "validators"


@pytest.fixture
def installs_afresh():
    """By day, the hook and the action borrow the environment of the tests."""
    return os.environ.get("HYPOTHESIS_PROFILE") == "nightly"


@pytest.fixture
def git(sample):
    def run(*arguments, cwd="."):
        author = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
        command = ["git", *author, *map(str, arguments)]
        return subprocess.check_output(
            command, cwd=sample.root / cwd, text=True
        ).strip()

    run("init", "--quiet", "--initial-branch=main")
    return run


@pytest.fixture
def commit(git):
    def run(cwd="."):
        git("add", "--all", cwd=cwd)
        git("commit", "--quiet", "--allow-empty", "--message=Step", cwd=cwd)
        return git("rev-parse", "HEAD", cwd=cwd)

    return run


@pytest.fixture
def semgrep(sample):
    return lambda *arguments, **options: sample.tool(SEMGREP, *arguments, **options)


@pytest.fixture
def plain_scan(semgrep):
    """The code, path and line of each match of the project's committed rules."""

    def run(cwd=".", config="semgrep_rules"):
        done = semgrep("scan", "--config", config, "--json", "--strict", cwd=cwd)
        report = json.loads(done.stdout)
        assert report["errors"] == []
        return {
            (found["extra"]["metadata"]["code"], found["path"], found["start"]["line"])
            for found in report["results"]
        }

    return run
