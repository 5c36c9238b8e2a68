"""Through the real flake8."""

import json

import pytest

W = "import requests\ndef f(u): requests.post(u)\n"
BAN = (
    'packages = ["app"]\nsurfaces = ["app.api"]\nlegacy = { modules = ["app.legacy"] }'
)


@pytest.fixture
def project(sample):
    return sample.write(
        dict.fromkeys(["app/__init__.py", "app/api.py", "app/legacy.py"], ""), BAN
    )


def test_it_reports_what_check_does(project):
    project.write({"app/a.py": W, "app/b.py": W}).approve()
    changes = {
        "app/api.py": "import app.c\n",
        "app/a.py": W + "def g(db): db.commit()\n",
        "app/b.py": "",
        "app/c.py": "\nfrom . import legacy\n",
    }
    expected = project.write(changes).places()
    assert [code for code, *_ in expected] == ["OME102", "OME111", "OME201"]
    assert project.flake8("-j1") == expected
    assert [place[::2] for place in project.flake8(cwd="app")] == [
        p[::2] for p in expected
    ]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_agree(project, method):
    project.write(
        {"app/a.py": W, "app/b.py": W}, BAN + '\nmanifest = "review/paths.json"'
    )
    assert project.run("init").returncode == 0
    project.approve()
    project.write({"app/c.py": W})
    script = (
        f"import multiprocessing as m; m.set_start_method({method!r});"
        "from flake8.main.cli import main; main(['-j2', '--select=OME', 'app'])"
    )
    done = project.tool("python", "-c", script)
    assert done.stdout == project.tool("flake8", "-j1", "--select=OME", "app").stdout
    assert [line.split(":")[0] for line in done.stdout.splitlines()] == ["app/c.py"]


def test_the_buffer_is_checked_and_not_remembered(project):
    buffer = W + "import app.legacy\n"
    found = project.flake8("--stdin-display-name", "app/api.py", "-", stdin=buffer)
    assert found == [("OME101", "app/api.py", 2), ("OME201", "app/api.py", 3)]
    assert project.check() == []


def test_a_buffer_hides_no_writer_from_the_next_check(project):
    project.write({"app/api.py": "import redis\nX = redis.Redis()\n", "app/a.py": ""})
    assert project.check() == []
    project.write({"app/a.py": "from app.api import X\ndef f(): X.set(1)\n"})
    project.flake8("--stdin-display-name", "app/api.py", "-", stdin="X = set()\n")
    assert project.places() == [("OME102", "app/a.py", 2)]


def test_a_file_that_is_not_saved_yet(project):
    project.write({"app/api.py": "import app.new.job\n"})
    name = "app/new/job.py"
    found = project.flake8(
        "--stdin-display-name", name, "-", stdin="import app.legacy\n"
    )
    assert found == [("OME201", name, 1)]


@pytest.mark.parametrize("name", [["--stdin-display-name", "Untitled-1"], []])
def test_a_buffer_with_no_place(project, name):
    project.write({"app/a.py": W}).approve()
    (project.root / "app/a.py").unlink()
    assert [found[::2] for found in project.flake8(*name, "-", stdin=W)] == [
        ("OME101", 2)
    ]


def test_with_no_configuration(sample):
    sample.write({"a.py": W + "from openmed.interop.openmrs import OpenMRSClient\n"})
    assert [code for code, *_ in sample.flake8()] == ["OME101", "OME201", "OME202"]


def test_files_outside_the_packages_are_left_alone(project):
    assert project.write({"scripts/a.py": W, "b.py": W}).flake8() == []


def test_a_row_whose_module_is_gone_shows_in_its_package(project):
    project.write({"app/jobs/__init__.py": "", "app/jobs/a.py": W}).approve()
    (project.root / "app/jobs/a.py").unlink()
    assert project.flake8() == [("OME111", "app/jobs/__init__.py", 1)]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"effect_paths.json": "{"}, "OME002"),
        ({"pyproject.toml": "[tool.openmed-effects]\nx = 1"}, "OME003"),
    ],
)
def test_a_broken_set_up_shows_in_every_file(project, files, code):
    names = ["__init__", "api", "legacy"]
    assert project.write(files).flake8() == [(code, f"app/{n}.py", 1) for n in names]


EDITOR = """
import contextlib, io, json, pathlib
from flake8.api import legacy
from flake8.main.cli import main

guide = legacy.get_style_guide(select=["OME"])
def by_command(): return main(["--select=OME", "app/util.py"])
def by_guide():
    return int(guide.check_files(["app/util.py"]).total_errors > 0)

results = []
for lint in by_command, by_guide:
    for api in "", "import app.util", "":
        pathlib.Path("app/api.py").write_text(api)
        results.append(lint())
print(json.dumps(results))
"""


def test_a_long_lived_process_sees_edits_to_other_files(project):
    project.write({"app/util.py": "import app.legacy\n"})
    done = project.tool("python", "-c", EDITOR)
    assert json.loads(done.stdout.splitlines()[-1]) == [0, 1, 0] * 2
