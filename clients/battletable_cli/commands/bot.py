"""`battletable bot`."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeAlias

from typer import Option

from battletable_cli.commands.options import (
    LogLevel,
    Logs,
    Name,
    PasswordFile,
    ServerAddress,
    Tls,
    TlsCa,
)
from battletable_cli.errors import CommandError

if TYPE_CHECKING:
    from battletable_client.channel import Access
    from battletable_client.table_client import SeatClient

    _Play: TypeAlias = Callable[[list[SeatClient]], Awaitable[list[int]]]

log = logging.getLogger(__name__)

_HOSTED_SEATS = 32


def bot(
    address: ServerAddress,
    table: Annotated[
        str | None, Option(metavar="ID", help="Sit at this table. Without it, be a bot host.")
    ] = None,
    level: Annotated[
        str | None,
        Option(
            "--level",
            metavar="LEVEL",
            help="easy, normal, hard, random or greedy; or, at a table, your own FILE.py:FUNCTION. "
            "By default normal at a table, and all levels for a host.",
        ),
    ] = None,
    count: Annotated[
        int | None,
        Option(
            min=1,
            max=10_000,
            metavar="N",
            help=f"Seats to take: by default 1 at a table, and up to {_HOSTED_SEATS} for a host.",
        ),
    ] = None,
    name: Name = None,
    password_file: PasswordFile = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
    log_level: Logs = LogLevel.info,
) -> None:
    """Seat bots at a table, or lend bots to a server."""
    from functools import partial

    from battletable_ai import LEVELS, check_level
    from battletable_bot.own_function import is_function_name, load_function, split_function_name
    from battletable_bot.search_pool import SearchPool
    from battletable_bot.seat import play_seats
    from battletable_cli.commands.access import given_access
    from battletable_cli.output import log_to_console
    from battletable_cli.processes.stopping import run_until_stopped

    access = given_access(password_file, tls, tls_ca)
    log_to_console(log_level)
    if level is not None and is_function_name(level):
        if table is None:
            raise CommandError("Your own bot needs a table to sit at: give --table ID.")
        path, function = split_function_name(level)
        own = load_function(path, function).play
        run_until_stopped(_sit(address, access, table, count or 1, name or path.stem[:20], own))
    elif table is None:
        levels = LEVELS if level is None else (check_level(level),)
        run_until_stopped(_host(address, access, levels, count or _HOSTED_SEATS, name))
    else:
        level = check_level(level or "normal")

        async def sit_and_search() -> None:
            async with SearchPool() as search_pool:
                play = partial(play_seats, decide=partial(search_pool.decide, level))
                await _sit(address, access, table, count or 1, name or f"{level} bot", play)

        run_until_stopped(sit_and_search())


async def _host(
    address: str, access: "Access", levels: tuple[str, ...], capacity: int, name: str | None
) -> None:
    import socket

    from battletable_bot.host import host_bots
    from battletable_bot.search_pool import SearchPool
    from battletable_cli.commands.access import open_connection

    async with await open_connection(address, access) as connection:
        log.info("Lending up to %d bots to %s. Ctrl-C stops.", capacity, connection.address)
        name = name or socket.gethostname().partition(".")[0][:20]
        async with SearchPool() as search_pool:
            await host_bots(connection, search_pool, name=name, capacity=capacity, levels=levels)


async def _sit(
    address: str, access: "Access", table_id: str, count: int, name: str, play: "_Play"
) -> None:
    from battletable.v1.lobby_service_pb2 import GetTableRequest
    from battletable.v1.table_pb2 import OCCUPANT_EMPTY
    from battletable_cli.commands.access import open_connection
    from battletable_client.table_client import SeatClient

    async with await open_connection(address, access) as connection:
        request = GetTableRequest(table_id=table_id)
        table = (await connection.call(connection.lobby.GetTable, request)).table
        empty = sum(seat.occupant == OCCUPANT_EMPTY for seat in table.seats)
        if 0 < empty < count:
            raise CommandError(f"That table has room for {empty} more, not {count}.")
        players = [SeatClient(connection, table.id, name=name, bot=True) for _ in range(count)]
        log.info("Joining %s, and playing until the game ends.", table.game)
        winning_seats = await play(players)
    winners = [seat for seat in players[0].table.seats if seat.number in winning_seats]
    names = " and ".join(f"{seat.name} (seat {seat.number})" for seat in winners)
    print(f"Won by {names}." if winners else "A draw.")
