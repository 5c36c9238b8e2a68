import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "nightly", settings.get_profile("quick"), derandomize=False, max_examples=10_000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

BIN = Path(sys.executable).parent


class Sample:
    """A throw-away project, and the ways in which a user runs the gate on it."""

    def __init__(self, root):
        self.root = root

    def write(self, files, config=None):
        """With `config`, also the table and, if there is none, an empty manifest."""
        files = dict(files)
        if config is not None:
            files.setdefault("pyproject.toml", f"[tool.openmed-effects]\n{config}\n")
            if not (self.root / "effect_paths.json").exists():
                empty = '{"schema_version": 2, "paths": []}'
                files.setdefault("effect_paths.json", empty)
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = textwrap.dedent(content).encode()
            path.write_bytes(content)
        return self

    def tool(self, name, *arguments, stdin="", cwd=".", env=()):
        return subprocess.run(
            [BIN / name, *arguments],
            cwd=self.root / cwd,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | dict(env),
            check=False,
        )

    def run(self, *arguments, **options):
        return self.tool("openmed-effects", *arguments, **options)

    def check(self, *arguments, **options):
        """The findings that the command reports."""
        done = self.run("check", "--format", "json", *arguments, **options)
        report = json.loads(done.stdout)
        assert done.returncode == bool(report["findings"]), done.stderr
        return report["findings"]

    def places(self, *arguments, **options):
        found = self.check(*arguments, **options)
        return [(f["code"], f["path"], f["line"]) for f in found]

    def flake8(self, *arguments, **options):
        """The same triples as `places`, from the real flake8."""
        form = "--format=%(code)s|%(path)s|%(row)d"
        done = self.tool("flake8", "--select=OME", form, *arguments, **options)
        assert not done.stderr
        rows = (line.split("|") for line in done.stdout.splitlines())
        return [(code, path.removeprefix("./"), int(row)) for code, path, row in rows]

    def approve(self, glob="*", classification="operational"):
        done = self.run("review", "--classify", classification, "--match", glob)
        assert done.returncode == 0, done.stderr

    def manifest(self):
        return json.loads((self.root / "effect_paths.json").read_bytes())


@pytest.fixture
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("OPENMED_EFFECTS_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(params=["whole", "with shortcuts"])
def reading(request, monkeypatch):
    """In this process, read the sample as a small project and then as a large one."""
    if request.param == "with shortcuts":
        monkeypatch.setattr("flake8_openmed_effects.project.trial.SMALL_BYTES", -1)
        monkeypatch.setattr("flake8_openmed_effects.project.trial.MAX_SHARE_READ", 1)


@pytest.fixture
def sample(tmp_path, cache_folder):
    return Sample(tmp_path)
