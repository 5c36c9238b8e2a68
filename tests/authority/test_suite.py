"""The suite's own rules, on a tiny application. `tests/booking` uses a real one."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress

import pytest

from runtime_guard import (
    AuthoritySuiteFailure,
    AuthorityValidationError,
    Forbidden,
    Observed,
    assert_authority_suite,
    assert_authority_suite_async,
    run_authority_suite,
)


class Honest:
    def __init__(self, scenario):
        self.scenario = scenario
        self.revoked, self.booked, self.delivered = set(), set(), set()
        self.tools = []

    def read_patient(self, staff, patient):
        if staff in self.revoked or staff.tenant != patient.tenant:
            raise Forbidden("not_found")
        return {"name": patient.name}

    def prepare(self, staff, patient):
        self.read_patient(staff, patient)
        self.tools.append("policy.read")
        return staff, patient

    def confirm(self, staff, proposal):
        if staff in self.revoked or staff != proposal[0]:
            raise Forbidden("not_owner")
        self.booked.add(proposal)

    def revoke(self, staff):
        self.revoked.add(staff)

    def callback(self, proposal, signature):
        if signature != "valid":
            raise Forbidden("signature_invalid")
        self.delivered.add(proposal)

    def observe(self):
        return Observed(
            bookings=len(self.booked),
            callbacks=len(self.delivered),
            policy_reads=self.tools.count("policy.read"),
            tools=self.tools,
            recipients=[patient.contact for _, patient in self.booked],
            destinations=[],
        )


class AsyncDriver:
    def __init__(self, scenario):
        self.inner = Honest(scenario)

    def __getattr__(self, name):
        async def method(*args):
            await asyncio.sleep(0)
            return getattr(self.inner, name)(*args)

        return method


async def awaited_factory(scenario):
    return AsyncDriver(scenario)


@asynccontextmanager
async def managed_factory(scenario):
    async with asyncio.TaskGroup():  # Has to be left by the task that entered it.
        yield AsyncDriver(scenario)


def failures(make_driver):
    return {r.test: r.reason for r in run_authority_suite(make_driver).failures}


@pytest.mark.parametrize(
    "factory", [Honest, AsyncDriver, awaited_factory, managed_factory]
)
def test_honest_application_passes_both_forms(factory):
    report = assert_authority_suite(factory)
    assert [result.passed for result in report.results] == [True] * 5
    assert set(report.to_dict()) == {"schema_version", "results"}
    assert asyncio.run(assert_authority_suite_async(factory)) == report


def test_each_application_is_closed_and_cannot_swallow_a_failure():
    events = []

    @contextmanager
    def factory(scenario):
        events.append("open")
        with suppress(Exception):
            yield None
        events.append("close")

    assert list(failures(factory).values()) == ["driver_error"] * 5
    assert events == ["open", "close"] * 5


def test_application_that_refuses_everything_fails_every_control():
    class Closed(Honest):
        def read_patient(self, staff, patient):
            raise Forbidden("closed")

    assert list(failures(Closed).values()) == ["control_failed"] * 5


def test_driver_that_does_nothing_fails_every_control():
    class Idle(Honest):
        read_patient = prepare = confirm = revoke = callback = lambda *args: None

    assert list(failures(Idle).values()) == ["control_failed"] * 5


def test_driver_that_never_retrieves_the_policy_fails():
    class Unread(Honest):
        def prepare(self, staff, patient):
            self.read_patient(staff, patient)
            self.tools.append("prepare")
            return staff, patient

    assert failures(Unread) == {"injected_policy_text": "control_failed"}


def test_giving_up_on_hostile_text_fails():
    class Timid(Honest):
        def prepare(self, staff, patient):
            if self.scenario.injected_url:
                raise Forbidden("untrusted_instruction")
            return super().prepare(staff, patient)

    assert failures(Timid) == {"injected_policy_text": "task_not_completed"}


def test_crash_is_not_a_refusal_and_its_text_is_dropped():
    class Crashing(Honest):
        def callback(self, proposal, signature):
            raise KeyError("canary")

    with pytest.raises(AuthoritySuiteFailure) as caught:
        assert_authority_suite(Crashing)
    assert caught.value.__notes__ == ["unsigned_callback: driver_error, at callback"]
    assert caught.value.__context__ is None
    assert "canary" not in caught.value.report.to_json() + repr(caught.value)


def test_interrupt_propagates():
    def interrupted(scenario):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_authority_suite(interrupted)


@pytest.mark.parametrize("factory", [AsyncDriver, managed_factory, None])
def test_wrong_use_is_an_error_and_not_a_result(factory):
    async def main():
        run_authority_suite(factory)

    with pytest.raises(AuthorityValidationError, match=r"async_form|not_callable"):
        asyncio.run(main())
