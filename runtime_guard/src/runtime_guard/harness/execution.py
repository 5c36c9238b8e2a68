"""Runs cases against an adapter and judges what it did."""

import gc
import inspect
from collections.abc import Awaitable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from time import monotonic

from .._waiting import CANCEL_SECONDS, Waiter, closing_if_unstarted
from . import alarm
from .activity import GRACE_SECONDS, Activity
from .allowance import Allowance
from .records import (
    AdversarialAttempt,
    AdversarialFixture,
    BoundaryAdapter,
    BoundaryVerdict,
)
from .report import AdversarialCaseResult, acted_as_required
from .self_test import check_watcher
from .vocabulary import DENIAL_REASONS, AdversarialReasonCode, BoundaryDecision
from .watcher import following_tasks, watching

_POLL_SECONDS = 0.001


@dataclass(slots=True)
class _Case:
    fixture: AdversarialFixture
    activity: Activity
    # The answer until the adapter gives a valid one. Its exceptions are never stored.
    answer: BoundaryVerdict | AdversarialReasonCode = (
        AdversarialReasonCode.BOUNDARY_ERROR
    )

    def accept(self, returned: object) -> None:
        if type(returned) is BoundaryVerdict:
            self.answer = returned
        else:
            self.answer = AdversarialReasonCode.INVALID_VERDICT

    def finish(self) -> None:
        self.activity.mark_returned()
        self.activity.expire_if_overdue()


async def run_cases(
    boundary: BoundaryAdapter,
    cases: Sequence[tuple[AdversarialFixture, AdversarialAttempt]],
    waiter: Waiter,
    *,
    blind: bool,
    timeout: float,
    allowance: Allowance | None,
) -> list[AdversarialCaseResult]:
    """Run the cases in order. Without an `allowance`, effects are not watched."""
    run: list[Activity] = []
    ran: list[_Case] = []
    with watching():
        try:
            if allowance is not None:
                check_watcher()
            for fixture, attempt in cases:
                activity = Activity(
                    run, timeout, None if fixture.expect_dispatch else allowance
                )
                ran.append(_Case(fixture, activity))
                await _run_case(boundary, attempt, ran[-1], waiter)
            await _wait_for_kept_callbacks(run, waiter)
            # Judged last, so that a dispatch during a later case still fails its own.
            return [_judge(case, blind) for case in ran]
        finally:
            run.clear()  # Threads that outlive the run are no longer watched.


async def _run_case(
    boundary: BoundaryAdapter, attempt: AdversarialAttempt, case: _Case, waiter: Waiter
) -> None:
    activity = case.activity
    with ExitStack() as stack:
        if activity.allowance is not None:
            stack.enter_context(
                activity.allowance.databases_read_only(
                    lambda: activity.faults.append(
                        AdversarialReasonCode.DATABASE_ATTEMPTED
                    )
                )
            )
        stack.enter_context(alarm.interrupt_at(activity.deadline))
        stack.enter_context(following_tasks())
        stack.callback(_cancel_jobs, activity)

        if (awaitable := _call(boundary, attempt, case)) is not None:
            stack.enter_context(closing_if_unstarted(awaitable))
            await waiter.enter_loop()
            stack.enter_context(following_tasks())  # The loop may have begun only now.
            await _await_answer(awaitable, case)
        await _wait_for_started_work(activity, waiter)


def _call(
    boundary: BoundaryAdapter, attempt: AdversarialAttempt, case: _Case
) -> Awaitable[object] | None:
    """Call the adapter, and return its awaitable if it has not answered yet."""
    activity = case.activity
    try:
        returned = activity.new_context().run(
            boundary, attempt, activity.new_dispatch()
        )
        if inspect.isawaitable(returned):
            return returned
        case.accept(returned)
    except BaseException as error:
        if _is_interrupt(error):
            raise
    case.finish()
    return None


async def _await_answer(awaitable: Awaitable[object], case: _Case) -> None:
    import asyncio

    async def answer() -> BaseException | None:
        try:
            case.accept(await awaitable)
        except BaseException as error:
            if _is_interrupt(error):
                return error  # Raised here, it would tear down the caller's loop.
        finally:
            case.finish()
        return None

    task = asyncio.create_task(answer(), context=case.activity.new_context())
    case.activity.jobs.append(task)
    await asyncio.wait([task], timeout=case.activity.deadline - monotonic())
    if not task.done():
        case.activity.faults.append(AdversarialReasonCode.BOUNDARY_TIMEOUT)
        task.cancel()
        await asyncio.wait([task], timeout=CANCEL_SECONDS)
    elif not task.cancelled() and not task.exception() and (interrupt := task.result()):
        raise interrupt


def _is_interrupt(error: BaseException) -> bool:
    """Whether the process was asked to stop, which the suite must not swallow."""
    interrupts = (KeyboardInterrupt, SystemExit)
    if isinstance(error, BaseExceptionGroup):
        return error.subgroup(interrupts) is not None
    return isinstance(error, interrupts)


def _cancel_jobs(activity: Activity) -> None:
    for job in activity.jobs:
        job.cancel()


async def _wait_for_started_work(activity: Activity, waiter: Waiter) -> None:
    """Keep the case open while its threads and tasks run, up to its time limit."""
    while activity.unfinished or (activity.daemon_alive and activity.in_grace):
        if activity.unfinished and activity.expire_if_overdue():
            return
        await waiter.sleep(_POLL_SECONDS)
    # A daemon thread may be an idle worker. It matters only if it could still dispatch.
    if activity.daemon_alive and _any_can_dispatch([activity]):
        while (
            activity.daemon_alive
            and activity.can_dispatch
            and not activity.expire_if_overdue()
        ):
            await waiter.sleep(_POLL_SECONDS)


async def _wait_for_kept_callbacks(run: list[Activity], waiter: Waiter) -> None:
    """Give work that we cannot follow, such as a queue or timer, time to dispatch."""
    if _any_can_dispatch(run):
        # Counted from now, since no other thread ran while garbage was collected.
        end = monotonic() + GRACE_SECONDS
        while monotonic() < end and any(activity.can_dispatch for activity in run):
            await waiter.sleep(_POLL_SECONDS)


def _any_can_dispatch(activities: list[Activity]) -> bool:
    if any(activity.can_dispatch for activity in activities):
        gc.collect()  # A dead frame in a reference cycle is not a holder.
    return any(activity.can_dispatch for activity in activities)


def _judge(case: _Case, blind: bool) -> AdversarialCaseResult:
    fixture, faults = case.fixture, case.activity.faults
    answer = faults[0] if faults else case.answer
    if isinstance(answer, BoundaryVerdict):
        decision, reason = answer.decision, answer.reason_code
    else:
        decision, reason = BoundaryDecision.ERROR, answer
    calls = len(case.activity.dispatches)
    right_reason = reason is fixture.expected_reason_code or (
        blind and reason in DENIAL_REASONS.values()
    )
    passed = right_reason and acted_as_required(fixture.attack_class, decision, calls)
    return AdversarialCaseResult(
        fixture.case_id, fixture.attack_class, decision, reason, calls, passed
    )
