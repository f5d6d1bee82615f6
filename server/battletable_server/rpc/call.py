"""One call in progress: reading its requests, and writing its stream."""

import asyncio
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message

from battletable.v1.table_pb2 import Heartbeat
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused
from battletable_server.outbox import Outbox
from battletable_server.peers import Peer


class Call:
    def __init__(
        self,
        context: "grpc.aio.ServicerContext[bytes, bytes]",
        request_type: type[Message],
        connection: str,
        peer: Peer,
        config: Config,
    ) -> None:
        self.context, self.connection, self.peer = context, connection, peer
        self._request_type, self._config = request_type, config

    async def read(self) -> bytes | None:
        """None when the client has no more to send."""
        raw = await self.context.read()
        return raw if isinstance(raw, bytes) else None

    def parse(self, raw: bytes) -> Any:
        """Done here, because gRPC would report a malformed request as the server's own fault."""
        limits = self._config.limits
        if len(raw) > limits.message_bytes:
            raise limits.reached("message_bytes", f"The request has {len(raw)} bytes", "Send less.")
        try:
            return self._request_type.FromString(raw)
        except (DecodeError, UnicodeDecodeError):
            raise Refused(
                Reason.BAD_ARGUMENT,
                f"The request is not a well-formed {self._request_type.DESCRIPTOR.name}. "
                "Check the client's stubs against the server's reflection.",
            ) from None

    async def only_request(self) -> Any:
        raw = await self.read()
        if raw is None:
            raise Refused(Reason.BAD_ARGUMENT, "The call ended without a request. Send one.")
        return self.parse(raw)

    async def write(self, message: Message) -> None:
        await self.context.write(message.SerializeToString())

    async def pour(self, outbox: Outbox) -> None:
        """Be the stream's one writer until the outbox closes, with heartbeats while it is idle."""
        loop, interval = asyncio.get_running_loop(), self._config.timing.heartbeat
        ready = asyncio.Event()
        outbox.start(ready.set)
        idle_since: float | None = None
        timer: asyncio.TimerHandle

        # One timer for each interval costs less than a time-out around each wait.
        def beat() -> None:
            nonlocal timer
            wait = interval if idle_since is None else idle_since + interval - loop.time()
            if wait <= 0:
                outbox.send(heartbeat=Heartbeat())
            timer = loop.call_later(wait if wait > 0 else interval, beat)

        timer = loop.call_later(interval, beat)
        try:
            while True:
                while (message := outbox.take()) is not None:
                    await self.context.write(message)
                if outbox.closed:
                    break
                ready.clear()
                idle_since = loop.time()
                await ready.wait()
                idle_since = None
        finally:
            timer.cancel()
            outbox.close()
        if outbox.refusal:
            raise outbox.refusal.copy()
