"""A game as one seat knows it, on which the rules can still play that seat's moves.

Each card that the seat cannot see is `UNKNOWN`, which fits no set. So a draw or a Raid gives the
seat unknown cards, and the network rates the position before that luck.
"""

from typing import Final

from mypy_extensions import i64

from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.moves import NO_MOVE
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import Phase

#: It sorts after every real card.
UNKNOWN: Final = 61


def blinded(world: RedCliffsState, seat: i64) -> RedCliffsState:
    blind = world.copy()
    for other in range(i64(world.seats)):
        if other != seat:
            _hide(blind.hands[other])
            blind.claims[other] = NO_MOVE
    # Never empty, since a draw would then shuffle the piles, and give a known card by chance.
    blind.draw_pile.size = max(blind.draw_pile.size + blind.trash.size, i64(1))
    blind.trash.clear()
    _hide(blind.draw_pile)
    return blind


def play_blind(blind: RedCliffsState, seat: i64, move: i64, rng: Rng) -> bool:
    """Make the move. True if the seat is to move again, and has learned nothing in between."""
    claimed = blind.phase is Phase.PENG
    blind.apply(seat, move, rng)
    if claimed:
        blind.advance(rng)
    return blind.deciding_seat == seat and blind.hands[seat].top() != UNKNOWN


def _hide(cards: Stack) -> None:
    for index in range(cards.size):
        cards.put(index, UNKNOWN)
