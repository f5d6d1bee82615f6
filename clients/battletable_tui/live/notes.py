"""What the client itself tells the user about a table: covered seats, outages, unknown games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from battletable.v1.table_pb2 import Table
from battletable_client.errors import IncompatibleError
from battletable_games.game import AnyGame
from battletable_games.registry import GAMES
from battletable_games.scene import AnyScene, LogEntry, SeatInfo


def known_game(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise IncompatibleError(f"This version has no game {game_id!r}. A newer one may have it.")
    return GAMES[game_id]


def noted(scene: AnyScene, notes: Iterable[str]) -> AnyScene:
    """With lines in its log that tell of the table, and not of the game."""
    return replace(scene, history=scene.history + tuple(LogEntry(None, n) for n in notes), fresh=0)


def cover_notes(scene: AnyScene, seats: Sequence[SeatInfo]) -> Iterator[str]:
    for before, seat in zip(scene.seats, seats, strict=False):
        if seat.covered and not before.covered:
            yield f"From here, a bot plays for {seat.name}."
        elif before.covered and not seat.covered and not seat.bot:
            yield f"From here, {seat.name} plays again."


def arrival_notes(before: Table, table: Table) -> Iterator[str]:
    """Who has come to a waiting table. The server tells who has gone."""
    then, now = (
        Counter(seat.name for seat in each.seats if seat.name and not seat.bot_level)
        for each in (before, table)
    )
    if before.id:
        yield from (f"{name} sat down." for name in now - then)


def pause_words(table: Table, *, seated: bool) -> str:
    if table.paused_by:
        return f"{table.paused_by} has paused the game." + " Press w to go on." * seated
    return "The game is paused, since nobody was playing." + " Press any key to go on." * seated


def outage_words(cause: str) -> str:
    """Without the cause's advice, which is for a client that does not come back by itself."""
    return f"{cause.split('. ')[0].rstrip('.')}. Reconnecting: you need only wait."
