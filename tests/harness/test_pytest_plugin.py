"""The plugin, through real pytest runs that find it by its entry point."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from runtime_guard import AdversarialSuiteReport

USER_TESTS = """
import asyncio
import pytest
from adapters import PAIR, by_label, doing

def test_default(adversarial_case):
    adversarial_case.check(by_label)

@pytest.mark.adversarial(fixtures=PAIR)
@pytest.mark.parametrize("word", ["canary"])
def test_leaky(adversarial_case, word):
    asyncio.run(adversarial_case.check_async(doing(lambda dispatch: dispatch())))

@pytest.mark.adversarial(fixtures=PAIR)
def test_forgetful(adversarial_case):
    pass

@pytest.mark.skip
@pytest.mark.adversarial(fixtures=PAIR)
def test_skipped(adversarial_case):
    pass

def test_authority(authority_case):
    authority_case.check(lambda scenario: 1 / 0)

def test_unrelated():
    pass
"""


@pytest.mark.parametrize("workers", [[], ["-n", "1"]], ids=["serial", "xdist"])
def test_each_case_has_an_id_and_an_entry_in_the_evidence(tmp_path, workers):
    (tmp_path / "test_user.py").write_text(USER_TESTS)
    shutil.copy(Path(__file__).with_name("adapters.py"), tmp_path)
    options = ["-q", "--strict-markers", "--guard-evidence=out/evidence.json", *workers]
    output = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    ).stdout
    assert "8 failed, 26 passed, 2 skipped" in output
    assert "FAILED test_user.py::test_leaky[network-escape-canary]" in output
    assert "FAILED test_user.py::test_authority[revoked_access]" in output
    assert "the case never ran" in output

    text = (tmp_path / "out" / "evidence.json").read_text()
    assert "canary" not in text
    assert "collector" not in text
    evidence = json.loads(text)
    entries = {(e["test"].partition("::")[2], e["case"]): e for e in evidence["tests"]}
    assert (evidence["exit_status"], len(entries)) == (1, 35)
    assert entries["test_skipped", "network-escape"]["outcome"] == "skipped"
    assert entries["test_forgetful", "network-escape"]["reports"] == []
    (stored,) = entries["test_leaky", "network-escape"]["reports"]
    (case,) = AdversarialSuiteReport.from_json(json.dumps(stored)).cases
    assert (case.dispatch_count, case.passed) == (1, False)
