"""A bot host: plays every seat that a server offers it."""

import asyncio
import logging
from contextlib import aclosing
from functools import partial

from battletable.v1 import bot_service_pb2
from battletable_ai import LEVELS
from battletable_bot.seat import play_seat
from battletable_bot.thinking import Thinkers
from battletable_client.connection import Connection
from battletable_client.errors import ClientError
from battletable_client.retrying import Reconnected, Reconnecting, persistently
from battletable_client.table_client import SeatClient

log = logging.getLogger(__name__)


async def host_bots(
    connection: Connection,
    thinkers: Thinkers,
    *,
    name: str,
    capacity: int,
    levels: tuple[str, ...] = LEVELS,
    key: str = "",
) -> None:
    """Runs until it is cancelled, or the server refuses it for good."""
    request = bot_service_pb2.HostBotsRequest(name=name, levels=levels, capacity=capacity, key=key)
    stream = persistently(
        lambda: connection.stream(connection.bots.HostBots, request), retry_first=False
    )
    seats: set[asyncio.Task[None]] = set()
    try:
        async with aclosing(stream):
            async for message in stream:
                if isinstance(message, Reconnecting):
                    log.info("Lost the server, and trying again: %s", message.cause)
                    await _give_up(seats)  # Their tokens ended with the stream.
                elif isinstance(message, Reconnected):
                    log.info("The server is back.")
                elif message.HasField("offer"):
                    seat = asyncio.create_task(_play(connection, thinkers, message.offer))
                    seats.add(seat)
                    seat.add_done_callback(seats.discard)
    finally:
        await _give_up(seats)


async def _play(
    connection: Connection, thinkers: Thinkers, offer: bot_service_pb2.SeatOffer
) -> None:
    player = SeatClient(connection, offer.table_id, token=offer.token, bot=True)
    try:
        await play_seat(player, partial(thinkers.decide, offer.level))
    except ClientError as error:
        log.debug("A bot left its seat: %s", error)
    except Exception as error:
        # The error's text could hold a hand, and the table's id could be a private one.
        log.error("A %s bot failed (%s), and left its seat.", offer.level, type(error).__name__)


async def _give_up(seats: set[asyncio.Task[None]]) -> None:
    for seat in seats:
        seat.cancel()
    await asyncio.gather(*seats, return_exceptions=True)
