"""Finding and reading the code, as projects and people really lay it out."""

import os
import sys

import pytest

W = "import requests\ndef f(u): requests.post(u)\n"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
BAN = 'surfaces = ["app.api"]\nlegacy = { modules = ["app.legacy"] }'


def owners(sample, **options):
    return [(f["code"], f["module"], f["function"]) for f in sample.check(**options)]


@pytest.mark.parametrize(
    ("path", "config", "module"),
    [
        ("src/app/a.py", "", "app.a"),
        ("src/app/a.py", 'packages = ["src"]', "app.a"),
        ("src/app/a.py", "packages = ['src\\app\\']", "app.a"),
        ("src/ns/app/a.py", 'packages = ["src/ns/app"]', "ns.app.a"),
        ("app/jobs/a.py", "", "app.jobs.a"),
        ("app/migrations/0001_initial.py", "", "app.migrations.0001_initial"),
        ("my app/größe.py", "", "my app.größe"),
        ("app/build/a.py", "", "app.build.a"),
        ("tool.py", 'packages = ["tool.py"]', "tool"),
    ],
)
def test_a_write_is_found_and_can_be_approved(sample, path, config, module):
    sample.write({path: W}, config)
    assert owners(sample) == [("OME101", module, "f")]
    sample.approve()
    assert sample.check() == []


@pytest.mark.parametrize(
    ("imported", "module"), [("ns.app", "ns.app.a"), ("app", "app.a")]
)
def test_a_folder_is_a_namespace_if_the_code_says_so(sample, imported, module):
    files = {"ns/app/__init__.py": f"from {imported} import a", "ns/app/a.py": W}
    sample.write(files, 'packages = ["ns/app"]')
    assert owners(sample) == [("OME101", module, "f")]


def test_tests_and_environments_are_not_source(sample):
    others = ["tests/test_a.py", "env/lib/a.py", ".tox/a.py", "build/lib/a.py"]
    sample.write({"app/a.py": "", "env/pyvenv.cfg": ""} | dict.fromkeys(others, W), "")
    assert sample.check() == []


def test_a_surface_under_the_wrong_root_is_an_error(sample):
    files = {"src/app/api.py": "import app.legacy", "src/app/legacy.py": ""}
    (finding,) = sample.write(files, BAN.replace("app.api", "src.app.api")).check()
    assert (finding["code"], finding["line"]) == ("OME003", 2)
    assert "did you mean `app.api`" in finding["message"]


def test_a_chain_crosses_source_roots(sample):
    files = {"one/src/a/api.py": "import b.legacy", "two/src/b/legacy.py": ""}
    sample.write(files, 'surfaces = ["a.api"]\nlegacy = { modules = ["b.legacy"] }')
    assert sample.places() == [("OME201", "one/src/a/api.py", 1)]


@pytest.mark.parametrize("config", ['packages = ["app"]', ""])
def test_linked_folders_are_read_once(sample, config):
    sample.write({"app/__init__.py": "", "shared/a.py": W}, config)
    (sample.root / "app/jobs").symlink_to("../shared")
    (sample.root / "shared/loop").symlink_to(".")
    assert [code for code, *_ in sample.places()] == ["OME101"]


def test_a_project_file_inside_a_package_renames_nothing(sample):
    files = {"app/__init__.py": "", "app/p/pyproject.toml": "", "app/p/a.py": W}
    assert owners(sample.write(files, "")) == [("OME101", "app.p.a", "f")]


def test_a_name_with_accents_is_the_same_in_any_locale(sample):
    sample.write({"app/é.py": W}, "").approve()
    assert sample.check(env=ASCII_LOCALE) == []


def test_a_module_beside_its_namesake_package(sample):
    sample.write({"app/a.py": W, "app/a/__init__.py": W.replace("f(", "g(")}, "")
    assert {function for *_, function in owners(sample)} == {"f", "g"}


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf#\n" + W.encode(),
        b"# coding: latin-1 \xe9\n"[:18] + b"\n" + W.encode() + b"# \xe9\n",
        "# é\n".encode() + W.encode(),
        ("#\n" + W).replace("\n", "\r\n").encode(),
        ("#\n" + W).replace("\n", "\r").encode(),
        ("\f\n" + W).encode(),
    ],
    ids=["bom", "latin-1", "utf-8", "crlf", "cr", "form feed"],
)
def test_encodings_and_line_ends(sample, content):
    sample.write({"app/a.py": content}, "")
    assert sample.places(env=ASCII_LOCALE) == [("OME101", "app/a.py", 3)]


def test_a_continued_f_string_is_the_same_with_crlf(sample):
    source = 'def f(c, t):\n    c.execute(f"DELETE \\\nFROM {t}")\n'
    sample.write(
        {"app/a.py": source, "app/b.py": source.replace("\n", "\r\n").encode()}, ""
    )
    sample.approve()
    assert [row["effects"] for row in sample.manifest()["paths"]] == [
        {"sql.delete": 1}
    ] * 2


@pytest.mark.parametrize(
    "long",
    [
        "x = " + "+".join("a" * 600),
        "x = a" + ".b()" * 400,
        "if a: pass\n" + "elif a: pass\n" * 300,
        "def g(db):\n s = 'a'\n" + " s += s\n" * 2000 + " return db.fetch(s)",
    ],
    ids=["sum", "chain", "branches", "doubling"],
)
def test_long_code_is_read(sample, long):
    sample.write({"app/a.py": W + long + "\n"}, "")
    assert sample.places() == [("OME101", "app/a.py", 2)]


def test_flake8_survives_a_long_expression(sample):
    sample.write({"app/a.py": W + "x = " + "+".join("a" * 600) + "\n"}, "")
    done = sample.tool("python", "-c", ONLY_OUR_PLUGIN, "--select=OME", "app")
    assert "OME101" in done.stdout
    assert not done.stderr


# pyflakes and mccabe run even when deselected, and overflow on their own.
ONLY_OUR_PLUGIN = """
import sys, mccabe
from flake8.main.cli import main
from flake8.plugins.pyflakes import FlakesChecker
FlakesChecker.__init__ = lambda self, tree, filename: None
FlakesChecker.run = mccabe.McCabeChecker.run = lambda self: iter(())
main(sys.argv[1:])
"""


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (b"x = (\n", 1, "not valid Python"),
        (b"a = 1\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> x\n", 2, "merge-conflict"),
        (b"if a:\n\tb\n        c\n", 3, "indented"),
        (b"x = '\xe9'\n", 1, "encoding"),
        ("x = 1".encode("utf-16"), 1, "encoding"),
        (b"x = 1\0", 1, "null bytes"),
        (b"x = " + b"(" * 5000 + b")" * 5000, 1, "nested too deeply"),
        (b"x = " + b"+".join([b"a"] * 200_000), 1, "nested too deeply"),
        (b"#" * (16 * 2**20 + 1), 1, "16 MiB"),
        (b"x = t'a'\n" if sys.version_info < (3, 14) else b"(", 1, "Python 3.1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_and_the_rest_reported(
    sample, content, line, cause
):
    bad, other = sample.write({"app/a.py": content, "app/b.py": W}, "").check()
    assert (bad["code"], bad["path"], bad["line"]) == ("OME001", "app/a.py", line)
    assert cause in bad["message"]
    assert other["code"] == "OME101"


def test_things_that_only_look_like_files(sample):
    sample.write({"app/a.py": ""}, "")
    (sample.root / "app/gone.py").symlink_to("nowhere")
    os.mkfifo(sample.root / "app/pipe.py")
    assert sample.places() == [
        ("OME001", "app/gone.py", 1),
        ("OME001", "app/pipe.py", 1),
    ]


def test_newer_syntax_keeps_its_row(sample):
    sample.write({"app/__init__.py": "", "app/a.py": W}, "").approve()
    sample.write({"app/a.py": "type X = int\n" + W})
    sample.run("review", "--prune")
    assert len(sample.manifest()["paths"]) == 1
    if sys.version_info >= (3, 12):
        assert sample.check() == []
    else:
        (finding,) = sample.check()
        assert "needs Python 3.12" in finding["message"]
        assert sample.flake8("app") == [("OME001", "app/__init__.py", 1)]


@pytest.mark.parametrize("config", ["", 'packages = ["app"]', 'exclude = ["*"]'])
def test_no_source_is_no_pass(sample, config):
    sample.write(
        {"app/notes.txt": ""} | ({"a.py": ""} if "*" in config else {}), config
    )
    assert [code for code, *_ in sample.places()] == ["OME003"]
    assert sample.run("scan").returncode == 1


def test_a_parent_package_is_in_the_chain(sample):
    files = {
        "app/api.py": "from app.util import x",
        "app/util/x.py": "",
        "app/util/__init__.py": "import app.legacy",
        "app/legacy.py": "",
    }
    (finding,) = sample.write(files, BAN).check()
    assert [hop["module"] for hop in finding["chain"]] == ["app.api", "app.util"]


def test_a_ban_on_a_third_party_submodule(sample):
    files = {"app/api.py": "from vendor import writer as w"}
    sample.write(files, BAN.replace("app.legacy", "vendor.writer"))
    assert sample.places() == [("OME201", "app/api.py", 1)]


def test_a_ban_on_a_missing_module_of_the_project_is_an_error(sample):
    sample.write({"app/api.py": ""}, BAN)
    assert sample.places() == [("OME003", "pyproject.toml", 3)]


@pytest.mark.parametrize(("branch", "says_so"), [("", True), (" pass\nelse:\n", False)])
def test_a_type_only_import_fails_too(sample, branch, says_so):
    api = f"import typing\nif typing.TYPE_CHECKING:\n{branch} import app.legacy\n"
    (finding,) = sample.write({"app/api.py": api, "app/legacy.py": ""}, BAN).check()
    assert finding["code"] == "OME201"
    assert ("type-only" in finding["message"]) is says_so


def test_places_are_exact(sample):
    source = "import requests\n@deco(\n  requests.post(u))\ndef f(): ...\n"
    source += 'x = "é"; requests.post(u)'
    found = sample.write({"app/a.py": source}, "").check()
    places = [(f["line"], f["column"], f["function"]) for f in found]
    assert places == [(3, 3, "f"), (5, 10, "_module")]
    assert "a.py:5:10: OME101" in sample.tool("flake8", "--select=OME").stdout
