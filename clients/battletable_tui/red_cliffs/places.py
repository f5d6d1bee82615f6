"""The things on the board that the cursor and the mouse can rest on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.scene import Scene
from battletable_tui.look.canvas import Target

CliffsScene: TypeAlias = Scene[RedCliffsView]


class Place(NamedTuple):
    """A card that can be picked: one in the hand, or the top of a pile."""

    pile: int
    card: int
    #: Tells equal hand cards apart, however the hand is sorted.
    twin: int = 0

    @property
    def kind(self) -> tuple[int, int]:
        """The same for equal hand cards, which stand for each other."""
        return self.pile, self.card

    @property
    def target(self) -> Target:
        return ("hand", self.card, self.twin) if self.pile == FROM_HAND else ("pile", self.pile)


def hand_places(hand: Sequence[int]) -> list[Place]:
    seen: Counter[int] = Counter()
    places = []
    for card in hand:
        places.append(Place(FROM_HAND, card, seen[card]))
        seen[card] += 1
    return places


def top_places(view: RedCliffsView) -> list[Place]:
    """The cards on the table that a set may use."""
    return [Place(pile, view.piles[pile][-1]) for pile in (PILE_B, PILE_C) if view.piles[pile]]


def set_places(move: int) -> list[Place]:
    """Where the three cards of a set or a Peng lie."""
    cards, pile = moves.cards_of(move), moves.pile_of(move)
    if pile == FROM_HAND:
        return hand_places(cards)
    return [*hand_places(cards[:2]), Place(pile, cards[2])]


def still_needed(move: int, picks: Sequence[Place]) -> list[tuple[int, int]] | None:
    """The `kind`s of the set's other cards; or None, if a pick is not in the set."""
    first, second, third = moves.cards_of(move)
    needed = [(FROM_HAND, first), (FROM_HAND, second), (moves.pile_of(move), third)]
    for place in picks:
        if place.kind not in needed:
            return None
        needed.remove(place.kind)
    return needed


def holds(move: int, picks: Sequence[Place]) -> bool:
    return still_needed(move, picks) is not None
