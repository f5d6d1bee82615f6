"""Streams that come back by themselves after the network or the server has been away."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import TypeVar

from battletable.v1 import refusal_pb2
from battletable_client.errors import ClientError, RefusedError, UnreachableError

T = TypeVar("T")

_TEMPORARY_REASONS = (
    refusal_pb2.REFUSAL_REASON_LIMIT,
    refusal_pb2.REFUSAL_REASON_STORAGE,
    refusal_pb2.REFUSAL_REASON_TOO_SLOW,
    refusal_pb2.REFUSAL_REASON_SERVER_STOPPING,
)


@dataclass(frozen=True)
class Reconnecting:
    """The stream was lost, and is being opened again."""

    cause: str


@dataclass(frozen=True)
class Reconnected:
    """The stream is back, and the present state follows."""


def is_temporary(error: ClientError) -> bool:
    """Whether the same request may succeed later."""
    if isinstance(error, RefusedError):
        return error.reason in _TEMPORARY_REASONS
    return isinstance(error, UnreachableError)


class Backoff:
    """Waits a little longer before each new try, and gives up after `patience` seconds."""

    def __init__(self, patience: float | None) -> None:
        self._deadline = None if patience is None else time.monotonic() + patience
        self._delay = 0.1

    async def wait_after(self, error: ClientError) -> None:
        """Raises `error` if trying again is no use."""
        out_of_time = self._deadline is not None and time.monotonic() >= self._deadline
        if out_of_time or not is_temporary(error):
            raise error
        await asyncio.sleep(self._delay)
        self._delay = min(self._delay * 2, 1.0)


def is_outage(error: ClientError) -> bool:
    """Whether the server or the network is away, so that a request may or may not have arrived."""
    if isinstance(error, RefusedError):
        return error.reason == refusal_pb2.REFUSAL_REASON_SERVER_STOPPING
    return isinstance(error, UnreachableError)


async def retried(
    attempt: Callable[[], Awaitable[T]],
    patience: float | None,
    when: Callable[[ClientError], bool] = is_temporary,
) -> T:
    """The result of `attempt()`, which must be harmless to repeat."""
    backoff = Backoff(patience)
    while True:
        try:
            return await attempt()
        except ClientError as error:
            if not when(error):
                raise
            await backoff.wait_after(error)


async def persistently(
    open_stream: Callable[[], AsyncGenerator[T, None]],
    *,
    is_last: Callable[[T], bool] = lambda _: False,
    patience: float | None = None,
    retry_first: Callable[[ClientError], bool] = is_temporary,
) -> AsyncGenerator[T | Reconnecting | Reconnected, None]:
    """The messages of `open_stream()`, which is called again whenever its stream is lost.

    A failure before the first message is raised at once, unless `retry_first` holds for it.
    """
    backoff: Backoff | None = None
    may_retry = retry_first
    while True:
        try:
            async with aclosing(open_stream()) as messages:
                async for message in messages:
                    may_retry = is_temporary
                    if backoff is not None:
                        backoff = None
                        yield Reconnected()
                    yield message
                    if is_last(message):
                        return
            raise UnreachableError("The server ended the stream early.")
        except ClientError as error:
            if not may_retry(error):
                raise
            if backoff is None:
                backoff = Backoff(patience)
                yield Reconnecting(str(error))
            await backoff.wait_after(error)
