"""Runs a user's function against a server, from the user's own program."""

import asyncio
import os
from pathlib import Path

from battletable_bot.own_function import BotWithMemory, Choose, NotAnOptionError, OwnFunction
from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.connection import connect
from battletable_client.errors import ClientError
from battletable_client.table_client import SeatClient


class BotError(Exception):
    """The game could not be played to its end. The message names the cause."""


def play(
    choose: Choose | type[BotWithMemory],
    address: str | None = None,
    table: str | None = None,
    *,
    name: str = "Python bot",
    password: str | None = None,
    tls_ca: str | os.PathLike[str] | None = None,
) -> bool:
    """Sit at a table, answer each prompt with `choose`, and return whether the seat won.

    `choose` may be a class that has such a method.

    `address`, `table` and `password` default to the environment's BATTLETABLE_ADDRESS,
    BATTLETABLE_TABLE and BATTLETABLE_PASSWORD. An error that `choose` raises is passed on.
    """
    address = address or os.environ.get("BATTLETABLE_ADDRESS")
    table = table or os.environ.get("BATTLETABLE_TABLE")
    if not (address and table):
        raise BotError(
            "Give an address and a table, or set BATTLETABLE_ADDRESS and BATTLETABLE_TABLE."
        )
    # gRPC's own resolver does not know names such as den.local.
    os.environ.setdefault("GRPC_DNS_RESOLVER", "native")
    access = Access(
        password or os.environ.get("BATTLETABLE_PASSWORD"),
        tls_ca=None if tls_ca is None else Path(tls_ca),
    )
    try:
        return asyncio.run(_play(OwnFunction(choose), address, access, table, name))
    except (ClientError, NotAnOptionError) as error:
        raise BotError(str(error)) from None


async def _play(function: OwnFunction, address: str, access: Access, table: str, name: str) -> bool:
    async with await connect([parse_address(address)], access) as connection:
        player = SeatClient(connection, table, name=name, bot=True)
        winners = await function.play([player])
    return player.seat in winners
