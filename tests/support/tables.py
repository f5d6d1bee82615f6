"""Short ways to set a table and play at it through the client library."""

import asyncio
from contextlib import aclosing, asynccontextmanager, suppress

from battletable.v1.lobby_service_pb2 import CreateTableRequest, GetTableRequest
from battletable.v1.table_pb2 import PACE_FAST
from battletable_client.address import parse_address
from battletable_client.connection import connect


async def connected(address, access=None):
    return await connect([parse_address(str(address))], access)


async def new_table(connection, game="battle-of", seats=2, **settings):
    request = CreateTableRequest(game=game, seats=seats, **{"pace": PACE_FAST} | settings)
    return (await connection.call(connection.lobby.CreateTable, request)).table.id


async def table_now(connection, table_id):
    request = GetTableRequest(table_id=table_id)
    return (await connection.call(connection.lobby.GetTable, request)).table


async def first_option(player):
    return player.update.prompt.options[0].id


async def until(condition, seconds=120):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@asynccontextmanager
async def following(client):
    """The list that a place's news goes into, while the block runs."""
    news = []

    async def follow():
        async with aclosing(client.follow()) as stream:
            async for item in stream:
                news.append(item)

    async with running(follow()):
        yield news
