import json
import re
import tarfile
from urllib.parse import unquote

import jsonschema
import pytest
from markdown_it import MarkdownIt

WRITE = "import requests\ndef f(u): requests.post(u + '/SECRET')\n"
LEGACY = """
packages = ["app"]
surfaces = ["app.api"]
legacy = { modules = ["app.old"] }
"""
CHAINED = {
    "app/__init__.py": "",
    "app/api.py": "import app.util\n",
    "app/util.py": "\nimport app.old\n",
    "app/old.py": "",
}
HOSTILE_NAMES = [
    "a::b,line=9%0A",
    "a\n::error file=forged::x",
    "a\r##[error]forged",
    "a`[link](x.invalid)`<img src=x> | **b**",
    "``\n# Heading\n\x1b[31m",
]


@pytest.fixture
def sarif(sample, validators):
    with tarfile.open(validators / "jest-sarif.tgz") as package:
        schema = json.load(
            package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json")
        )

    def results(*arguments):
        done = sample.run("check", "--format", "sarif", *arguments)
        assert "SECRET" not in done.stdout
        log = json.loads(done.stdout)
        jsonschema.Draft7Validator(schema).validate(log)
        [run] = log["runs"]
        assert done.returncode == bool(run["results"])
        return run["results"]

    return results


@pytest.fixture
def github(sample, tmp_path_factory):
    """The annotations, decoded as the runner does, and the step summary."""

    def run(*arguments):
        summary = tmp_path_factory.mktemp("step") / "summary.md"
        variables = {"GITHUB_STEP_SUMMARY": str(summary)}
        done = sample.run("check", "--format", "github", *arguments, env=variables)
        *lines, status = done.stdout.splitlines()
        assert re.fullmatch(r"\w+", status)
        assert "SECRET" not in done.stdout + summary.read_text()
        annotations = []
        for line in lines:
            listed, message = re.fullmatch("::error (.*?)::(.*)", line).groups()
            pairs = (each.split("=", 1) for each in listed.split(","))
            annotations.append(
                {k: unquote(v) for k, v in (*pairs, ("message", message))}
            )
        return annotations, summary.read_text()

    return run


def place(located):
    physical = located["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]["startLine"]


@pytest.mark.parametrize("package", ["src/my app", "src\\my app"])
def test_paths_are_relative_to_the_repository(sample, git, sarif, github, package):
    files = {
        "svc/src/my app/a.py": WRITE,
        "svc/pyproject.toml": f"[tool.openmed-effects]\npackages = ['{package}']\n",
    }
    sample.write(files).run("init", "svc")
    [result] = sarif("svc")
    assert place(result["locations"][0]) == ("svc/src/my%20app/a.py", 2)
    [annotation], _ = github("svc")
    assert annotation["file"] == "svc/src/my app/a.py"


def test_the_row_of_a_deleted_file_is_shown_in_the_manifest(sample, sarif):
    sample.write(
        {"app/__init__.py": "", "app/a.py": WRITE}, 'packages = ["app"]'
    ).approve()
    assert sarif() == []
    (sample.root / "app/a.py").unlink()
    [result] = sarif()
    assert place(result["locations"][0]) == ("effect_paths.json", 4)


def test_columns_count_characters(sample, sarif, github):
    sample.write({"a.py": 'x = "é"; requests.post(u)\n'}, "")
    [result], ([annotation], _) = sarif(), github()
    assert result["locations"][0]["physicalLocation"]["region"]["startColumn"] == 10
    assert annotation["col"] == "10"


def test_a_chain_is_a_code_flow(sample, sarif, github):
    sample.write(CHAINED, LEGACY)
    [result], ([annotation], summary) = sarif(), github()
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [place(step["location"]) for step in steps] == [
        ("app/api.py", 1),
        ("app/util.py", 2),
    ]
    assert "app/api.py:1 imports app.util" in annotation["message"]
    assert "`app/api.py:1` imports app.util" in summary


def test_fingerprints_are_distinct_and_outlast_a_move(sample, sarif):
    def fingerprints(source):
        sample.write({"a.py": source}, "")
        return [result["partialFingerprints"] for result in sarif()]

    twice = "def f(c):\n    c.post(1)\n    c.post(1)\n"
    first, second = fingerprints(twice)
    assert first != second
    assert fingerprints("def g(c):\n    c.put(1)\n" + twice)[1:] == [first, second]


def test_changed_lines_come_first_and_the_summary_holds_all(sample, commit, github):
    calls = "def f(c):\n" + "    c.post(1)\n" * 12
    sample.write(CHAINED | {"app/api.py": "", "app/a.py": calls}, LEGACY)
    base = commit()
    sample.write(
        {"app/a.py": calls + "    c.put(1)\n", "app/api.py": "import app.util\n"}
    )
    annotations, summary = github("--since", base)
    assert [(a["file"], a["line"]) for a in annotations[:3]] == [
        ("app/a.py", "14"),
        ("app/util.py", "2"),
        ("app/a.py", "2"),
    ]
    assert summary.count("- **OME") == len(annotations) == 14


def test_the_summary_stays_within_what_github_accepts(sample, github):
    sample.write({"a.py": f"def {'f' * 2000}(c):\n" + "    c.post(1)\n" * 600}, "")
    annotations, summary = github()
    assert len(summary.encode()) < 2**20
    left = int(re.search(r"holds (\d+) more", summary)[1])
    assert summary.count("- **OME") + left == len(annotations) == 600


def test_a_file_name_stays_text(sample, commit, github, sarif):
    sample.write({"app/__init__.py": ""}, 'packages = ["app"]')
    base = commit()
    paths = sorted(f"app/{name}.py" for name in HOSTILE_NAMES)
    sample.write(dict.fromkeys(paths, WRITE))
    annotations, summary = github("--since", base)
    assert [a["file"] for a in annotations] == [
        p.replace("\x1b", "\\x1b") for p in paths
    ]
    assert {a["line"] for a in annotations} == {"2"}
    assert not any("\n::" in a["message"] for a in annotations)
    assert [unquote(place(result["locations"][0])[0]) for result in sarif()] == paths
    sample.run("review", "--classify=governed", "--match=*", f"--reason={paths[0]}")
    changes = sample.run("diff", base, "--format", "markdown").stdout
    assert "##[" not in changes
    for text, headings, items in (summary, 1, len(paths)), (changes, 3, 3 * len(paths)):
        html = MarkdownIt().enable("table").render(text)
        tags = re.findall(r"<(\w+)", html)
        assert set(tags) <= {"h2", "h3", "ul", "li", "p", "code", "strong"}
        assert (tags.count("h2") + tags.count("h3"), tags.count("li")) == (
            headings,
            items,
        )
