import pytest

TOOLS = """\
from agents import function_tool
from clinic import slots

@function_tool
def offer(slot):
    return slots.peek(slot)
"""
SLOTS = """\
def peek(db):
    return db.execute("SELECT SECRET FROM slot")

def hold(db):
    db.execute("UPDATE slot SET SECRET = 1")

def notify(client):
    client.post("/SECRET")
"""
FILES = {
    "clinic/__init__.py": "",
    "clinic/tools.py": TOOLS,
    "clinic/slots.py": SLOTS,
    "clinic/old.py": "",
    "jobs/__init__.py": "",
}
STRICT = """
packages = ["clinic", "jobs"]
surfaces = ["clinic.tools", "clinic.slots"]
writers = ["push_chart"]
legacy = { modules = ["clinic.old"], names = ["Uploader"] }
tenant = { column = "tenant_id", tables = ["patient", "visit"] }
"""
LAX = """
packages = ["clinic"]
exclude = ["clinic/old.py"]
surfaces = ["clinic.tools"]
sanitisers = ["trust"]
tenant = { column = "tenant_id", tables = ["patient"] }
"""


@pytest.fixture
def clinic(sample, commit):
    sample.write(FILES | {".gitattributes": "* export-ignore\n"}, STRICT).approve()
    commit()
    return sample


def diff(sample, *arguments, **options):
    """The lines under each heading, with runs of spaces made one."""
    done = sample.run("diff", *arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    assert "SECRET" not in done.stdout
    blocks = (block.splitlines() for block in done.stdout.split("\n\n")[1:])
    return {head: [" ".join(row.split()) for row in rows] for head, *rows in blocks}


def test_moving_lines_changes_nothing(clinic):
    assert diff(clinic.write({"clinic/slots.py": "\n\n" + SLOTS}), "HEAD") == {}


def test_effects_rows_and_reach(clinic, git):
    slots = SLOTS.replace('client.post("/SECRET")', "pass") + (
        "\ndef wipe(db):\n    db.execute('DELETE FROM slot')\n"
    )
    clinic.write(
        {"clinic/slots.py": slots, "clinic/tools.py": TOOLS.replace("peek", "hold")}
    )
    clinic.run("review", "--prune")
    clinic.run("review", "--classify=governed", "--match=*:wipe", "--reason=Nightly")
    manifest = clinic.root / "effect_paths.json"
    manifest.write_text(manifest.read_text().replace("operational", "governed"))
    git("add", "clinic/tools.py")
    before = git("status", "--porcelain"), git("worktree", "list"), git("stash", "list")
    assert diff(clinic, "HEAD") == {
        "Newly within reach": [
            "clinic.tools:offer tool reaches SQL UPDATE (governed) clinic/tools.py:5",
            "clinic/tools.py:6 calls clinic.slots:hold",
        ],
        "Effects gained": ["clinic.slots:wipe SQL DELETE clinic/slots.py:11"],
        "Effects lost": ["clinic.slots:notify HTTP POST"],
        "Manifest": [
            "clinic.slots:hold relabelled from operational to governed "
            "effect_paths.json:4",
            "clinic.slots:notify row removed",
            "clinic.slots:wipe row added as governed; approves sql.delete x1 "
            "effect_paths.json:12",
            "Reason: Nightly",
        ],
    }
    assert before == (
        git("status", "--porcelain"),
        git("worktree", "list"),
        git("stash", "list"),
    )


def test_a_new_waiver_shows_once(clinic, commit):
    count = "def count(db):\n    db.execute('SELECT 1 FROM visit')  # noqa: OME307\n"
    assert diff(clinic.write({"jobs/count.py": count}), "HEAD") == {
        "Waivers added": [
            "jobs.count:count waives OME307: SQL lacks the tenant constraint "
            "jobs/count.py:2"
        ]
    }
    commit()
    assert diff(clinic.write({"jobs/count.py": "\n" + count}), "HEAD") == {}


def test_a_weaker_configuration_shows_and_a_stronger_does_not(clinic, commit):
    assert set(diff(clinic.write({}, LAX), "HEAD")["Configuration weakened"]) == {
        "push_chart writer dropped",
        "clinic.old legacy module dropped",
        "Uploader legacy name dropped",
        "visit tenant table dropped",
        "clinic/old.py exclusion added",
        "trust sanitiser added",
        "clinic.slots surface dropped",
        "clinic/old.py is no longer checked",
        "jobs is no longer checked",
    }
    commit()
    assert diff(clinic.write({}, STRICT), "HEAD") == {}


def test_listing_surfaces_narrows_the_default(sample, commit):
    sample.write(FILES, 'packages = ["clinic"]')
    commit()
    sample.write({}, 'packages = ["clinic"]\nsurfaces = ["clinic.tools"]')
    assert diff(sample, "HEAD") == {
        "Configuration weakened": ["surfaces narrowed from every module to a list"]
    }


def test_a_project_that_is_new_below_the_top(sample, commit):
    base = commit()
    sample.write({"svc/clinic/__init__.py": "", "svc/clinic/slots.py": SLOTS}).run(
        "init", "svc"
    )
    assert diff(sample, base, cwd="svc/clinic")["Effects gained"] == [
        "clinic.slots:hold SQL UPDATE svc/clinic/slots.py:5",
        "clinic.slots:notify HTTP POST svc/clinic/slots.py:8",
    ]


def test_an_unreadable_file_is_not_an_effect_lost(clinic):
    done = clinic.write({"clinic/slots.py": "def ("}).run("diff", "HEAD")
    assert done.returncode == 1
    assert "OME001" in done.stderr
    assert "lost" not in done.stdout


@pytest.mark.parametrize(
    "command", [["diff"], ["lint", "--since"], ["check", "--since"]]
)
def test_a_shallow_clone_is_explained(clinic, git, commit, command):
    commit()
    git("clone", "--quiet", "--depth=1", clinic.root.as_uri(), "shallow")
    done = clinic.run(*command, "HEAD~1", cwd="shallow")
    assert (done.returncode, done.stdout) == (2, "")
    assert "fetch-depth: 0" in done.stderr


@pytest.mark.parametrize("name", ["no-such-branch", "--output=written"])
def test_an_unknown_revision_is_wrong_usage(clinic, name):
    done = clinic.run("diff", "--", name)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no such revision" in done.stderr


def test_outside_a_repository(sample):
    done = sample.write(FILES, STRICT).run("diff", "HEAD")
    assert (done.returncode, "git work tree" in done.stderr) == (2, True)
