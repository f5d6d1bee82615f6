"""`battletable standings`."""

import json
from typing import TYPE_CHECKING, Annotated

from typer import Option

from battletable_cli.commands.options import PasswordFile, ServerAddress, Tls, TlsCa

if TYPE_CHECKING:
    from battletable.v1.lobby_service_pb2 import Standing
    from battletable_client.channel import Access

_FIELDS = ("name", "rating", "games", "wins", "provisional", "bot")


def standings(
    address: ServerAddress = "localhost",
    game: Annotated[
        str | None,
        Option("--game", metavar="GAME", help="red-cliffs or battle-of. By default, both."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the players as JSON.")] = False,
    password_file: PasswordFile = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
) -> None:
    """Show the ratings of those who have played on a server."""
    import asyncio

    from battletable_cli.commands.access import given_access

    by_game = asyncio.run(_fetch(address, given_access(password_file, tls, tls_ca), game))
    if as_json:
        players = [
            {"game": game_id} | {field: getattr(player, field) for field in _FIELDS}
            for game_id, of_game in by_game.items()
            for player in of_game
        ]
        print(json.dumps({"players": players}))
        return
    print("\n\n".join(_section(game_id, of_game) for game_id, of_game in by_game.items()))
    if any(player.provisional for of_game in by_game.values() for player in of_game):
        print("\nA rating with ? is provisional: it rests on few games.")


async def _fetch(address: str, access: "Access", game: str | None) -> dict[str, list["Standing"]]:
    from battletable_cli.commands.access import open_connection
    from battletable_games.registry import GAMES

    async with await open_connection(address, access) as connection:
        return {each: await connection.standings(each) for each in ([game] if game else GAMES)}


def _section(game: str, players: list["Standing"]) -> str:
    if not players:
        return f"{game}\nNo game has counted yet. Seeded, private and practice games do not."
    lines = (
        f"{place:3}  {player.rating:5.0f}{'?' if player.provisional else ' '}  {player.games:5}  "
        f"{player.wins:4}  {player.name}{' (bot)' if player.bot else ''}"
        for place, player in enumerate(players, 1)
    )
    return "\n".join([game, "     Rating  Games  Wins  Player", *lines])
