"""The pytest plugin: one test id for each case, and `--guard-evidence`."""

import json
from collections.abc import Generator
from pathlib import Path
from typing import Any, Unpack

import pytest

from .authority import suite as authority
from .authority.driver import DriverFactory
from .authority.report import AuthorityReport, AuthorityResult, AuthorityTest
from .harness import suite as harness
from .harness.records import BoundaryAdapter
from .harness.report import AdversarialSuiteReport

EVIDENCE_SCHEMA_VERSION = "runtime_guard.pytest_evidence.v1"

_REPORTS = pytest.StashKey[list[dict[str, Any]]]()


class AdversarialCase:
    """One case of the adversarial suite, from the `adversarial_case` fixture."""

    def __init__(self, suite: harness.Suite, reports: list[dict[str, Any]]) -> None:
        self._suite = suite
        self._reports = reports

    def check(
        self, boundary: BoundaryAdapter, **options: Unpack[harness.RunOptions]
    ) -> None:
        __tracebackhide__ = True
        self._record(self._suite.run(boundary, **options))

    async def check_async(
        self, boundary: BoundaryAdapter, **options: Unpack[harness.RunOptions]
    ) -> None:
        __tracebackhide__ = True
        self._record(await self._suite.run_async(boundary, **options))

    def _record(self, report: AdversarialSuiteReport) -> None:
        __tracebackhide__ = True
        self._reports.append(report.to_dict())
        harness.require_passed(report)


class AuthorityCase:
    """One test of the authority suite, from the `authority_case` fixture."""

    def __init__(self, test: AuthorityTest, reports: list[dict[str, Any]]) -> None:
        self._test = test
        self._reports = reports

    def check(self, make_driver: DriverFactory) -> None:
        __tracebackhide__ = True
        self._record(authority.run_test(self._test, make_driver))

    async def check_async(self, make_driver: DriverFactory) -> None:
        __tracebackhide__ = True
        self._record(await authority.run_test_async(self._test, make_driver))

    def _record(self, result: AuthorityResult) -> None:
        __tracebackhide__ = True
        report = AuthorityReport((result,))
        self._reports.append(report.to_dict())
        authority.require_passed(report)


@pytest.fixture
def adversarial_case(request: pytest.FixtureRequest) -> AdversarialCase:
    """Runs the test once for each adversarial case. Call `.check(boundary)`."""
    return AdversarialCase(request.param, request.node.stash.setdefault(_REPORTS, []))


@pytest.fixture
def authority_case(request: pytest.FixtureRequest) -> AuthorityCase:
    """Runs the test once for each authority test. Call `.check(make_driver)`."""
    return AuthorityCase(request.param, request.node.stash.setdefault(_REPORTS, []))


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("runtime_guard").addoption(
        "--guard-evidence",
        metavar="PATH",
        type=Path,
        help="write each adversarial and authority result to a content-free JSON file",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "adversarial(fixtures=None, blind=False): the cases of `adversarial_case`",
    )
    path = config.getoption("--guard-evidence")
    is_xdist_worker = hasattr(config, "workerinput")
    if path is not None and not is_xdist_worker:
        config.pluginmanager.register(
            _EvidenceFile(config.invocation_params.dir / path)
        )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "adversarial_case" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("adversarial")
        suite = (
            harness.Suite.of(*marker.args, **marker.kwargs)
            if marker
            else harness.Suite.of()
        )
        cases = [
            pytest.param(suite.only(item), id=item.case_id) for item in suite.fixtures
        ]
        metafunc.parametrize("adversarial_case", cases, indirect=True)
    if "authority_case" in metafunc.fixturenames:
        metafunc.parametrize(
            "authority_case", list(AuthorityTest), ids=str, indirect=True
        )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    yield
    if item.stash.get(_REPORTS, None) == []:
        pytest.fail(
            "the case never ran: call check() or await check_async()", pytrace=False
        )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, Any]:
    report = yield
    case = _case_name(item)
    if case is not None and (report.when == "call" or not report.passed):
        # An attribute of the report is what reaches the controller under xdist.
        report.guard_evidence = {
            # Without parameter ids, which may hold content.
            "test": item.nodeid.partition("[")[0],
            "case": case,
            "outcome": report.outcome,
            "reports": item.stash.get(_REPORTS, []),
        }
    return report


def _case_name(item: pytest.Item) -> str | None:
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if "adversarial_case" in parameters:
        return str(parameters["adversarial_case"].fixtures[0].case_id)
    return str(parameters["authority_case"]) if "authority_case" in parameters else None


class _EvidenceFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: list[dict[str, Any]] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if entry := getattr(report, "guard_evidence", None):
            self._entries.append(entry)

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        evidence = {
            "schema_version": EVIDENCE_SCHEMA_VERSION,
            "exit_status": int(exitstatus),
            "tests": sorted(
                self._entries, key=lambda entry: (entry["test"], entry["case"])
            ),
        }
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_text(json.dumps(evidence, indent=2) + "\n", encoding="ascii")
