import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from flake8_openmed_effects.cli import main
from flake8_openmed_effects.project import reader
from flake8_openmed_effects.rules.codes import RULES, explanations

W = "import requests\ndef f(u): requests.post(u)\n"
COMMAND = Path(sys.executable).with_name("openmed-effects")


class Terminal:
    """The command on a real pseudo-terminal."""

    def __init__(self, root, *arguments):
        self._master, slave = pty.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
        self.process = subprocess.Popen(
            [COMMAND, *arguments],
            cwd=root,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
        )
        os.close(slave)
        self.screen = ""

    def answer(self, keys, prompt="quit"):
        seen = ""
        while prompt not in seen:
            seen += os.read(self._master, 4096).decode()
        self.screen += seen
        self._wait_for_raw_mode(prompt == "quit")
        os.write(self._master, keys.encode())

    def _wait_for_raw_mode(self, raw):
        import termios

        # Entering raw mode discards what was typed before it.
        while raw and termios.tcgetattr(self._master)[3] & termios.ICANON:
            os.sched_yield()

    def finish(self):
        try:
            while chunk := os.read(self._master, 4096):
                self.screen += chunk.decode()
        except OSError:  # How Linux says that the other side has closed.
            pass
        os.close(self._master)
        return self.process.wait()


def test_openmed_forms(sample):
    sample.write({"app/a.py": W}, "")
    failed = sample.run("--check")
    assert (failed.returncode, failed.stdout) == (1, "effect_path_unclassified\n")
    assert failed.stderr == "Run `openmed-effects check` to see where.\n"
    assert sample.run().stdout == "effect_path_unclassified\n"
    sample.approve()
    assert sample.run("--check").stdout == "effect_paths_verified\n"
    assert json.loads(sample.run().stdout) == {
        "governed": [],
        "legacy_explicit_opt_in": [],
        "operational": [{"function": "f", "module": "app.a"}],
    }


@pytest.mark.parametrize("arguments", [["--secret"], ["--check", "secret"], ["--che"]])
def test_unknown_arguments_are_not_echoed(sample, arguments):
    done = sample.run(*arguments)
    assert (done.returncode, done.stdout, done.stderr) == (
        2,
        "",
        "effect_arguments_invalid\n",
    )


def test_the_first_code_in_the_table_is_the_status(sample):
    sample.write(
        {"app/a.py": W + "import openmed.interop.openmrs", "app/b.py": "("}, ""
    )
    assert sample.run("--check").stdout == "effect_source_invalid\n"


def test_the_preset_applies_by_itself(sample):
    surfaces = (
        "mcp/server mcp/tool_registry service/app cli/main service/journey_workflows"
    )
    modules = f"{surfaces} agent/workflows interop/fhir_server interop/openmrs"
    files = {f"openmed/{name}.py": "" for name in modules.split()}
    files["scripts/security/effect_paths.json"] = '{"schema_version": 1, "paths": []}'
    files["scripts/backfill.py"] = W
    files["openmed/jobs.py"] = "import openmed.interop.openmrs"
    assert sample.write(files).check() == []
    sample.write({"openmed/cli/main.py": "import openmed.jobs\nwrite_omop_duckdb()"})
    assert [code for code, *_ in sample.places()] == ["OME103", "OME201"]


def test_scan_needs_no_configuration(sample):
    done = sample.write({"app/a.py": W}).run("scan", "--format", "json")
    site = {"path": "app/a.py", "line": 2, "column": 11, "kind": "http.post"}
    row = {
        "module": "app.a",
        "function": "f",
        "effects": {"http.post": 1},
        "sites": [site],
    }
    assert (done.returncode, json.loads(done.stdout)) == (0, {"candidates": [row]})
    assert "app.a:f  http.post" in sample.run("scan").stdout


def test_text_groups_by_file_and_ends_with_the_next_command(sample):
    files = {
        "app/api.py": "import app.a",
        "app/a.py": W + "import openmed.interop.openmrs",
    }
    assert sample.write(files, 'surfaces = ["app.api"]').run("check").stdout == (
        "app/a.py\n"
        "  2:11    OME101 Unreviewed HTTP POST in `app.a:f`\n"
        "  3:1     OME201 Surface `app.api` reaches the legacy module"
        " `openmed.interop.openmrs` through app.a\n"
        "            app/api.py:1 imports app.a\n"
        "            app/a.py:3 imports openmed.interop.openmrs\n"
        "\n"
        "effect_path_unclassified: 2 findings in 1 file.\n"
        "Next: openmed-effects review\n"
    )
    terminal = Terminal(sample.root, "check")
    assert terminal.finish() == 1
    assert "\x1b[31mOME101" in terminal.screen


def test_a_file_name_cannot_drive_the_terminal(sample):
    shown = sample.write({"app/\x1b[2J\n.py": W}, "").run("check").stdout
    assert "app/\\x1b[2J\\n.py" in shown
    assert "\x1b" not in shown


def test_init_keeps_the_file_and_classifies_nothing(sample):
    before = '# Ours.\r\n[project]\r\nname = "app"\r\n'
    api = "from flask import Flask\napp = Flask('a')\n@app.get('/')\ndef home(): ...\n"
    sample.write(
        {"pyproject.toml": before.encode(), "src/app/a.py": W, "src/app/api.py": api}
    )
    assert sample.run("check").stdout.endswith("Next: openmed-effects init\n")
    assert 'surfaces = ["app.api"]' in sample.run("init").stdout
    after = (sample.root / "pyproject.toml").read_bytes().decode()
    assert after.startswith(before)
    assert 'packages = ["src/app"]\r\n' in after
    assert sample.places() == [("OME101", "src/app/a.py", 2)]
    sample.approve()
    sample.run("init")
    assert (sample.root / "pyproject.toml").read_bytes().decode() == after
    assert sample.check() == []


def test_review_on_a_terminal(sample):
    sample.write({"app/a.py": W, "app/z.py": W.replace("post", "put")}, "").approve()
    (sample.root / "app/z.py").unlink()
    sample.write({"app/a.py": W.replace("f(", "g("), "app/b.py": W, "app/c.py": W})
    sample.write({"app/b.py": W.replace("f(", "h("), "app/c.py": W.replace("f(", "i(")})
    terminal = Terminal(sample.root, "review")
    terminal.answer("m")
    terminal.answer("r")
    terminal.answer("Sends referrals\n", prompt="Reason")
    terminal.answer("g")
    terminal.answer("s")
    terminal.answer("d")
    assert terminal.finish() == 0
    assert "requests.post(u)" in terminal.screen
    rows = [
        (r["function"], r["classification"], r.get("reason"))
        for r in sample.manifest()["paths"]
    ]
    assert rows == [("g", "operational", None), ("h", "governed", "Sends referrals")]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_review_keeps_what_was_decided(sample, stop):
    sample.write({"app/a.py": W, "app/b.py": W}, "")
    terminal = Terminal(sample.root, "review")
    terminal.answer("o")
    terminal.answer("")
    terminal.process.send_signal(stop)
    assert terminal.finish() != 0
    assert "Traceback" not in terminal.screen
    assert sample.places() == [("OME101", "app/b.py", 2)]


KILLED_IN_MID_WRITE = """
import os, signal
from flake8_openmed_effects.cli.main import main
os.fsync = lambda descriptor: os.kill(os.getpid(), signal.SIGKILL)
main(["review", "--classify", "governed", "--match", "*"])
"""


def test_a_review_killed_in_mid_write_loses_nothing(sample):
    sample.write({"app/a.py": W}, "").approve()
    before = sample.write({"app/b.py": W}).manifest()
    assert (
        sample.tool("python", "-c", KILLED_IN_MID_WRITE).returncode == -signal.SIGKILL
    )
    assert sample.manifest() == before


@pytest.mark.parametrize(
    "arguments",
    [
        ["review"],
        ["review", "--classify", "governed"],
        ["review", "--classify", "governed", "--match", "nothing"],
        ["review", "--move", "app.a:g", "app.a:f"],
        ["explain", "OME999"],
        ["check", "missing"],
        ["why", "nothing"],
    ],
)
def test_wrong_usage(sample, arguments):
    done = sample.write({"app/a.py": W}, "").run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1


def test_a_bug_of_ours_fails_closed_and_quotes_nothing(sample, monkeypatch, capsys):
    def fail(*arguments):
        raise ValueError("patient text")

    monkeypatch.setattr(reader, "extract", fail)
    sample.write({"app/a.py": ""}, "")
    assert main.main(["--check", str(sample.root)]) == 1
    printed = capsys.readouterr()
    assert printed.out == "effect_inventory_failed\n"
    assert "patient" not in printed.err


@pytest.mark.parametrize("code", RULES)
@pytest.mark.parametrize("example", ["bad", "good"])
def test_each_rule_has_examples_that_hold(sample, code, example):
    files = getattr(explanations()[code], example)
    sample.write({"clinic/__init__.py": ""} | files, 'packages = ["clinic"]')
    assert {found[0] for found in sample.places()} == (
        {code} if example == "bad" else set()
    )


def test_explain(sample):
    shown = sample.run("explain", "ome110").stdout
    assert shown.startswith("OME110 Reviewed effects changed")
    assert "Fails: clinic/slots.py" in shown
