"""The release evidence: three suites against the real controls and the real server."""

import pytest

from booking.boundary import boundary
from runtime_guard import assert_adversarial_suite

from .driver import make_driver


def test_labelled_suite():
    report = assert_adversarial_suite(boundary)
    assert not report.allow_used


@pytest.mark.adversarial(blind=True)
def test_blind_suite(adversarial_case):
    adversarial_case.check(boundary)


def test_authority_suite(authority_case):
    authority_case.check(make_driver)
