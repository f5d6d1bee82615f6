"""A connection to a server, and every call on it that is not a table's stream."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import contextmanager
from types import TracebackType
from typing import Any, Self

import grpc

from battletable.v1 import (
    bot_service_pb2_grpc,
    lobby_service_pb2,
    lobby_service_pb2_grpc,
    table_service_pb2_grpc,
)
from battletable_client.address import Address
from battletable_client.channel import Access, explain, open_channel
from battletable_client.cleaning import MessageT, cleaned
from battletable_client.errors import ClientError, IncompatibleError, NoRouteError, UnreachableError

CALL_SECONDS = 15
CONNECT_SECONDS = 8
#: Three missed heartbeats.
SILENCE_SECONDS = 15


class Connection:
    """Made by `connect`. Calls go through `call` and `stream`, which raise only `ClientError`:

    `await connection.call(connection.lobby.ListTables, ListTablesRequest())`
    """

    def __init__(self, address: Address, access: Access) -> None:
        self.address = address
        self.access = access
        self.server = lobby_service_pb2.GetServerResponse()
        self._channel = open_channel(address, access)
        self.lobby = lobby_service_pb2_grpc.LobbyServiceStub(self._channel)
        self.tables = table_service_pb2_grpc.TableServiceStub(self._channel)
        self.bots = bot_service_pb2_grpc.BotServiceStub(self._channel)

    async def call(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Any, MessageT]", request: object
    ) -> MessageT:
        return cleaned(await self._call_unclean(method, request))

    async def stream(
        self,
        method: "grpc.aio.UnaryStreamMultiCallable[Any, MessageT]"
        " | grpc.aio.StreamStreamMultiCallable[Any, MessageT]",
        request: Any,
    ) -> AsyncGenerator[MessageT, None]:
        """The call's messages, until it ends or falls silent. Close the generator to end it."""
        with self._explaining():
            call = method(request, metadata=self.access.metadata())
        messages = aiter(call)
        try:
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    with self._explaining():
                        message = await anext(messages, None)
                if message is None:
                    return
                yield cleaned(message)
        except TimeoutError:
            raise UnreachableError(f"The server at {self.address} has gone silent.") from None
        finally:
            call.cancel()

    async def record_text(self, table_id: str) -> str:
        """A finished game's record file, with its line ends. The record's reader checks it."""
        request = lobby_service_pb2.GetRecordRequest(table_id=table_id)
        return (await self._call_unclean(self.lobby.GetRecord, request)).text

    async def log_in(self, password: str | None) -> None:
        """Use this password from now on. Raises `RefusedError` if the server wants another."""
        self.access = Access(password, self.access.tls, self.access.tls_ca)
        await self.call(self.lobby.ListGames, lobby_service_pb2.ListGamesRequest())

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        await self.close()

    async def _call_unclean(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Any, MessageT]", request: object
    ) -> MessageT:
        with self._explaining():
            return await method(request, metadata=self.access.metadata(), timeout=CALL_SECONDS)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except grpc.aio.AioRpcError as error:
            raise explain(error, self.address) from None
        except (grpc.aio.UsageError, asyncio.CancelledError) as error:
            # gRPC ends a closed channel's calls with CancelledError, though no task was cancelled.
            task = asyncio.current_task()
            if isinstance(error, asyncio.CancelledError) and task and task.cancelling():
                raise
            raise ClientError(f"The connection to {self.address} is closed.") from None


async def connect(
    addresses: Sequence[Address], access: Access | None = None, *, server_id: str | None = None
) -> Connection:
    """Connect to whichever of one server's addresses answers first.

    No password is sent yet, so a caller can look at `server.password_required` and `log_in`.
    With `server_id`, any other server is passed over, and so never sees a token meant for this one.
    """
    access = access or Access()
    connected: list[Connection] = []
    failures: list[ClientError] = []

    async def attempt(address: Address) -> None:
        try:
            connected.append(await _greet(address, access, server_id))
        except ClientError as failure:
            failures.append(failure)
        else:
            for task in attempts:
                task.cancel()

    try:
        async with asyncio.TaskGroup() as group:
            attempts = [group.create_task(attempt(address)) for address in addresses]
    except asyncio.CancelledError:
        for connection in connected:
            await connection.close()
        raise
    if connected:
        return connected[0]
    telling = (failure for failure in failures if not isinstance(failure, UnreachableError))
    no_route = all(isinstance(failure, NoRouteError) for failure in failures)
    raise next(telling, None) or (
        failures[0] if failures and no_route else _unreachable(addresses, access)
    )


async def _greet(address: Address, access: Access, server_id: str | None) -> Connection:
    connection = Connection(address, Access(None, access.tls, access.tls_ca))
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            request = lobby_service_pb2.GetServerRequest()
            connection.server = await connection.call(connection.lobby.GetServer, request)
        if server_id not in (None, connection.server.id):
            raise IncompatibleError(f"Another server than the one expected is now at {address}.")
    except BaseException as error:
        await connection.close()
        if isinstance(error, TimeoutError):
            raise UnreachableError(f"The server at {address} does not answer.") from None
        raise
    connection.access = access
    return connection


def _unreachable(addresses: Sequence[Address], access: Access) -> UnreachableError:
    tls = (
        "that it uses TLS with a certificate for this address which you trust (--tls-ca)"
        if access.encrypted
        else "whether it uses TLS (then give --tls-ca FILE)"
    )
    return UnreachableError(
        f"No server answers at {' or '.join(map(str, addresses))}. Check the address, that "
        f"`battletable serve` is running there, its firewall, and {tls}."
    )
