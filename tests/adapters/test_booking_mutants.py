"""Each mutant is a copy of the booking example with one protection taken out."""

import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "booking"
CONFIG = """packages = ["booking"]
tenant = { column = "tenant_id", tables = ["patient", "appointment"] }
"""

# code: [(file, old, new)]
MUTANTS = {
    "OME301": [("booking/ehr.py", "= screened.value", "= response.json()")],
    "OME302": [("booking/ehr.py", "screened.finding_dicts()", "screened.value")],
    "OME303": [
        ("tests/test_suites.py", "assert_adversarial_suite(boundary)", "None"),
        ("tests/test_suites.py", "adversarial_case.check(boundary)", "pass"),
    ],
    "OME304": [
        ("booking/boundary.py", "    dispatch()\n", ""),
        ("booking/boundary.py", "    try:\n", "    dispatch()\n    try:\n"),
    ],
    "OME305": [
        (
            "booking/tools.py",
            "service.look_up_patient(actor,",
            "service.look_up_patient(Actor(endpoint, actor.user, actor.permissions),",
        ),
        ("booking/tools.py", "import WorkflowPolicy", "import Actor, WorkflowPolicy"),
    ],
    "OME306": [("booking/ehr.py", "self._connectors.endpoint(actor, alias)", "alias")],
    "OME307": [
        ("booking/store.py", "patient WHERE tenant_id = ? AND id", "patient WHERE id")
    ],
    "OME308": [("booking/tools.py", "read_only_hint=False", "read_only_hint=True")],
}


@pytest.fixture
def booking(sample):
    skip = shutil.ignore_patterns("__pycache__", ".pytest_cache")
    shutil.copytree(EXAMPLE, sample.root, ignore=skip, dirs_exist_ok=True)
    sample.write({}, CONFIG).approve()
    return sample


def mutate(booking, edits):
    for name, old, new in edits:
        source = (booking.root / name).read_text()
        assert source.count(old) == 1, "the example has changed: update this mutant"
        (booking.root / name).write_text(source.replace(old, new))


def test_example_is_clean(booking):
    assert booking.places() == booking.flake8("booking") == []
    assert booking.run("fix").stdout == "Nothing to fix.\n"


@pytest.mark.parametrize("code", MUTANTS)
def test_missing_protection_gives_its_code(booking, code):
    mutate(booking, MUTANTS[code])
    places = booking.places()
    assert {found for found, _, _ in places} == {code}
    assert sorted(booking.flake8("--jobs=1", "booking")) == sorted(places)


@pytest.mark.parametrize("code", ["OME301", "OME302"])
def test_fixed_mutant_passes_its_own_tests_again(booking, code):
    mutate(booking, MUTANTS[code])
    assert booking.tool("pytest", "-qx", "-k", "hostile_record").returncode == 1
    assert booking.run("fix").returncode == 0
    assert booking.places() == []
    tested = booking.tool("pytest", "-q")
    assert tested.returncode == 0, tested.stdout
