"""Passes one program's calls on to the server, and takes notes."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeAlias

import grpc
from google.protobuf.message import DecodeError

from battletable.v1 import refusal_pb2
from battletable.v1.table_service_pb2 import ActRequest, ActResponse, JoinRequest, JoinResponse
from battletable_cli.harness.conduct import Conduct
from battletable_cli.harness.interceptor import Interceptor
from battletable_cli.harness.scratch_server import ScratchServer
from battletable_client.channel import Access, explain, open_channel
from battletable_client.errors import RefusedError

_Context: TypeAlias = "grpc.aio.ServicerContext[bytes, bytes]"
_Route: TypeAlias = Callable[[str, AsyncIterator[bytes], _Context], Awaitable[None]]

_TABLES = "/battletable.v1.TableService/"
_LONGEST_SECONDS = 10**6
_MISTAKES = (
    refusal_pb2.REFUSAL_REASON_BAD_ARGUMENT,
    refusal_pb2.REFUSAL_REASON_BAD_TOKEN,
    refusal_pb2.REFUSAL_REASON_UNKNOWN_TABLE,
    refusal_pb2.REFUSAL_REASON_TABLE_FULL,
    refusal_pb2.REFUSAL_REASON_SEAT_TAKEN,
    refusal_pb2.REFUSAL_REASON_UNKNOWN_PROMPT,
    refusal_pb2.REFUSAL_REASON_UNKNOWN_OPTION,
    refusal_pb2.REFUSAL_REASON_WRONG_STREAM,
)
_OPTIONS = (
    ("grpc.so_reuseport", 0),
    # Any keepalive that the server allows.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_ping_strikes", 0),
)


@asynccontextmanager
async def relaying(
    scratch: ScratchServer, seat: int, patience: float, conduct: Conduct, interceptor: Interceptor
) -> AsyncIterator[int]:
    """The port of a relay, at which any Join for the scratch server's table gets this seat."""
    async with open_channel(scratch.connection.address, Access()) as channel:
        relay = _Relay(scratch, channel, seat, patience, conduct, interceptor)
        server = grpc.aio.server(handlers=[relay], options=_OPTIONS)
        port = server.add_insecure_port("127.0.0.1:0")
        await server.start()
        try:
            yield port
        finally:
            await server.stop(None)


class _Relay(grpc.GenericRpcHandler):
    """Every kind of call is two streams of bytes on the wire, so one kind of handler serves all."""

    def __init__(
        self,
        scratch: ScratchServer,
        channel: grpc.aio.Channel,
        seat: int,
        patience: float,
        conduct: Conduct,
        interceptor: Interceptor,
    ) -> None:
        self._scratch = scratch
        # Without serializers, its calls take and give bytes, which its type cannot say.
        self._channel: Any = channel
        self._seat = seat
        self._patience = min(patience, _LONGEST_SECONDS)
        self._conduct = conduct
        self._interceptor = interceptor

    def service(self, details: grpc.HandlerCallDetails) -> "grpc.RpcMethodHandler[Any, Any]":
        routes: dict[str, _Route] = {
            f"{_TABLES}Join": self._join,
            f"{_TABLES}Act": self._answers,
            f"{_TABLES}Interrupt": self._answers,
            f"{_TABLES}Answer": self._answers,
            f"{_TABLES}Resign": self._give_up,
            "/battletable.v1.LobbyService/LeaveTable": self._give_up,
        }
        route = routes.get(details.method, self._other)

        async def handle(requests: AsyncIterator[bytes], context: _Context) -> None:
            try:
                await route(details.method, requests, context)
            except grpc.aio.AioRpcError as error:
                cause = explain(error, self._scratch.connection.address)
                if isinstance(cause, RefusedError) and route != self._other:
                    self._note(refusal_pb2.Refusal(reason=cause.reason, message=str(cause)))
                trailers = tuple(error.trailing_metadata() or ())
                await context.abort(error.code(), error.details() or "", trailers)
            except DecodeError:
                reason = refusal_pb2.REFUSAL_REASON_BAD_ARGUMENT
                message = f"The request to {details.method} is not a message of that call's type."
                self._note(refusal_pb2.Refusal(reason=reason, message=message))
                await context.abort(grpc.StatusCode.INVALID_ARGUMENT, message)

        return grpc.stream_stream_rpc_method_handler(handle)

    async def _other(self, method: str, requests: AsyncIterator[bytes], context: _Context) -> None:
        call = self._channel.stream_stream(method)(requests)
        try:
            async for reply in call:
                await context.write(reply)
        finally:
            call.cancel()

    async def _give_up(self, method: str, _: AsyncIterator[bytes], context: _Context) -> None:
        """The server is not told, so that the seat's token still works for a stand-in."""
        self._conduct.resigned |= method.endswith("Resign")
        await context.write(b"")

    async def _join(self, method: str, requests: AsyncIterator[bytes], context: _Context) -> None:
        request = JoinRequest.FromString(await anext(requests, b""))
        conduct = self._conduct
        if request.table_id.casefold() != self._scratch.table_id.casefold():
            conduct.wrong_table = True
            await context.abort(
                grpc.StatusCode.NOT_FOUND,
                "Join the table that the environment variable BATTLETABLE_TABLE names.",
                (("battletable-reason", "REFUSAL_REASON_UNKNOWN_TABLE"),),
            )
        request.seat = self._seat
        call = self._channel.unary_stream(method)(request.SerializeToString())
        conduct.streams += 1
        try:
            async for data in call:
                message = JoinResponse.FromString(data)
                conduct.note_message(message)
                prompt = message.update.prompt
                if prompt.id and not prompt.HasField("time_left"):
                    left = max(0, self._patience - conduct.waited)
                    prompt.time_left.FromMilliseconds(round(left * 1000))
                for each in self._interceptor.deliver(message):
                    await context.write(each.SerializeToString())
        finally:
            conduct.streams -= 1
            call.cancel()

    async def _answers(
        self, method: str, requests: AsyncIterator[bytes], context: _Context
    ) -> None:
        # As the server does, for the clients that send nothing until they have the headers.
        await context.send_initial_metadata(())
        async for data in requests:
            request = ActRequest.FromString(data)
            if reply := await self._interceptor.answer(request, partial(self._send, method)):
                await context.write(reply.SerializeToString())

    async def _send(self, method: str, request: ActRequest) -> ActResponse:
        reply = ActResponse.FromString(
            await self._channel.unary_unary(method)(request.SerializeToString())
        )
        if reply.HasField("accepted"):
            self._conduct.note_accepted(reply.prompt_id)
        self._conduct.late = reply.refusal.reason == refusal_pb2.REFUSAL_REASON_STALE_PROMPT
        self._note(reply.refusal)
        return reply

    def _note(self, refusal: refusal_pb2.Refusal) -> None:
        if refusal.reason in _MISTAKES and self._conduct.mistake is None:
            self._conduct.mistake = refusal
