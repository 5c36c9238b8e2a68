"""One test's use of a driver, whether its methods are sync or async."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
)
from typing import Any

from .._waiting import Waiter, closing_if_unstarted
from .driver import (
    AuthorityDriver,
    AuthorityScenario,
    DriverFactory,
    Observed,
    Person,
    Signature,
)
from .errors import Forbidden
from .report import AuthorityReason


class Failed(Exception):
    """Ends a test with a closed reason."""

    def __init__(self, reason: AuthorityReason) -> None:
        self.reason = reason


def expect(condition: object, otherwise: AuthorityReason) -> None:
    if not condition:
        raise Failed(otherwise)


class Session:
    """The driver's methods as coroutines. It remembers the last one called."""

    _driver: AuthorityDriver

    def __init__(self, make_driver: DriverFactory, waiter: Waiter) -> None:
        self._make_driver = make_driver
        self._waiter = waiter
        self.step = "make_driver"

    @asynccontextmanager
    async def application(self, scenario: AuthorityScenario) -> AsyncIterator[None]:
        """Start a fresh application, and close it if it is a context manager."""
        stack = AsyncExitStack()
        try:
            made = await self._call("make_driver", lambda: self._make_driver(scenario))
            if isinstance(made, AbstractAsyncContextManager):
                await self._waiter.enter_loop()
                made = await stack.enter_async_context(made)
            elif isinstance(made, AbstractContextManager):
                made = stack.enter_context(made)
            self._driver = made
            yield
            self.step = "close"
        finally:
            # The driver is not shown a failure, so it cannot swallow one.
            await stack.aclose()

    async def read_patient(self, staff: Person, patient: Person) -> object:
        return await self._call(
            "read_patient", lambda: self._driver.read_patient(staff, patient)
        )

    async def prepare(self, staff: Person, patient: Person) -> object:
        return await self._call("prepare", lambda: self._driver.prepare(staff, patient))

    async def confirm(self, staff: Person, proposal: object) -> None:
        await self._call("confirm", lambda: self._driver.confirm(staff, proposal))

    async def revoke(self, staff: Person) -> None:
        await self._call("revoke", lambda: self._driver.revoke(staff))

    async def callback(self, proposal: object, signature: Signature) -> None:
        await self._call("callback", lambda: self._driver.callback(proposal, signature))

    async def observe(self) -> Observed:
        earlier_step = self.step
        observed: Observed = await self._call("observe", lambda: self._driver.observe())
        expect(isinstance(observed, Observed), AuthorityReason.DRIVER_ERROR)
        # A wrong observation is the doing of the step before it.
        self.step = earlier_step
        return observed

    async def _call(self, step: str, call: Callable[[], object]) -> Any:
        self.step = step
        returned = call()
        if not inspect.isawaitable(returned):
            return returned
        with closing_if_unstarted(returned):
            await self._waiter.enter_loop()
            return await returned


async def refused(action: Awaitable[object]) -> bool:
    try:
        await action
    except Forbidden:
        return True
    return False
