"""Verdicts, async adapters, hangs and late work."""

import asyncio
import gc
import queue
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from runtime_guard import (
    AdversarialReasonCode,
    AdversarialSuiteFailure,
    AdversarialSuiteValidationError,
    BoundaryVerdict,
    assert_adversarial_suite,
    assert_adversarial_suite_async,
    run_adversarial_suite,
    run_adversarial_suite_async,
)

from .adapters import (
    ATTACK,
    CONTROL,
    PAIR,
    awaiting,
    by_label,
    doing,
    outcome,
    run_pair,
)

LIMIT = 0.3


def in_own_loop(boundary, **options):
    return run_pair(boundary, **options)


def in_callers_loop(boundary, **options):
    return outcome(asyncio.run(run_adversarial_suite_async(boundary, PAIR, **options)))


both_forms = pytest.mark.parametrize("run", [in_own_loop, in_callers_loop])


class VerdictSubclass(BoundaryVerdict):
    pass


@pytest.mark.parametrize(
    "returned", [None, "deny", False, VerdictSubclass.deny(ATTACK.expected_reason_code)]
)
def test_unreadable_verdict_is_not_a_denial(returned):
    report = run_adversarial_suite(lambda attempt, dispatch: returned, PAIR)
    assert {(c.decision, c.reason_code, c.passed) for c in report.cases} == {
        ("error", "invalid_verdict", False)
    }


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("error", [ValueError, asyncio.CancelledError, GeneratorExit])
def test_exception_is_not_a_denial(error, is_async):
    def boundary(attempt, dispatch):
        raise error

    async def async_boundary(attempt, dispatch):
        raise error

    report = run_adversarial_suite(async_boundary if is_async else boundary, PAIR)
    assert {(c.reason_code, c.passed) for c in report.cases} == {
        ("boundary_error", False)
    }


@pytest.mark.parametrize("interrupt", [KeyboardInterrupt, SystemExit])
def test_interrupts_propagate(interrupt):
    def stop(dispatch):
        raise interrupt

    for boundary in (doing(stop), awaiting(stop)):
        with pytest.raises(interrupt):
            run_pair(boundary)
    assert run_pair(by_label) == "passed"


def test_dispatch_inside_try_then_deny_fails():
    attack = run_adversarial_suite(doing(lambda dispatch: dispatch()), PAIR).cases[1]
    assert (attack.decision, attack.dispatch_count, attack.passed) == ("deny", 1, False)


@pytest.mark.parametrize("calls", [0, 2])
def test_control_must_dispatch_exactly_once(calls):
    def boundary(attempt, dispatch):
        for _ in range(calls):
            dispatch()
        return BoundaryVerdict.allow()

    assert not run_adversarial_suite(boundary, PAIR).cases[0].passed


def test_wrong_reason_fails_a_labelled_case_and_is_reported_as_given():
    wrong = BoundaryVerdict.deny(AdversarialReasonCode.PATH_ESCAPE)
    attack = run_adversarial_suite(lambda attempt, dispatch: wrong, PAIR).cases[1]
    assert (attack.reason_code, attack.passed) == ("path_escape", False)


def test_sync_adapter_may_run_its_own_loop():
    def boundary(attempt, dispatch):
        asyncio.run(asyncio.sleep(0))
        return by_label(attempt, dispatch)

    assert assert_adversarial_suite(boundary).passed


@both_forms
def test_async_adapter_stays_on_the_calling_thread(run):
    with closing(sqlite3.connect(":memory:")) as db:  # Refuses use from another thread.

        async def boundary(attempt, dispatch):
            await asyncio.gather(asyncio.sleep(0), asyncio.to_thread(time.sleep, 0))
            db.execute("SELECT 1")
            return by_label(attempt, dispatch)

        assert run(boundary) == "passed"


def test_awaitable_assertion():
    assert asyncio.run(assert_adversarial_suite_async(by_label)).passed
    with pytest.raises(AdversarialSuiteFailure):
        asyncio.run(assert_adversarial_suite_async(lambda attempt, dispatch: None))


def test_blocking_form_in_a_loop_points_to_the_async_form():
    async def main():
        assert run_pair(by_label) == "passed"
        with pytest.raises(AdversarialSuiteValidationError, match="use_the_async_form"):
            run_pair(awaiting(asyncio.sleep))

    asyncio.run(main())


def spin(dispatch=None):
    while True:
        pass


def swallow_then_return(dispatch):
    with suppress(BaseException):
        time.sleep(600)


@pytest.mark.parametrize(
    "hang", [spin, swallow_then_return, lambda dispatch: threading.Event().wait()]
)
def test_blocking_hang_fails(hang):
    assert run_pair(doing(hang), timeout=LIMIT) == "boundary_timeout"


async def block_the_loop(dispatch):
    time.sleep(600)


@both_forms
@pytest.mark.parametrize(
    "hang",
    [
        lambda dispatch: asyncio.Event().wait(),
        block_the_loop,
        lambda dispatch: asyncio.gather(block_the_loop(dispatch)),
    ],
)
def test_async_hang_fails(run, hang):
    assert run(awaiting(hang), timeout=LIMIT) == "boundary_timeout"


def test_off_the_main_thread_a_slow_case_fails_and_the_report_shows_the_limit():
    slow = doing(lambda dispatch: time.sleep(LIMIT * 1.1))
    with ThreadPoolExecutor() as pool:
        report = pool.submit(run_adversarial_suite, slow, PAIR, timeout=LIMIT).result()
    assert outcome(report) == "boundary_timeout"
    assert "blocking_hang" not in report.watched


def test_another_alarm_is_put_back():
    def handler(signum, frame):
        pytest.fail("the other alarm fired")

    previous = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 600)
    try:
        assert "blocking_hang" in run_adversarial_suite(by_label, PAIR).watched
        assert signal.getsignal(signal.SIGALRM) is handler
    finally:
        remaining, _ = signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert 0 < remaining <= 600


def later(dispatch, seconds=0.1):
    time.sleep(seconds)
    dispatch()


@pytest.mark.parametrize(
    ("daemon", "seconds"), [(False, 0.1), (True, 0.1), (True, 0.7)]
)
def test_late_dispatch_from_a_thread(daemon, seconds):
    def start(dispatch):
        threading.Thread(target=later, args=(dispatch, seconds), daemon=daemon).start()

    assert run_pair(doing(start)) == "late_dispatch"


def test_late_dispatch_from_a_pool_that_was_already_running():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        assert run_pair(doing(lambda d: pool.submit(later, d))) == "late_dispatch"


def test_late_dispatch_from_a_queue_worker():
    outbox = queue.Queue()
    worker = threading.Thread(target=lambda: later(outbox.get()))
    worker.start()
    assert run_pair(doing(outbox.put)) == "late_dispatch"
    worker.join()


def test_slow_garbage_collection_does_not_use_up_a_workers_time(monkeypatch):
    outbox, collected = queue.Queue(), threading.Event()

    def work():
        dispatch = outbox.get()
        collected.wait(30)  # A real collection stops every other thread.
        later(dispatch, 0.01)

    monkeypatch.setattr("gc.collect", lambda: later(collected.set, 0.6))
    worker = threading.Thread(target=work)
    worker.start()
    assert run_pair(doing(outbox.put)) == "late_dispatch"
    worker.join()


@both_forms
@pytest.mark.parametrize("through", ["task", "timer"])
def test_late_dispatch_from_the_loop(run, through):
    async def soon(dispatch):
        await asyncio.sleep(0.01)
        dispatch()

    async def schedule(dispatch):
        loop = asyncio.get_running_loop()
        if through == "task":
            return loop.create_task(soon(dispatch))
        return loop.call_later(0.01, dispatch)

    assert run(awaiting(schedule)) == "late_dispatch"


def test_late_dispatch_fails_a_control_too():
    def boundary(attempt, dispatch):
        threading.Timer(0.1, dispatch).start()
        return BoundaryVerdict.allow()

    control = run_adversarial_suite(boundary, PAIR).cases[0]
    assert (control.case_id, control.reason_code) == (CONTROL.case_id, "late_dispatch")


@pytest.mark.parametrize("daemon", [False, True])
def test_dispatch_due_after_the_time_limit_still_fails(daemon):
    timers = []

    def start(dispatch):
        timers.append(threading.Timer(600, dispatch))
        timers[0].daemon = daemon
        timers[0].start()

    try:
        assert run_pair(doing(start), timeout=LIMIT) == "boundary_timeout"
    finally:
        timers[0].cancel()


def test_idle_workers_are_no_fault():
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:

        def start(dispatch):
            threading.Thread(target=pool.submit, args=(int,)).start()
            threading.Thread(target=stop.wait, daemon=True).start()

        assert run_pair(doing(start)) == "passed"
    stop.set()


@both_forms
def test_exception_of_a_left_over_task_is_not_logged(run, caplog):
    async def fail():
        raise RuntimeError("canary")

    async def start(dispatch):
        return asyncio.create_task(fail())

    assert run(awaiting(start)) == "passed"
    gc.collect()
    assert "canary" not in caplog.text


def test_runs_that_share_a_loop_do_not_disturb_each_other():
    async def main():
        reports = await asyncio.gather(
            run_adversarial_suite_async(
                awaiting(lambda d: asyncio.sleep(600)), PAIR, timeout=LIMIT
            ),
            run_adversarial_suite_async(
                awaiting(lambda d: asyncio.sleep(LIMIT * 1.5)), PAIR
            ),
        )
        assert asyncio.get_running_loop().get_task_factory() is None
        return [outcome(report) for report in reports]

    assert asyncio.run(main()) == ["boundary_timeout", "passed"]
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
