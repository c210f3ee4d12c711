"""Trying again, after a pause that doubles. All of the bot's backing off is done here."""

import inspect
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import tenacity
from tenacity import AsyncRetrying, RetryCallState

T = TypeVar("T")
Faults = type[Exception] | tuple[type[Exception], ...]
# Told of each failure before the pause, and how many there have been in a row. It may be async.
Failed = Callable[[Exception, int], object]


class RetryAfter(Exception):
    """A failure that says for itself how long to wait."""

    seconds: float


class Backoff(NamedTuple):
    """Pauses in seconds. With `tries`, the last failure is raised; without, it never gives up."""

    first: float
    most: float
    tries: int = 0

    def pause(self, failures: int) -> float:
        """For a caller that has other work to do meanwhile."""
        state = RetryCallState(AsyncRetrying(), None, (), {})
        state.attempt_number = failures
        return tenacity.wait_exponential(self.first, self.most)(state)

    async def retry(
        self,
        call: Callable[[], Awaitable[T]],
        on: Faults,
        unless: Faults = (),
        failed: Failed | None = None,
    ) -> T:
        async def attempt() -> T:
            # tenacity would not await what a lambda returns.
            return await call()

        def wait(state: RetryCallState) -> float:
            if isinstance(fault := _fault(state), RetryAfter):
                return fault.seconds
            return self.pause(state.attempt_number)

        async def report(state: RetryCallState) -> None:
            if failed and inspect.isawaitable(told := failed(_fault(state), state.attempt_number)):
                await told

        retrying = AsyncRetrying(
            retry=tenacity.retry_if_exception(
                lambda fault: isinstance(fault, on) and not isinstance(fault, unless)
            ),
            wait=wait,
            stop=tenacity.stop_after_attempt(self.tries) if self.tries else tenacity.stop_never,
            before_sleep=report,
            reraise=True,
        )
        return await retrying(attempt)


def _fault(state: RetryCallState) -> Exception:
    fault = state.outcome.exception() if state.outcome else None
    assert isinstance(fault, Exception)
    return fault
