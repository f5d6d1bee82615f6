"""All that a seat knows when it owes a decision: what bots, hints and reviews work from."""

from collections.abc import Sequence
from dataclasses import dataclass

from battletable.v1 import update_pb2
from battletable_games.game import AnyGame
from battletable_games.state import Event, View


@dataclass(frozen=True, slots=True)
class Decision:
    game: AnyGame
    view: View
    #: Every event that the seat was told, from the first deal on.
    history: Sequence[Event]
    #: In the order of the prompt's options.
    moves: Sequence[int]


def read_decision(game: AnyGame, update: update_pb2.Update) -> Decision:
    """From an update that has its `table`, a `prompt`, and every event so far.

    Compiled objects do not pickle, so such an update is also how a decision reaches a worker.
    """
    events = map(game.read_event, update.events)
    return Decision(
        game=game,
        view=game.read_view(update, game.read_rules(update.table.rules)),
        history=[event for event in events if event is not None],
        moves=[game.read_move(option) for option in update.prompt.options],
    )
