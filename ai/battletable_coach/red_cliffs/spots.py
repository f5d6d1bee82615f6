"""The cards that can be picked, and where they lie."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.scene import Scene

CliffsScene: TypeAlias = Scene[RedCliffsView]


class Spot(NamedTuple):
    """A card that can be picked: one in the hand, or the top of a pile."""

    pile: int
    card: int
    #: Tells equal hand cards apart, however the hand is sorted.
    copy: int = 0

    @property
    def kind(self) -> tuple[int, int]:
        """The same for equal hand cards, which stand for each other."""
        return self.pile, self.card


def hand_spots(hand: Sequence[int]) -> list[Spot]:
    seen: Counter[int] = Counter()
    spots = []
    for card in hand:
        spots.append(Spot(FROM_HAND, card, seen[card]))
        seen[card] += 1
    return spots


def top_spots(view: RedCliffsView) -> list[Spot]:
    """The cards on the table that a set may use."""
    return [Spot(pile, view.piles[pile][-1]) for pile in (PILE_B, PILE_C) if view.piles[pile]]


def set_spots(move: int) -> list[Spot]:
    """Where the three cards of a set or a Peng lie."""
    cards, pile = moves.cards_of(move), moves.pile_of(move)
    if pile == FROM_HAND:
        return hand_spots(cards)
    return [*hand_spots(cards[:2]), Spot(pile, cards[2])]


def still_needed(move: int, picks: Sequence[Spot]) -> list[tuple[int, int]] | None:
    """The `kind`s of the set's other cards; or None, if a pick is not in the set."""
    first, second, third = moves.cards_of(move)
    needed = [(FROM_HAND, first), (FROM_HAND, second), (moves.pile_of(move), third)]
    for spot in picks:
        if spot.kind not in needed:
            return None
        needed.remove(spot.kind)
    return needed


def holds(move: int, picks: Sequence[Spot]) -> bool:
    return still_needed(move, picks) is not None
