"""What every call passes through: limits, the password, and the translation of errors."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from battletable_server import tokens
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused, our_bug, stopping
from battletable_server.peers import Peer, Peers
from battletable_server.rpc.call import Call
from battletable_server.rpc.statuses import end_with

log = logging.getLogger(__name__)

_OPEN_METHODS = frozenset({"GetServer", "ServerReflectionInfo"})


class Gate:
    def __init__(self, config: Config) -> None:
        self.peers = Peers(config.limits, time.monotonic())
        self._config = config
        self._calls: set[asyncio.Task[Any]] = set()
        self._stopping = False

    def serve(
        self, server: grpc.aio.Server, service: ServiceDescriptor, servicer: object, name: str = ""
    ) -> None:
        """Add a service whose methods are called as `(request, call)`, or `(call)` to read many.

        gRPC is told that each method streams both ways, which is the same on the wire. So a call
        is counted from its first byte, even if its request never comes.
        """
        handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {
            method.name: grpc.stream_stream_rpc_method_handler(self._guard(method, handler))
            for method in service.methods
            if (handler := getattr(servicer, method.name, None))
        }
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(name or service.full_name, handlers)]
        )

    def end_calls(self) -> None:
        """gRPC's own stop would wait for streams that never end."""
        self._stopping = True
        for task in self._calls:
            task.cancel()

    def _guard(
        self, method: MethodDescriptor, handler: Callable[..., Awaitable[Any]]
    ) -> Callable[..., Awaitable[None]]:
        request_type = GetMessageClass(method.input_type)
        reads_many = method.client_streaming
        is_open = method.name in _OPEN_METHODS or method.full_name.startswith("grpc.health.")
        may_show_key = method.name == "HostBots"

        async def run(call: Call) -> None:
            if reads_many:
                # Some clients, such as Rust's tonic, send nothing until they have the headers.
                await call.context.send_initial_metadata(())
                await handler(call)
            elif (response := await handler(await call.only_request(), call)) is not None:
                await call.write(response)

        async def guarded(_: object, context: "grpc.aio.ServicerContext[bytes, bytes]") -> None:
            now, connection, task = time.monotonic(), context.peer(), asyncio.current_task()
            assert task is not None
            peer = self.peers.at(connection, now)
            call = Call(context, request_type, connection, peer, self._config)
            peer.streams += 1
            self._calls.add(task)
            try:
                try:
                    self._admit(peer, None if is_open else context, now)
                except Refused as refusal:
                    if not may_show_key:
                        raise
                    await handler(await self._own_host_request(call, refusal), call)
                else:
                    await run(call)
            except Refused as refusal:
                log.debug("%s is refused: %s", method.name, refusal.reason.name)
                end_with(refusal, context)
            except asyncio.CancelledError:
                if not self._stopping:
                    raise
                task.uncancel()
                end_with(stopping(), context)
            except grpc.aio.BaseError:
                log.debug("%s lost its client", method.name)
            except Exception:
                log.exception("%s failed", method.name)
                end_with(our_bug(), context)
            finally:
                peer.streams -= 1
                self._calls.discard(task)

        return guarded

    async def _own_host_request(self, call: Call, refusal: Refused) -> Any:
        """Other programs on this machine must not be able to shut the own bot host out."""
        if refusal.reason is Reason.LIMIT and self._config.bot_key:
            try:
                async with asyncio.timeout(1):
                    request = await call.only_request()
            except TimeoutError:
                raise refusal from None
            if tokens.same_secret(request.key, self._config.bot_key):
                return request
        raise refusal

    def _admit(
        self, peer: Peer, context: "grpc.aio.ServicerContext[Any, Any] | None", now: float
    ) -> None:
        limits = self._config.limits
        if self._stopping:
            raise stopping()
        if peer.exempt:
            return
        peer.count_call(now)
        if peer.streams > limits.streams_per_peer:
            raise limits.reached(
                "streams_per_peer", "This machine has too many calls open", "Close some."
            )
        if len(self._calls) > limits.streams:
            raise limits.reached("streams", "The server has too many calls open", "Try later.")
        if context and self._config.password:
            self._check_password(peer, context, now)

    def _check_password(
        self, peer: Peer, context: "grpc.aio.ServicerContext[Any, Any]", now: float
    ) -> None:
        metadata = context.invocation_metadata() or ()
        header = next((str(value) for key, value in metadata if key == "authorization"), "")
        scheme, _, given = header.partition(" ")
        if scheme.lower() != "bearer":
            cause = "The password lacks `Bearer `" if header else "This server has a password"
            raise Refused(
                Reason.BAD_PASSWORD,
                f"{cause}. Send it as the metadata `authorization: Bearer PASSWORD`.",
            )
        # The right password is refused too, or guessing could go on at full speed.
        if peer.wrong_passwords.left(now) < 1:
            raise self._config.limits.reached(
                "wrong_passwords_per_minute",
                "This machine has sent too many wrong passwords",
                "Wait a minute.",
            )
        if not tokens.same_secret(given, self._config.password):
            peer.wrong_passwords.spend(now)
            log.warning("A wrong password came from %s", peer.address)
            raise Refused(
                Reason.BAD_PASSWORD, "The password is wrong. Ask whoever runs the server."
            )
