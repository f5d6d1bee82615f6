"""Reads a server's messages as scenes."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from battletable.v1 import table_pb2
from battletable.v1.update_pb2 import Prompt, Update
from battletable_client.errors import IncompatibleError
from battletable_games.game import AnyGame
from battletable_games.registry import GAMES
from battletable_tui.table.scene import AnyScene, Ask, Scene, SeatInfo, Told


def known_game(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise IncompatibleError(f"This version has no game {game_id!r}. A newer one may have it.")
    return GAMES[game_id]


def next_scene(before: AnyScene | None, update: Update, table: table_pb2.Table) -> AnyScene:
    game = known_game(table.game)
    rules = before.rules if before else game.read_rules(table.rules)
    fresh = tuple(Told(game.read_event(event), event.text) for event in update.events)
    return Scene(
        game=game,
        rules=rules,
        view=game.read_view(update, rules),
        seats=read_seats(table),
        history=(before.history if before else ()) + fresh,
        fresh=len(fresh),
        ask=_ask(game, update.prompt) if update.HasField("prompt") else None,
        winners=tuple(update.result.winning_seats) if update.HasField("result") else None,
        hints=table.hints,
    )


def noted(scene: AnyScene, notes: Iterable[str]) -> AnyScene:
    """With lines in its log that tell of the table, and not of the game."""
    return replace(scene, history=scene.history + tuple(Told(None, n) for n in notes), fresh=0)


def cover_notes(scene: AnyScene, seats: Sequence[SeatInfo]) -> Iterator[str]:
    for before, seat in zip(scene.seats, seats, strict=False):
        if seat.covered and not before.covered:
            yield f"From here, a bot plays for {seat.name}."
        elif before.covered and not seat.covered and not seat.bot:
            yield f"From here, {seat.name} plays again."


def outage_words(cause: str) -> str:
    """Without the cause's advice, which is for a client that does not come back by itself."""
    return f"{cause.split('. ')[0].rstrip('.')}. Reconnecting: you need only wait."


def read_seats(table: table_pb2.Table) -> tuple[SeatInfo, ...]:
    return tuple(
        SeatInfo(
            number=seat.number,
            side=seat.side,
            name=seat.name,
            bot=seat.occupant == table_pb2.OCCUPANT_BOT,
            level=seat.bot_level,
            # The server's bots come and go with their host, which is no news to a player.
            away=seat.away and not seat.bot_level,
            covered=seat.covered,
        )
        for seat in table.seats
    )


def _ask(game: AnyGame, prompt: Prompt) -> Ask:
    left = prompt.time_left.ToMilliseconds() / 1000
    return Ask(
        id=prompt.id,
        text=prompt.text,
        moves=tuple(map(game.read_move, prompt.options)),
        labels=tuple(option.label for option in prompt.options),
        interrupt=prompt.interrupt,
        deadline=time.monotonic() + left if prompt.HasField("time_left") else None,
    )
