"""One of the arena's own players, seated at a venue's table as an ordinary client."""

from contextlib import aclosing
from dataclasses import dataclass
from typing import cast

from battletable.v1.refusal_pb2 import REFUSAL_REASON_STALE_PROMPT
from battletable.v1.update_pb2 import GameResult, Update
from battletable_ai.arena.players import Chooser, Player
from battletable_cli.outside.venue import Venue
from battletable_client import table_client as place
from battletable_client.errors import RefusedError
from battletable_games.decision import Decision
from battletable_games.registry import find_game
from battletable_games.state import Event, State


@dataclass
class _KnownState:
    """As much of a `State` as a fair player reads. The server has the rest."""

    seats: int
    sides: int
    client: place.SeatClient

    def is_interrupt(self, seat: int) -> bool:
        return self.client.update.prompt.interrupt


async def play_seat(venue: Venue, seat: int, player: Player, seed: int) -> GameResult:
    """Raises the player's `ForfeitError`."""
    client = place.SeatClient(venue.connection, venue.table_id, name=f"Bot {seat}", seat=seat)
    chooser: Chooser | None = None
    history: list[Event] = []
    answered = 0
    async with aclosing(client.follow()) as stream:
        async for update in stream:
            if not isinstance(update, Update):
                continue
            table, prompt = client.table, update.prompt
            game = find_game(table.game)
            history += filter(None, map(game.read_event, update.events))
            if prompt.id <= answered:
                continue
            if chooser is None:
                known = _KnownState(len(table.seats), len(table.seats) // table.team_size, client)
                chooser = player.sit(seat, seed, cast(State, known))
                rules = game.read_rules(table.rules)
            moves = [game.read_move(option) for option in prompt.options]
            move = chooser(Decision(game, game.read_view(update, rules), tuple(history), moves))
            try:
                await client.answer(prompt, prompt.options[moves.index(move)].id)
            except RefusedError as refusal:
                if refusal.reason != REFUSAL_REASON_STALE_PROMPT:
                    raise
            answered = prompt.id
    return client.update.result
