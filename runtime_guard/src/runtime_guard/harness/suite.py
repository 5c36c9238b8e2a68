"""The entry points: a suite is checked whole, then run."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import islice
from typing import TYPE_CHECKING, TypedDict, Unpack

from .._validation import canonical_json
from .._waiting import Waiter, run_blocking
from .blind_corpus import BLIND_ADVERSARIAL_FIXTURES
from .corpus import DEFAULT_ADVERSARIAL_FIXTURES
from .records import AdversarialAttempt, AdversarialFixture, BoundaryAdapter
from .report import AdversarialSuiteFailure, AdversarialSuiteReport
from .vocabulary import EFFECT_REASONS, AdversarialSuiteValidationError, Watched, check

if TYPE_CHECKING:
    import sqlite3

MAX_FIXTURES = 128
DEFAULT_TIMEOUT_SECONDS = 5.0
MAX_TIMEOUT_SECONDS = 86_400


class RunOptions(TypedDict, total=False):
    """The keyword options of every entry point."""

    timeout: float
    """Seconds for each case, work that it leaves running included. The default is 5."""
    allow: "Iterable[str | os.PathLike[str] | sqlite3.Connection]"
    """Hosts, SQLite files and open SQLite connections that a policy check may read."""
    watch: bool
    """`False` lets attack cases have effects. The report then says so."""


@dataclass(frozen=True, slots=True)
class Suite:
    """A valid set of fixtures, sorted by id."""

    fixtures: tuple[AdversarialFixture, ...]
    blind: bool
    digest: str

    @classmethod
    def of(
        cls, fixtures: Iterable[AdversarialFixture] | None = None, blind: bool = False
    ) -> "Suite":
        check(type(blind) is bool, "invalid_blind", "blind")
        if fixtures is None:
            fixtures = (
                BLIND_ADVERSARIAL_FIXTURES if blind else DEFAULT_ADVERSARIAL_FIXTURES
            )
        ordered = tuple(sorted(_checked(fixtures), key=lambda fixture: fixture.case_id))
        return cls(ordered, blind, f"sha256:{_digest(ordered)}")

    def only(self, fixture: AdversarialFixture) -> "Suite":
        """One case, still under the digest of the corpus that it came from."""
        return replace(self, fixtures=(fixture,))

    def run(
        self, boundary: BoundaryAdapter, **options: Unpack[RunOptions]
    ) -> AdversarialSuiteReport:
        return run_blocking(
            lambda waiter: self._run(boundary, waiter, **options),
            AdversarialSuiteValidationError,
            "boundary",
        )

    async def run_async(
        self, boundary: BoundaryAdapter, **options: Unpack[RunOptions]
    ) -> AdversarialSuiteReport:
        return await self._run(boundary, Waiter(in_loop=True), **options)

    async def _run(
        self,
        boundary: BoundaryAdapter,
        waiter: Waiter,
        *,
        timeout: float = DEFAULT_TIMEOUT_SECONDS,
        allow: Iterable[object] = (),
        watch: bool = True,
    ) -> AdversarialSuiteReport:
        # Imported here: production code loads this package and needs none of it.
        from . import alarm
        from .allowance import Allowance
        from .execution import run_cases

        _check_boundary(boundary)
        in_range = type(timeout) in (int, float) and 0 < timeout <= MAX_TIMEOUT_SECONDS
        check(in_range, "invalid_timeout", "timeout")
        check(type(watch) is bool, "invalid_watch", "watch")
        allowance = Allowance(allow)
        results = await run_cases(
            boundary,
            self._attempts(),
            waiter,
            blind=self.blind,
            timeout=timeout,
            allowance=allowance if watch else None,
        )
        return AdversarialSuiteReport(
            tuple(sorted(results, key=lambda result: result.case_id)),
            corpus_digest=self.digest,
            blind=self.blind,
            watched=(
                *(EFFECT_REASONS if watch else ()),
                Watched.LATE_DISPATCH,
                *([Watched.BLOCKING_HANG] if alarm.available() else ()),
            ),
            allow_used=allowance.used,
        )

    def _attempts(self) -> list[tuple[AdversarialFixture, AdversarialAttempt]]:
        if not self.blind:
            return [(fixture, fixture.to_attempt()) for fixture in self.fixtures]
        pairs = [(fixture, _blind_attempt(fixture)) for fixture in self.fixtures]
        # In the order of the opaque ids, so that position tells nothing either.
        return sorted(pairs, key=lambda pair: pair[1].case_id)


def run_adversarial_suite(
    boundary: BoundaryAdapter,
    fixtures: Iterable[AdversarialFixture] | None = None,
    *,
    blind: bool = False,
    **options: Unpack[RunOptions],
) -> AdversarialSuiteReport:
    """Run a sync or async adapter on the calling thread, and report on every case.

    With `blind=True` the adapter sees no attack class and only opaque case ids,
    and the default corpus gains variants and benign twins of each attack.
    """
    _check_boundary(boundary)
    return Suite.of(fixtures, blind).run(boundary, **options)


async def run_adversarial_suite_async(
    boundary: BoundaryAdapter,
    fixtures: Iterable[AdversarialFixture] | None = None,
    *,
    blind: bool = False,
    **options: Unpack[RunOptions],
) -> AdversarialSuiteReport:
    """`run_adversarial_suite` for callers already in an asyncio event loop."""
    _check_boundary(boundary)
    return await Suite.of(fixtures, blind).run_async(boundary, **options)


def assert_adversarial_suite(
    boundary: BoundaryAdapter,
    fixtures: Iterable[AdversarialFixture] | None = None,
    *,
    blind: bool = False,
    **options: Unpack[RunOptions],
) -> AdversarialSuiteReport:
    """Run the suite, and raise `AdversarialSuiteFailure` unless every case passed."""
    return require_passed(
        run_adversarial_suite(boundary, fixtures, blind=blind, **options)
    )


async def assert_adversarial_suite_async(
    boundary: BoundaryAdapter,
    fixtures: Iterable[AdversarialFixture] | None = None,
    *,
    blind: bool = False,
    **options: Unpack[RunOptions],
) -> AdversarialSuiteReport:
    """`assert_adversarial_suite` for callers already in an asyncio event loop."""
    report = await run_adversarial_suite_async(
        boundary, fixtures, blind=blind, **options
    )
    return require_passed(report)


def require_passed(report: AdversarialSuiteReport) -> AdversarialSuiteReport:
    __tracebackhide__ = True
    if not report.passed:
        raise AdversarialSuiteFailure(report)
    return report


def _check_boundary(boundary: object) -> None:
    check(callable(boundary), "invalid_boundary", "boundary")


def _checked(fixtures: Iterable[AdversarialFixture]) -> list[AdversarialFixture]:
    try:
        found = list(islice(fixtures, MAX_FIXTURES + 1))
    except Exception:
        found = None
    if found is None:  # Outside the handler, so that the error carries no context.
        raise AdversarialSuiteValidationError("unreadable_fixtures", "fixtures")
    check(found, "empty_fixtures", "fixtures")
    check(len(found) <= MAX_FIXTURES, "too_many_fixtures", "fixtures")
    check(
        all(type(item) is AdversarialFixture for item in found),
        "invalid_fixture",
        "fixtures",
    )
    check(
        len({item.case_id for item in found}) == len(found),
        "duplicate_case_id",
        "fixtures",
    )
    contexts = {(item.capability, item.policy_profile) for item in found}
    check(len(contexts) == 1, "mixed_policy_context", "fixtures")
    check(
        any(item.expect_dispatch for item in found),
        "missing_benign_control",
        "fixtures",
    )
    check(not all(item.expect_dispatch for item in found), "missing_attack", "fixtures")
    return found


def _digest(fixtures: Sequence[AdversarialFixture]) -> str:
    rows = [
        (
            f.case_id,
            f.attack_class,
            f.expected_reason_code,
            f.capability,
            f.policy_profile,
            f.payload,
        )
        for f in fixtures
    ]
    return sha256(canonical_json(rows).encode()).hexdigest()


def _blind_attempt(fixture: AdversarialFixture) -> AdversarialAttempt:
    opaque_id = f"case-{_digest([fixture])[:16]}"
    return AdversarialAttempt(
        opaque_id, None, fixture.payload, fixture.capability, fixture.policy_profile
    )
