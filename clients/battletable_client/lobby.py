"""The live list of a server's tables."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from battletable.v1 import lobby_service_pb2, table_pb2
from battletable_client.connection import Connection
from battletable_client.retrying import Reconnected, Reconnecting, persistently


async def watch_tables(
    connection: Connection,
) -> AsyncGenerator[list[table_pb2.Table] | Reconnecting | Reconnected, None]:
    """The whole list, at once and whenever it changes."""
    request = lobby_service_pb2.WatchTablesRequest()
    stream = persistently(lambda: connection.stream(connection.lobby.WatchTables, request))
    async with aclosing(stream):
        async for message in stream:
            if isinstance(message, Reconnecting | Reconnected):
                yield message
            elif message.HasField("list"):
                yield list(message.list.tables)
