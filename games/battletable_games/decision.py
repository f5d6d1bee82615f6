"""All that a seat knows when it owes a decision: what bots, hints and reviews work from."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    #: A claim or a reply, rather than the seat's own turn.
    interrupt: bool = False
