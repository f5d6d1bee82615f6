"""A bot host: plays every seat that a server offers it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import aclosing
from functools import partial
from itertools import count
from typing import Any

from battletable.v1 import bot_service_pb2
from battletable_ai import LEVELS
from battletable_bot.search_pool import SearchPool
from battletable_bot.seat import play_seat
from battletable_bot.task_group import task_group
from battletable_client.connection import Connection
from battletable_client.errors import ClientError
from battletable_client.retrying import Reconnected, Reconnecting, is_outage, persistently
from battletable_client.table_client import SeatClient

log = logging.getLogger(__name__)


async def host_bots(
    connection: Connection,
    search_pool: SearchPool,
    *,
    name: str,
    capacity: int,
    levels: tuple[str, ...] = LEVELS,
    key: str = "",
) -> None:
    """Runs until it is cancelled, or the server refuses it for good."""
    request = bot_service_pb2.HostBotsRequest(name=name, levels=levels, capacity=capacity, key=key)
    await play_offers(connection, request, partial(_play, connection, search_pool))


async def play_offers(
    connection: Connection,
    request: bot_service_pb2.HostBotsRequest,
    play: Callable[[bot_service_pb2.SeatOffer], Coroutine[Any, Any, None]],
    heard: Callable[[], object] = lambda: None,
) -> None:
    """`heard` is called at each heartbeat, of which the first says that the host is accepted."""
    stream = persistently(
        lambda: connection.stream(connection.bots.HostBots, request), retry_first=is_outage
    )
    seats: set[asyncio.Task[None]] = set()
    async with task_group() as tasks, aclosing(stream):
        async for message in stream:
            if isinstance(message, Reconnecting):
                log.info("Lost the server, and trying again: %s", message.cause)
                for seat in seats:
                    seat.cancel()  # Its token ended with the stream.
            elif isinstance(message, Reconnected):
                log.info("The server is back.")
            elif message.HasField("offer"):
                seat = tasks.create_task(play(message.offer))
                seats.add(seat)
                seat.add_done_callback(seats.discard)
            else:
                heard()


async def _play(
    connection: Connection, search_pool: SearchPool, offer: bot_service_pb2.SeatOffer
) -> None:
    """Nobody else plays the seat while this host has it, so a failure is not the end."""
    for failures in count():
        player = SeatClient(connection, offer.table_id, token=offer.token, bot=True)
        try:
            await play_seat(player, partial(search_pool.decide, offer.level))
            return
        except ClientError as error:
            log.debug("A bot left its seat: %s", error)
            return
        except Exception as error:
            # The error's text could hold a hand, and the table's id could be a private one.
            log.error("A %s bot failed (%s), and starts again.", offer.level, type(error).__name__)
        await asyncio.sleep(min(failures, 30))
