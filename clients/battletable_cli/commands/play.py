"""The commands that open the TUI: `play`, `join` and `replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from battletable_cli.commands.options import (
    ADDRESS_HELP,
    Ascii,
    DamageFrom,
    Game,
    LongGame,
    Name,
    PasswordFile,
    RulesFile,
    Tls,
    TlsCa,
)
from battletable_cli.errors import CommandError
from battletable_cli.opening import has_terminal, open_tui


def play(
    game_id: Game = None,
    seats: Annotated[
        int | None, Option(metavar="N", help="With yours. By default 4, or 2 in battle-of.")
    ] = None,
    team_size: Annotated[int, Option(metavar="K", help="2 or 3 for teams in Red Cliffs.")] = 1,
    level: Annotated[
        str,
        Option(
            "--level",
            metavar="LEVEL",
            help="easy, normal, hard, random or greedy; or your own FILE.py or FILE.py:NAME.",
        ),
    ] = "normal",
    rules_file: RulesFile = None,
    long_game: LongGame = False,
    damage_from: DamageFrom = None,
    fast: Annotated[bool, Option("--fast", help="Do not space out the bots' moves.")] = False,
    seed: Annotated[
        int | None, Option(min=0, max=2**64 - 1, metavar="S", help="Makes the deals repeatable.")
    ] = None,
    name: Name = None,
    ascii_only: Ascii = False,
) -> None:
    """Play against bots, on a private server."""
    from battletable.v1 import lobby_service_pb2, table_pb2
    from battletable_ai.levels import check_level
    from battletable_cli.commands.table_rules import check_long_game, chosen_rules
    from battletable_games.game import Setup
    from battletable_tui.start import OpenGame

    game, rules = chosen_rules(game_id, rules_file, long_game, damage_from)
    if seats is None:
        fitting = [shape for shape in game.shapes if shape.team_size == team_size > 1]
        seats = 3 if long_game else (fitting[0] if fitting else game.usual_shape).seats
    shape = game.shape(seats, team_size)
    check_long_game(long_game, shape.seats)
    game.new_state(Setup(shape, rules))  # Refuses rules that do not fit, before a screen opens.
    request = lobby_service_pb2.CreateTableRequest(
        game=game.id,
        seats=shape.seats,
        team_size=shape.team_size,
        pace=table_pb2.PACE_FAST if fast else table_pb2.PACE_NORMAL,
        seed=seed,
        rules=game.write_rules(rules),
    )
    if ".py:" in f"{level.lower()}:":  # As `is_function_name`, whose module is slow to import.
        from battletable_cli.processes.level_launcher import LevelLauncher

        own = LevelLauncher(level, request)
        try:
            open_tui(OpenGame(request), name, ascii_only, own)
        finally:
            for note in own.closing_notes():
                print(note)
    else:
        request.bots.extend([check_level(level)] * (shape.seats - 1))
        open_tui(OpenGame(request), name, ascii_only)


def join(
    address: Annotated[
        str | None,
        Argument(metavar="[ADDRESS]", help=f"{ADDRESS_HELP} Without one, servers are looked for."),
    ] = None,
    table: Annotated[str | None, Option(metavar="ID", help="Go straight to this table.")] = None,
    name: Name = None,
    password_file: PasswordFile = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
    ascii_only: Ascii = False,
) -> None:
    """Open a server's lobby, or list the servers on the LAN."""
    from battletable_cli.commands.access import given_access
    from battletable_tui.start import OpenLobby

    access = given_access(password_file, tls, tls_ca)
    if address is None and table is not None:
        raise CommandError("--table needs the server's address too.")
    if address is not None:
        import asyncio

        from battletable_client.address import parse_address
        from battletable_client.connection import connect

        async def try_address() -> None:
            await (await connect([parse_address(address)], access)).close()

        asyncio.run(try_address())  # A wrong address gets its one line, and no screen.
    open_tui(OpenLobby(address, table, access), name, ascii_only)


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved record.")],
    text: Annotated[
        bool, Option("--text", help="Print the public log instead, as happens without a terminal.")
    ] = False,
    ascii_only: Ascii = False,
) -> None:
    """Step through a saved game."""
    from battletable_games.records.store import read_record
    from battletable_games.registry import GAMES
    from battletable_tui.start import OpenReplay

    record = read_record(file, GAMES)
    if text or not has_terminal():
        print("\n".join(record.public_log()))
    else:
        open_tui(OpenReplay(record), None, ascii_only)
