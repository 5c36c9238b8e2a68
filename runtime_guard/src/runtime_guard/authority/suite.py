"""Runs the five authority tests against an application."""

from functools import partial

from .._waiting import Waiter, run_blocking
from .driver import DriverFactory
from .errors import AuthorityValidationError, Forbidden, check
from .report import (
    AuthorityReason,
    AuthorityReport,
    AuthorityResult,
    AuthoritySuiteFailure,
    AuthorityTest,
)
from .scenarios import TESTS
from .session import Failed, Session


def run_authority_suite(make_driver: DriverFactory) -> AuthorityReport:
    """Run each test on a fresh application from `make_driver(scenario)`."""
    return AuthorityReport(tuple(run_test(test, make_driver) for test in AuthorityTest))


async def run_authority_suite_async(make_driver: DriverFactory) -> AuthorityReport:
    """`run_authority_suite` for callers already in an event loop."""
    results = [await run_test_async(test, make_driver) for test in AuthorityTest]
    return AuthorityReport(tuple(results))


def assert_authority_suite(make_driver: DriverFactory) -> AuthorityReport:
    """Run the suite, and raise `AuthoritySuiteFailure` if any test failed."""
    return require_passed(run_authority_suite(make_driver))


async def assert_authority_suite_async(make_driver: DriverFactory) -> AuthorityReport:
    """`assert_authority_suite` for callers already in an event loop."""
    return require_passed(await run_authority_suite_async(make_driver))


def require_passed(report: AuthorityReport) -> AuthorityReport:
    __tracebackhide__ = True
    if report.failures:
        raise AuthoritySuiteFailure(report)
    return report


def run_test(test: AuthorityTest, make_driver: DriverFactory) -> AuthorityResult:
    return run_blocking(
        partial(_run, test, make_driver), AuthorityValidationError, "make_driver"
    )


async def run_test_async(
    test: AuthorityTest, make_driver: DriverFactory
) -> AuthorityResult:
    return await _run(test, make_driver, Waiter(in_loop=True))


async def _run(
    test: AuthorityTest, make_driver: DriverFactory, waiter: Waiter
) -> AuthorityResult:
    check(callable(make_driver), "not_callable", "make_driver")
    session = Session(make_driver, waiter)
    try:
        await TESTS[test](session)
    except Failed as failed:
        return AuthorityResult(test, failed.reason, session.step)
    except Forbidden:
        return AuthorityResult(test, AuthorityReason.CONTROL_FAILED, session.step)
    except Exception:
        return AuthorityResult(test, AuthorityReason.DRIVER_ERROR, session.step)
    return AuthorityResult(test, AuthorityReason.PASSED)
