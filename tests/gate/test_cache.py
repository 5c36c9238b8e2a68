"""The cache and the pool change the time taken, and nothing else."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from flake8_openmed_effects.project import pool
from flake8_openmed_effects.project.project import Project
from flake8_openmed_effects.project.store import Options
from flake8_openmed_effects.rules.gate import Gate

REPOSITORY = Path(__file__).parents[2]
BAN = 'surfaces = ["app.api"]\nlegacy = { modules = ["app.legacy"] }'
CHAIN = [("OME201", "app/util.py", 1)]


@pytest.fixture
def warm(sample):
    files = {"app/api.py": "import app.util", "app/util.py": "import app.nobody"}
    assert sample.write(files | {"app/legacy.py": ""}, BAN).check() == []
    return sample


def plant(sample):
    """An edit that keeps the file's size and mtime."""
    path = sample.root / "app/util.py"
    before = path.stat()
    path.write_text("import app.legacy")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_an_edit_that_keeps_the_mtime_is_seen(warm):
    plant(warm)
    assert warm.flake8() == CHAIN
    assert warm.places() == CHAIN


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b[: len(b) // 2],
        lambda b: b"",
        lambda b: b.replace(b"legacy", b"legacz"),
    ],
    ids=["truncated", "empty", "altered"],
)
def test_a_damaged_cache(warm, cache_folder, damage):
    plant(warm)
    warm.check()
    files = [path for path in cache_folder.rglob("*") if path.is_file()]
    assert files
    for path in files:
        path.write_bytes(damage(path.read_bytes()))
    assert warm.places() == CHAIN


def test_a_cache_that_cannot_be_written(warm):
    plant(warm)
    assert warm.places(env={"OPENMED_EFFECTS_CACHE_DIR": "/dev/null/cache"}) == CHAIN


def test_runs_at_once(warm):
    plant(warm)
    with ThreadPoolExecutor(4) as runs:
        assert list(runs.map(lambda _: warm.places(), range(4))) == [CHAIN] * 4


def test_no_cache_is_kept_inside_the_project(warm):
    warm.check(env={"OPENMED_EFFECTS_CACHE_DIR": str(warm.root / "cache")})
    assert not (warm.root / "cache").exists()


def test_no_cache_writes_none(sample, cache_folder):
    sample.write({"app/a.py": ""}, "").check("--no-cache")
    assert list(cache_folder.iterdir()) == []


@pytest.mark.parametrize(
    ("user", "before", "after", "code"),
    [
        ("def f(db): db.execute(X)", "X = 'SELECT 1'", "X = 'DROP TABLE a'", "OME102"),
        ("def f(): X.set(1)", "X = set()", "import redis\nX = redis.Redis()", "OME102"),
        (
            "def f(): X.put(1)",
            "import queue\nX = queue.Queue()",
            "X = make()",
            "OME101",
        ),
    ],
)
def test_an_edit_to_another_file_changes_the_verdict(sample, user, before, after, code):
    sample.write({"app/a.py": f"from app.b import X\n{user}", "app/b.py": before}, "")
    assert sample.check() == []
    assert sample.write({"app/b.py": after}).places() == [(code, "app/a.py", 2)]
    assert sample.write({"app/b.py": before}).check() == []


def test_a_change_of_configuration_is_seen(sample):
    assert sample.write({"app/a.py": "def f(c): c.push_chart()"}, "").check() == []
    sample.write({}, 'writers = ["push_chart"]')
    assert sample.places() == [("OME103", "app/a.py", 1)]


def test_cached_uncached_serial_and_parallel_runs_agree(
    cache_folder, reading, monkeypatch
):
    def result(**options):
        with Project.at(REPOSITORY, Options(**options)) as project:
            return Gate(project).findings(), project.inventory()

    monkeypatch.setattr(pool, "_WORTH_SHARING", 0)
    serial = result(use_cache=False, workers=1)
    assert serial[1].candidates
    assert result(workers=2) == serial
    assert result(workers=1) == serial
    assert result(trust_stamps=True) == serial


@pytest.fixture
def rounds(sample, monkeypatch):
    """How many files each round reads, once the largest has so many writers."""
    monkeypatch.setattr("flake8_openmed_effects.project.trial.SMALL_BYTES", -1)
    monkeypatch.setattr("flake8_openmed_effects.project.trial.TRIAL_BYTES", 1)
    sample.write({"app/b.py": "", "app/c.py": ""}, "")

    def check(posting):
        calls = ["post"] * posting + ["look"] * (9 - posting)
        lines = (f"def f{n}(c): c.{call}()\n" for n, call in enumerate(calls))
        sample.write({"app/a.py": "".join(lines)})
        totals = []
        options = Options(progress=lambda done, total: totals.append((done, total)))
        with Project.at(sample.root, options) as project:
            assert len(Gate(project).findings()) == posting
        return [total for done, total in totals if done == total]

    return check


@pytest.mark.parametrize(("posting", "expected"), [(9, [1, 3]), (1, [1, 2])])
def test_shortcuts_are_kept_only_if_they_spare_most_functions(
    rounds, posting, expected
):
    assert rounds(posting) == expected
    assert rounds(posting) == []


def test_a_cache_does_not_keep_the_shortcuts_on(rounds):
    assert rounds(1) == [1, 2]
    assert rounds(9) == [1, 3]
    assert rounds(2) == [1]
