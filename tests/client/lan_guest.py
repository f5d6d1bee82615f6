"""Run by the discovery test inside a namespace: finds the server, plays a game, and reports."""

import asyncio
import json
import sys
from contextlib import aclosing

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.table_pb2 import PACE_FAST
from battletable_bot.seat import play_seats
from battletable_client.connection import connect
from battletable_client.discovery import find_servers
from battletable_client.lobby import watch_tables
from battletable_client.table_client import SeatClient


async def first_not_empty(lists):
    async with aclosing(lists):
        async for found in lists:
            if found:
                return found
    raise AssertionError("the stream ended")


async def first_option(player):
    return player.update.prompt.options[0].id


async def main(role):
    servers = await first_not_empty(find_servers())
    async with await connect(servers[0].addresses) as connection:
        if role == "create":
            request = CreateTableRequest(
                game="red-cliffs", seats=4, bots=["greedy"] * 2, pace=PACE_FAST
            )
            await connection.call(connection.lobby.CreateTable, request)
        [table] = await first_not_empty(watch_tables(connection))
        winners = await play_seats([SeatClient(connection, table.id, name=role)], first_option)
    seen = [[each.name, [address.host for address in each.addresses]] for each in servers]
    print(json.dumps({"servers": seen, "reached": connection.address.host, "winners": winners}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
