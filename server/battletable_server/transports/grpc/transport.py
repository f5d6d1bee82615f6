"""Hands each gRPC call to the guard."""

import logging
import time
from collections.abc import Awaitable, Mapping
from typing import Any, TypeAlias
from urllib.parse import unquote

import grpc

from battletable_server.api.guard import Guard, Method
from battletable_server.config import Config
from battletable_server.journal.database import Database
from battletable_server.players.peers import Peers
from battletable_server.transports.grpc.ports import listen, read_credentials, server_options
from battletable_server.transports.grpc.standard_services import standard_services
from battletable_server.transports.grpc.statuses import end_with

Context: TypeAlias = "grpc.aio.ServicerContext[bytes, bytes]"
#: How long clients have to hear that the server is stopping.
_GRACE = 1.0

# gRPC logs a traceback when a call's last words find that its client has just gone.
logging.getLogger("grpc._cython.cygrpc").addFilter(
    lambda record: not str(record.msg).startswith("ExecuteBatchError")
)


class GrpcCall:
    ended_error: type[Exception] = grpc.aio.BaseError

    def __init__(self, context: Context, peers: Peers) -> None:
        self.context, self.connection = context, context.peer()
        self.peer = peers.at(address_of(self.connection), self.connection, time.monotonic())

    def authorization(self) -> str:
        metadata = self.context.invocation_metadata() or ()
        return next((str(value) for key, value in metadata if key == "authorization"), "")

    def send_headers(self) -> Awaitable[None]:
        return self.context.send_initial_metadata(())

    async def read(self) -> bytes | None:
        raw = await self.context.read()
        return raw if isinstance(raw, bytes) else None

    def write(self, message: bytes) -> Awaitable[None]:
        return self.context.write(message)


class GrpcTransport:
    def __init__(self, config: Config, guard: Guard) -> None:
        self._config, self._guard = config, guard
        self._credentials = read_credentials(config)
        self._server = grpc.aio.server(options=server_options(config))

    async def start(
        self, services: Mapping[str, list[Method]], journal: Database
    ) -> tuple[int, int]:
        """Returns the two ports that `listen` opens."""
        standard = await standard_services(list(services), self._config.limits, journal)
        for name, methods in {**services, **standard}.items():
            handlers = {method.descriptor.name: self._handler(method) for method in methods}
            service = grpc.method_handlers_generic_handler(name, handlers)
            self._server.add_generic_rpc_handlers([service])
        ports = listen(self._server, self._config, self._credentials)
        await self._server.start()
        return ports

    async def stop(self) -> None:
        await self._server.stop(_GRACE)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[Any, Any]":
        async def handle(_: object, context: Context) -> None:
            if refusal := await self._guard.run(method, GrpcCall(context, self._guard.peers)):
                end_with(refusal, context)

        # Any method may be said to stream both ways, which is the same on the wire. So a call is
        # counted from its first byte, even if its request never comes.
        return grpc.stream_stream_rpc_method_handler(handle)


def address_of(connection: str) -> str:
    """`connection` is as gRPC names it: `ipv4:192.0.2.7:50312`."""
    return unquote(connection.partition(":")[2].rpartition(":")[0])
