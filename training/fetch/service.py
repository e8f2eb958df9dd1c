"""Calls to an outside service: paced, and retried with back-off while the fault may pass."""

from collections.abc import Callable
from typing import TypeVar

from pyrate_limiter import Limiter, Rate
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)

from models.errors import PeermapError
from training.progress import console

T = TypeVar("T")
ATTEMPTS = 7
BACK_OFF = wait_exponential(multiplier=4)  # four minutes in all


class FetchError(PeermapError):
    """The fetch cannot go on."""


class UnavailableError(FetchError):
    """Every attempt at one request failed."""


class PassingError(Exception):
    """A fault that the same request may not meet again."""


class UnusableError(Exception):
    """One filing or ticker gives nothing. It is reported, and the fetch goes on."""


def error_for(status: int, cause: str) -> Exception:
    """What an HTTP status means for a fetch."""
    if status in (408, 429) or status >= 500:
        return PassingError(cause)
    return UnusableError(cause) if status == 404 else FetchError(cause)


class Service:
    def __init__(self, name: str, milliseconds_between_calls: int) -> None:
        self.name = name
        self._limiter = Limiter(Rate(1, milliseconds_between_calls), buffer_ms=0)

    def call(self, request: Callable[[], T]) -> T:
        def paced() -> T:
            self._wait_for_turn()
            return request()

        retrying = Retrying(
            retry=retry_if_exception_type(PassingError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=BACK_OFF,
            before_sleep=self._announce,
            reraise=True,
        )
        try:
            return retrying(paced)
        except PassingError as error:
            raise UnavailableError(
                f"{self.name} failed {ATTEMPTS} times ({error}). "
                "Run the command again later: it resumes where it stopped."
            ) from None

    def _wait_for_turn(self) -> None:
        self._limiter.try_acquire(self.name)

    def _announce(self, state: RetryCallState) -> None:
        cause = state.outcome and state.outcome.exception()
        console.print(f"{self.name}: {cause}; trying again in {state.upcoming_sleep:.0f} s")
