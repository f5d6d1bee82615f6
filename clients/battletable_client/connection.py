"""A connection to a server, and every call on it that is not a table's stream."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Iterator, Sequence
from contextlib import contextmanager, suppress
from types import TracebackType
from typing import Any, Self, TypeVar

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
from battletable_client.retrying import is_outage, retried

T = TypeVar("T")
CALL_SECONDS = 15
CONNECT_SECONDS = 8
#: Three missed heartbeats.
SILENCE_SECONDS = 15
#: For each method. Each counts against the server's limit on open calls.
_MOST_IDLE_STREAMS = 8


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
        self._idle_streams: defaultdict[object, list[Any]] = defaultdict(list)

    async def call(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Any, MessageT]", request: object
    ) -> MessageT:
        return cleaned(await self._call_unclean(method, request))

    async def stream(
        self, method: "grpc.aio.UnaryStreamMultiCallable[Any, MessageT]", request: Any
    ) -> AsyncGenerator[MessageT, None]:
        """The call's messages, until it ends or falls silent. Close the generator to end it."""
        with self._explaining():
            call = method(request, metadata=self.access.metadata())
        messages = aiter(call)
        try:
            while True:
                message = await self._before_silence(anext(messages, None))
                if message is None:
                    return
                yield cleaned(message)
        finally:
            call.cancel()

    async def exchange(
        self, method: "grpc.aio.StreamStreamMultiCallable[Any, MessageT]", request: object
    ) -> MessageT:
        """The reply to a request that is harmless to repeat, on a stream that stays open.

        A new stream costs the server about half as much as a move.
        """
        # A caller often gives up just before the reply, which need not cost the stream.
        reply: MessageT | ClientError = await asyncio.shield(self._exchange(method, request))
        if isinstance(reply, ClientError):
            raise reply
        return reply

    async def create_table(
        self, request: lobby_service_pb2.CreateTableRequest
    ) -> lobby_service_pb2.CreateTableResponse:
        """Makes one table, even if a reply is lost and the request is sent again."""
        once = lobby_service_pb2.CreateTableRequest(request_id=new_request_id())
        once.MergeFrom(request)
        return await retried(
            lambda: self.call(self.lobby.CreateTable, once), CALL_SECONDS, is_outage
        )

    async def standings(self, game: str) -> list[lobby_service_pb2.Standing]:
        request = lobby_service_pb2.GetStandingsRequest(game=game)
        return list((await self.call(self.lobby.GetStandings, request)).players)

    async def record_text(self, table_id: str) -> str:
        """A finished game's record file, with its line ends. The record's reader checks it."""
        from battletable_games.records.text import VERSION

        request = lobby_service_pb2.GetRecordRequest(table_id=table_id, newest_format=VERSION)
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

    async def _exchange(self, method: Any, request: object) -> Any:
        """A failure is returned, since the caller may no longer be there for it."""
        idle = self._idle_streams[method]
        while True:
            call = kept = idle.pop() if idle else None
            try:
                with self._explaining():
                    call = kept or method(metadata=self.access.metadata())
                reply = await self._before_silence(_write_and_read(call, request))
                break
            except ClientError as error:
                if not (kept and kept.done()):
                    if call:
                        call.cancel()
                    return error
        if len(idle) < _MOST_IDLE_STREAMS:
            idle.append(call)
        else:
            call.cancel()
        return cleaned(reply)

    async def _before_silence(self, message: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                with self._explaining():
                    return await message
        except TimeoutError:
            raise UnreachableError(f"The server at {self.address} has gone silent.") from None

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


def new_request_id() -> str:
    return secrets.token_hex(16)


async def _write_and_read(call: "grpc.aio.StreamStreamCall[Any, Any]", request: object) -> Any:
    with suppress(asyncio.InvalidStateError):  # The call has ended, and reading tells why.
        await call.write(request)
    if (reply := await call.read()) is grpc.aio.EOF:
        raise UnreachableError("The server ended the stream early.")
    return reply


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
