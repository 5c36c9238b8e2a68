"""The manifest and the configuration: what they approve, and how they can be wrong."""

import json
import subprocess

import pytest

W = "import requests\ndef f(u):\n    requests.post(u)\n"
ROW = {"module": "app.a", "function": "f", "classification": "governed"}
PINNED = ROW | {"effects": {"http.post": 1}}


def manifest(*rows, version=2):
    return json.dumps({"schema_version": version, "paths": rows}, indent=2)


@pytest.fixture
def approved(sample):
    files = {
        "app/__init__.py": "",
        "app/a.py": W,
        "effect_paths.json": manifest(PINNED),
    }
    return sample.write(files, "")


@pytest.mark.parametrize(("verb", "lines"), [("delete", [4]), ("post", [3, 4])])
def test_a_second_write_needs_a_review(approved, verb, lines):
    approved.write({"app/a.py": f"{W}    requests.{verb}(u)  # noqa: OME110\n"})
    assert approved.places() == [("OME110", "app/a.py", line) for line in lines]


def test_a_lost_write_needs_a_review(approved):
    row = ROW | {"effects": {"http.post": 2}}
    approved.write({"effect_paths.json": manifest(row)})
    assert approved.places() == [("OME110", "app/a.py", 2)]


def test_the_result_is_the_same_from_any_folder(approved):
    assert approved.check() == approved.check(cwd="app") == []


def test_moving_lines_leaves_the_manifest_alone(approved):
    before = (approved.root / "effect_paths.json").read_bytes()
    approved.write({"app/a.py": "\n" + W}).approve()
    assert (approved.root / "effect_paths.json").read_bytes() == before


def test_two_branches_merge_cleanly(sample):
    def git(*arguments):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.invalid"]
        subprocess.run(["git", *identity, *arguments], cwd=sample.root, check=True)

    sample.write({f"app/{name}.py": W for name in "bmy"}, "").approve()
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "base")
    for name in "cx":
        git("checkout", "-b", name, "main")
        sample.write({f"app/{name}.py": W}).approve()
        git("add", ".")
        git("commit", "-m", name)
    git("merge", "--no-edit", "c")
    assert sample.check() == []


@pytest.mark.parametrize(
    ("files", "new"),
    [({"app/a.py": W.replace("f(", "g(")}, "app.a:g"), ({"app/b.py": W}, "app.b:f")],
)
def test_a_rename_fails_and_offers_the_move(approved, files, new):
    (approved.root / "app/a.py").unlink()
    messages = {f["code"]: f["message"] for f in approved.write(files).check()}
    assert messages.keys() == {"OME101", "OME111"}
    assert f"review --move app.a:f {new}" in messages["OME111"]
    assert approved.run("review", "--move", "app.a:f", new).returncode == 0
    assert approved.check() == []
    assert approved.manifest()["paths"][0]["classification"] == "governed"


def test_approving_touches_one_row_and_checking_none(approved):
    stale = PINNED | {"module": "app.gone"}
    approved.write({"effect_paths.json": manifest(stale)})
    before = sorted((p, p.read_bytes()) for p in approved.root.rglob("*.*"))
    assert ("OME111", "effect_paths.json", 4) in approved.places()
    assert sorted((p, p.read_bytes()) for p in approved.root.rglob("*.*")) == before
    approved.approve(classification="governed")
    assert approved.manifest()["paths"] == [PINNED, stale]


def test_version_1_is_read_and_then_pinned(approved):
    harmless = ROW | {"function": "reads"}
    approved.write(
        {
            "app/a.py": W + "def reads(db):\n    db.execute('PRAGMA quick_check')\n",
            "effect_paths.json": manifest(ROW, harmless, version=1),
        }
    )
    checked = approved.run("check")
    assert checked.returncode == 0
    assert "still version 1" in checked.stdout
    pinned = approved.run("review", "--pin").stdout
    assert "approved  app.a:f  http.post" in pinned
    assert "dropped   app.a:reads" in pinned
    assert approved.manifest() == {"schema_version": 2, "paths": [PINNED]}


def test_any_edit_pins_first_and_keeps_a_stale_row(approved):
    rows = ROW, ROW | {"function": "gone"}
    approved.write({"app/b.py": W, "effect_paths.json": manifest(*rows, version=1)})
    done = approved.run("review", "--classify", "operational", "--match", "app.b:*")
    assert "upgraded to version 2" in done.stdout
    assert approved.places() == [("OME111", "app/a.py", 1)]


def test_a_legacy_row_cannot_be_relabelled(approved):
    approved.write({}, 'legacy = { modules = ["app.a"] }')
    assert approved.places() == [("OME112", "app/a.py", 2)]
    refused = approved.run("review", "--classify", "operational", "--match", "app.a:f")
    assert refused.returncode == 2
    approved.approve(classification="legacy_explicit_opt_in")
    assert approved.check() == []


def test_a_glob_does_not_relabel_reviewed_rows(approved):
    approved.approve("*", "operational")
    assert approved.manifest()["paths"] == [PINNED]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("  ", "\t").encode(),
        lambda text: (text + "\n\n").encode(),
    ],
    ids=["bom", "crlf", "tabs", "blank lines"],
)
def test_files_as_people_save_them(approved, save):
    row = dict(reversed((PINNED | {"reason": "Prüfung"}).items()))
    table = '# Café\n[tool.openmed-effects]\n  packages = ["app"]\n'
    approved.write(
        {"effect_paths.json": save(manifest(row)), "pyproject.toml": save(table)}
    )
    assert approved.check() == []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (manifest(PINNED, PINNED), 12, "row 2 repeats"),
        (manifest(ROW), 4, "row 1 lacks `effects`"),
        (manifest(PINNED, version=1), 4, "unknown key `effects`"),
        (manifest(PINNED | {"classification": "fine"}), 4, "`classification`"),
        (manifest(PINNED | {"effects": {"http.posts": 1}}), 4, "`http.posts`"),
        (manifest(PINNED | {"effects": {"http.post": True}}), 4, "whole number"),
        (
            manifest(PINNED).replace('"f",', '"f", "function": "g",'),
            4,
            "`function` twice",
        ),
        (manifest(PINNED).replace("    }\n  ]", "    },\n  ]"), 11, "trailing comma"),
        (manifest(PINNED).replace("    {", "<<<<<<< HEAD\n    {"), 4, "merge-conflict"),
        (manifest(version=3), 1, "`schema_version`"),
        ("[" * 100_000, 1, "nesting"),
        ("", 1, "not valid JSON"),
        (manifest().encode("utf-16"), 1, "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_broken_manifest_says_what_is_wrong(approved, text, line, cause):
    (finding,) = approved.write({"effect_paths.json": text}).check()
    assert (finding["code"], finding["line"]) == ("OME002", line)
    assert cause in finding["message"]
    assert approved.run("review", "--prune").returncode == 1


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('surface = ["app"]', "did you mean `surfaces`"),
        ('legacy = { module = ["app.a"] }', "did you mean `modules`"),
        ('packages = "app"', "list of strings"),
        ("surfaces = []", "empty"),
        ('surfaces = ["app/a.py"]', "dotted Python name"),
        ('tenant = { column = "t" }', "both"),
        ('preset = "other"', "`preset`"),
        ('packages = ["/app"]', "relative"),
        ('packages = ["ap"]', "does not exist"),
        ("<<<<<<< HEAD", "merge-conflict"),
        ("packages = [,]", "not valid TOML"),
    ],
)
def test_a_broken_configuration_says_what_is_wrong(approved, config, cause):
    found = [f for f in approved.write({}, config).check() if f["code"] == "OME003"]
    assert [(f["path"], f["line"]) for f in found] == [("pyproject.toml", 2)]
    assert cause in found[0]["message"]


def test_a_misspelt_table_is_not_ignored(approved):
    approved.write({"pyproject.toml": "[tool.openmed_effects]\n"})
    assert approved.places() == [("OME003", "pyproject.toml", 1)]
