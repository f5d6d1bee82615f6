"""One call in progress, as any transport presents it: reading its requests, writing its stream."""

import asyncio
from collections.abc import Awaitable
from typing import Protocol, TypeVar

from google.protobuf.message import DecodeError, Message

from battletable.v1.table_pb2 import Heartbeat
from battletable_server.errors import Reason, Refused
from battletable_server.limits import Limits
from battletable_server.players.outbox import Outbox
from battletable_server.players.peers import Peer

M = TypeVar("M", bound=Message)


class Call(Protocol):
    """Messages cross it in protobuf's binary form. A transport with another form converts them."""

    #: Tells the call's connection from all others.
    connection: str
    peer: Peer
    #: What the transport raises when it has ended the call, as when the client has gone.
    ended_error: type[Exception]

    def authorization(self) -> str:
        """The header of that name, or nothing."""

    def send_headers(self) -> Awaitable[None]: ...

    async def read(self) -> bytes | None:
        """None when the client has no more to send."""

    def write(self, message: bytes) -> Awaitable[None]: ...


def parse(raw: bytes, request_type: type[M], limits: Limits) -> M:
    """Done here, because gRPC would report a malformed request as the server's own fault."""
    if len(raw) > limits.message_bytes:
        raise limits.reached("message_bytes", f"The request has {len(raw)} bytes", "Send less.")
    try:
        return request_type.FromString(raw)
    except (DecodeError, UnicodeDecodeError):
        raise Refused(
            Reason.BAD_ARGUMENT,
            f"The request is not a well-formed {request_type.DESCRIPTOR.name}. "
            "Check the client's stubs against the server's reflection.",
        ) from None


async def stream_from(outbox: Outbox, call: Call, interval: float) -> None:
    """Be the stream's one writer until the outbox closes, with heartbeats while it is idle."""
    loop = asyncio.get_running_loop()
    ready: asyncio.Future[None] | None = None
    idle_since: float | None = None
    timer: asyncio.TimerHandle

    def wake() -> None:
        if ready and not ready.done():
            ready.set_result(None)

    # One timer for each interval costs less than a time-out around each wait.
    def check_idle() -> None:
        nonlocal timer
        wait = interval if idle_since is None else idle_since + interval - loop.time()
        if wait <= 0:
            outbox.send(heartbeat=Heartbeat())
        timer = loop.call_later(wait if wait > 0 else interval, check_idle)

    outbox.start(wake)
    timer = loop.call_later(interval, check_idle)
    try:
        while True:
            while (message := outbox.take()) is not None:
                await call.write(message)
            if outbox.closed:
                break
            ready, idle_since = loop.create_future(), loop.time()
            await ready
            idle_since = None
    finally:
        timer.cancel()
        outbox.close()
    if outbox.refusal:
        raise outbox.refusal.copy()
