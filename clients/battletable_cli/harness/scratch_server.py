"""A real server on loopback, with one table, that lasts for one game."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.table_pb2 import PACE_FAST
from battletable_client.address import Address
from battletable_client.connection import Connection, connect
from battletable_games.registry import GAMES
from battletable_server.config import Config
from battletable_server.server import Server

_NEVER_SECONDS = 3600


class ScratchServer:
    connection: Connection
    table_id: str

    def __init__(self, folder: Path) -> None:
        self._config = Config(games=GAMES, data_dir=folder, bot_levels=(), host="127.0.0.1", port=0)

    async def start(self) -> Address:
        """After a `stop`, on the same port and with the same game."""
        self._server = Server(self._config)
        await self._server.start()
        self._config = replace(self._config, port=self._server.port)
        return Address("127.0.0.1", self._server.port)

    async def stop(self) -> None:
        await self._server.stop()


@asynccontextmanager
async def open_scratch_server(table: CreateTableRequest) -> AsyncIterator[ScratchServer]:
    """The table is fast, and has no clock but those that the request sets."""
    request = CreateTableRequest(pace=PACE_FAST, private=True)
    request.timers.decision.FromSeconds(0)
    request.timers.claim.FromSeconds(0)
    request.timers.away.FromSeconds(_NEVER_SECONDS)
    request.MergeFrom(table)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(_await_tasks_since, asyncio.all_tasks())
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="battletable-"))
        scratch = ScratchServer(Path(folder))
        address = await scratch.start()
        stack.push_async_callback(scratch.stop)
        connection = scratch.connection = await stack.enter_async_context(await connect([address]))
        scratch.table_id = (await connection.call(connection.lobby.CreateTable, request)).table.id
        yield scratch


async def _await_tasks_since(before: set[asyncio.Task[Any]]) -> None:
    """gRPC's tasks outlast its server a little, and print tracebacks if the loop ends first."""
    if left := asyncio.all_tasks() - before:
        await asyncio.wait(left, timeout=2)
