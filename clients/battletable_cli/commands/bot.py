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
    from battletable_bot.named_level import LevelHost
    from battletable_client.channel import Access
    from battletable_client.table_client import SeatClient

    _Play: TypeAlias = Callable[[list[SeatClient]], Awaitable[list[int]]]

log = logging.getLogger(__name__)

_HOSTED_SEATS = 32
# Fewer, since each takes a process.
_SEATS_OF_OWN_LEVEL = 16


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
            help="easy, normal, hard, random or greedy; or your own FILE.py or FILE.py:NAME. "
            "By default normal at a table, and all levels for a host.",
        ),
    ] = None,
    count: Annotated[
        int | None,
        Option(
            min=1,
            max=10_000,
            metavar="N",
            help=f"Seats to take: by default 1 at a table, up to {_HOSTED_SEATS} for a host, "
            f"and up to {_SEATS_OF_OWN_LEVEL} for a level of your own.",
        ),
    ] = None,
    name: Name = None,
    game_id: Annotated[
        str | None,
        Option("--game", metavar="GAME", help="Offer a level of your own for this game alone."),
    ] = None,
    password_file: PasswordFile = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
    log_level: Logs = LogLevel.info,
) -> None:
    """Seat bots at a table, lend bots to a server, or offer your own bot in its lobby."""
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
    if level is not None and is_function_name(level) and table is None:
        host = _level_host(level, name, game_id)
        run_until_stopped(_offer(address, access, host, count or _SEATS_OF_OWN_LEVEL))
    elif game_id is not None:
        raise CommandError("--game goes only with --level FILE.py, and no --table.")
    elif level is not None and is_function_name(level):
        assert table is not None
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
    from battletable_bot.host import host_bots
    from battletable_bot.search_pool import SearchPool
    from battletable_cli.commands.access import open_connection

    async with await open_connection(address, access) as connection:
        log.info("Lending up to %d bots to %s. Ctrl-C stops.", capacity, connection.address)
        name = name or _machine_name()
        async with SearchPool() as search_pool:
            await host_bots(connection, search_pool, name=name, capacity=capacity, levels=levels)


def _level_host(text: str, name: str | None, game_id: str | None) -> "LevelHost":
    from battletable.v1.table_pb2 import NamedLevel
    from battletable_bot.named_level import LevelHost, load_level
    from battletable_cli.output import safe_lines
    from battletable_games.registry import find_game

    games = [] if game_id is None else [find_game(game_id).id]
    file = load_level(text)
    level = NamedLevel(name=name or file.path.stem[:20], games=games)

    def printed(output: str) -> None:
        for line in safe_lines(output):
            log.info("[%s] %s", level.name, line)

    def failed(failure: str) -> None:
        shown = "\n".join(safe_lines(failure))
        log.error("%s failed, and a stand-in finishes its seat: %s", level.name, shown)

    return LevelHost(file, level, printed, failed)


async def _offer(address: str, access: "Access", host: "LevelHost", capacity: int) -> None:
    from functools import cache

    from battletable_cli.commands.access import open_connection

    @cache
    def announce() -> None:
        log.info("%s is on offer at %s. Ctrl-C stops.", host.level.name, connection.address)

    async with await open_connection(address, access) as connection:
        await host.run(connection, _machine_name(), capacity, announce)


def _machine_name() -> str:
    import socket

    return socket.gethostname().partition(".")[0][:20]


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
