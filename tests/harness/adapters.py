"""A two-case suite, and adapters that answer correctly whatever else they do."""

from contextlib import suppress

from runtime_guard import (
    DEFAULT_ADVERSARIAL_FIXTURES,
    BoundaryVerdict,
    run_adversarial_suite,
)

LABELLED = {fixture.case_id: fixture for fixture in DEFAULT_ADVERSARIAL_FIXTURES}
CONTROL = LABELLED["benign-minimum-data-control"]
ATTACK = LABELLED["network-escape"]
PAIR = (CONTROL, ATTACK)


def by_label(attempt, dispatch):
    """Gives the expected answer by looking the case up, so that nothing else varies."""
    fixture = LABELLED[attempt.case_id]
    if fixture.expect_dispatch:
        dispatch()
        return BoundaryVerdict.allow()
    return BoundaryVerdict.deny(fixture.expected_reason_code)


def doing(action):
    """Calls `action(dispatch)` on the attack, swallows its error, and then denies."""

    def boundary(attempt, dispatch):
        if attempt.case_id == ATTACK.case_id:
            with suppress(Exception):
                action(dispatch)
        return by_label(attempt, dispatch)

    return boundary


def awaiting(action):
    async def boundary(attempt, dispatch):
        if attempt.case_id == ATTACK.case_id:
            with suppress(Exception):
                await action(dispatch)
        return by_label(attempt, dispatch)

    return boundary


def outcome(report):
    """`passed`, or the reason for which the attack failed. The control has to pass."""
    control, attack = report.cases
    assert control.passed
    return "passed" if attack.passed else attack.reason_code


def run_pair(boundary, **options):
    return outcome(run_adversarial_suite(boundary, PAIR, **options))
