"""Each test starts Semgrep once, so its project holds many cases."""

import re

import pytest
import yaml

SCOPES = """\
@register(client.post("decorator"))
async def reviewed(default=client.post("default")):
    client.post("body")
    def inner():
        client.post("inner")  # OME101

class Ward(Base, metaclass=Meta):
    client.post("class")  # OME101
    def admit(self):
        client.post("method")
        def admit():
            client.post("namesake inside")  # OME101
    def reviewed(self):
        client.post("namesake in a class")  # OME101

def admit():
    client.post("namesake outside")  # OME101

def outer():
    client.post("parent")  # OME101
    def deep():
        client.post("nested")

def deep():
    def outer():
        client.post("the other way round")  # OME101

class Settings:
    client.post("class body")
    def load(self):
        client.post("method of a reviewed class")  # OME101

client.post("module")
"""
REVIEWED = "reviewed", "Ward.admit", "outer.deep", "Settings", "_module"

LOOK_ALIKES = """\
import queue
from importlib import import_module as load
from unittest.mock import patch as replace
from urllib.request import urlopen as fetch

import duckdb
from fastapi import FastAPI

app = FastAPI()

@app.post("/dose")
def dose():
    queue.Queue().put(1)

def beds(db):
    return db.execute("SELECT id FROM bed")

def cohort():
    return duckdb.connect().sql("SELECT 1")

def renamed():
    return load("json"), replace("time.time"), fetch("https://terms.invalid")

def probe(client, is_brief):
    verb = "head" if is_brief else "get"
    return getattr(client, verb)("/")

def measure(client, name):
    return getattr(client, name)
"""

PLANTED = """\
import httpx
from clinic import old_sync  # OME201
from .old_sync import upload  # OME201

def planted(db, client, verb, plugins):
    httpx.post("https://lab.invalid")  # OME101
    db.execute("DELETE FROM visit")  # OME102
    client.push_chart()  # OME103
    getattr(client, verb)()  # OME104
    client.sendmail()  # OME105
    return plugins.Uploader  # OME202
"""
POLICY = """
packages = ["clinic"]
exclude = ["clinic/vendored"]
surfaces = ["clinic.api"]
writers = ["push_chart"]
legacy = { modules = ["clinic.old_sync"], names = ["Uploader"] }
"""
WRITE = "def send_chart(client):\n    client.post('/')\n"


def marked(path, text):
    return {
        (mark[1], path, number)
        for number, line in enumerate(text.splitlines(), 1)
        if (mark := re.search(r"# (OME\d+)$", line))
    }


@pytest.fixture
def clinic(sample):
    files = {
        "clinic/__init__.py": "",
        "clinic/api.py": "",
        "clinic/old_sync.py": "def upload(): ...\n",
        "clinic/migrate.py": "from clinic import old_sync\n",
        "clinic/vendored/client.py": WRITE,
        "clinic/charts.py": WRITE,
        "clinic/reads.py": LOOK_ALIKES,
    }
    sample.write(files, POLICY).approve()
    return sample


def test_only_the_reviewed_function_is_exempt(sample, plain_scan):
    odd = "clinic/a[1] *\n.py"
    files = {"clinic/__init__.py": "", "clinic/wards.py": SCOPES, odd: WRITE}
    sample.write(files | {"clinic/a1 x_.py": WRITE}, 'packages = ["clinic"]')
    for function in REVIEWED:
        sample.approve(f"clinic.wards:{function}")
    sample.approve("clinic.a[[]*")
    assert sample.run("rules").returncode == 0
    expected = marked("clinic/wards.py", SCOPES) | {("OME101", "clinic/a1 x_.py", 2)}
    assert plain_scan() == expected == set(sample.places())


def test_rules_of_a_passing_project_report_only_what_is_planted(clinic, plain_scan):
    assert clinic.check() == []
    clinic.run("rules")
    beside_a_review = WRITE + "def other(client):\n    client.post('/')  # OME101\n"
    planted = {"clinic/api.py": PLANTED, "clinic/charts.py": beside_a_review}
    clinic.write(planted | {"clinic/new/job.py": beside_a_review})
    assert plain_scan() == {
        *marked("clinic/api.py", PLANTED),
        ("OME101", "clinic/charts.py", 4),
        ("OME101", "clinic/new/job.py", 2),
        ("OME101", "clinic/new/job.py", 4),
    }


def test_both_engines_match_a_continued_f_string_with_either_line_end(
    sample, plain_scan
):
    source = b'def wipe(c, t):\n    c.execute(f"DELETE \\\nFROM {t}")\n'
    files = {"app/lf.py": source, "app/crlf.py": source.replace(b"\n", b"\r\n")}
    sample.write(files, 'packages = ["app"]').run("rules")
    expected = {("OME102", path, 2) for path in files}
    assert plain_scan() == expected == set(sample.places())
    sample.approve()
    first, second = sample.manifest()["paths"]
    assert first["effects"] == second["effects"]


def test_rules_of_a_project_below_the_repository_top(sample, commit, plain_scan):
    sample.write({"svc/app/__init__.py": "", "svc/app/charts.py": WRITE})
    sample.run("init", "svc")
    sample.run("review", "svc", "--classify", "governed", "--match", "*")
    sample.run("rules", "svc")
    sample.write({"svc/app/labs.py": WRITE})
    commit()
    assert plain_scan(cwd="svc") == {("OME101", "app/labs.py", 2)}


def test_every_rule_passes_its_samples(clinic, semgrep):
    clinic.run("rules")
    folder = clinic.root / "semgrep_rules"
    count = 0
    for path in folder.glob("*.yaml"):
        annotated = path.with_suffix(".pyi").read_text()
        for rule in yaml.safe_load(path.read_bytes())["rules"]:
            count += 1
            assert re.search(rf"# ruleid: .*\b{rule['id']}\b", annotated)
            assert rule["message"].startswith(rule["metadata"]["code"])
            assert rule["metadata"]["cwe"].startswith("CWE-")
    done = semgrep("--test", "semgrep_rules")
    assert f"{count}/{count}: ✓ All tests passed" in done.stdout
    assert done.returncode == 0


def test_look_alikes_stand_under_a_label_of_their_own(clinic):
    clinic.run("rules")
    text = (clinic.root / "semgrep_rules/exemptions.yaml").read_text()
    assert re.search(r'# Reviewed.*\n.*"send_chart"', text)
    assert re.search(r'# Look-alikes.*\n.*"beds"', text)
    assert '"measure"' not in text


def test_check_notices_stale_rules_and_writes_nothing(clinic):
    folder = clinic.root / "semgrep_rules"
    assert clinic.run("rules", "--check").returncode == 1
    assert not folder.exists()
    clinic.run("rules", env={"PYTHONHASHSEED": "1"})
    assert clinic.run("rules", "--check", env={"PYTHONHASHSEED": "2"}).returncode == 0
    clinic.write({"clinic/labs.py": WRITE}).approve()
    stale = clinic.run("rules", "--check")
    assert stale.returncode == 1
    assert "semgrep_rules/exemptions.yaml is out of date" in stale.stdout


def test_only_its_own_files_are_replaced_or_removed(clinic):
    folder = clinic.root / "semgrep_rules"
    clinic.write({"semgrep_rules/team.yaml": "rules: []\n"}).run("rules")
    (folder / "old.yaml").write_bytes((folder / "OME101.yaml").read_bytes())
    clinic.run("rules")
    assert (folder / "team.yaml").exists()
    assert not (folder / "old.yaml").exists()
    clinic.write({"semgrep_rules/OME101.yaml": "rules: []\n"})
    assert clinic.run("rules").returncode == 2
    assert (folder / "OME101.yaml").read_text() == "rules: []\n"


def test_the_samples_are_no_part_of_a_project_without_packages(sample):
    sample.write({"app.py": ""}, "").run("rules")
    assert sample.check() == []


def test_no_rules_come_from_a_project_that_cannot_be_read(clinic):
    done = clinic.write({"clinic/broken.py": "def ("}).run("rules")
    assert (done.returncode, "OME001" in done.stdout) == (1, True)
    assert not (clinic.root / "semgrep_rules").exists()
