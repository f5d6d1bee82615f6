"""What a move leaves behind, as far as its player can know before any card is drawn."""

from itertools import combinations
from typing import NamedTuple

from battletable_coach.red_cliffs.worth import added_points
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C, is_wild
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.sets import is_set
from battletable_games.red_cliffs.engine.view import RedCliffsView


class NextSet(NamedTuple):
    weight: float
    #: The last is from the `pile`, if any is.
    cards: tuple[int, ...]
    pile: int
    is_peng: bool
    points: int


class Outcome:
    def __init__(self, view: RedCliffsView, move: int) -> None:
        self._view = view
        self.move, self.kind = move, moves.kind_of(move)
        self.hand, self.scored = list(view.hand), list(view.score_cards[view.seat])
        piles = [list(pile) for pile in view.piles]
        card, pile = moves.card_of(move), moves.pile_of(move)
        match self.kind:
            case moves.SET | moves.PENG:
                for spent in moves.cards_of(move)[: 3 if pile == FROM_HAND else 2]:
                    self.hand.remove(spent)
                if pile != FROM_HAND:
                    piles[pile].pop()
                self.scored.append(moves.kept_of(move))
            case moves.DISCARD:
                self.hand.remove(card)
                piles[pile].append(card)
            case moves.PLACE:
                piles[pile].append(card)
            case moves.PLAY_ZERO:
                self.hand.remove(card)
            case moves.SALVAGE:
                places = [at for at, other in enumerate(piles[pile]) if other == card]
                self.hand.append(piles[pile].pop(places[0 if moves.is_lower(move) else -1]))
            case moves.REDEPLOY:
                self.hand[self.hand.index(moves.second_of(move))] = card
                self.scored[self.scored.index(card)] = moves.second_of(move)
        #: By pile, of those that give cards to sets.
        self.tops = {pile: piles[pile][-1] for pile in (PILE_B, PILE_C) if piles[pile]}

    def would_add(self, card: int) -> int:
        return added_points(self._view, self._view.seat, self.scored, card)

    def next_set(self) -> NextSet | None:
        """The best that needs no draw. Once the turn is spent, a pile's card takes a Peng."""
        if len(self.scored) >= MOST_SCORE_CARDS or self.kind == moves.NO_PENG:
            return None
        powers, goes_on = self._view.powers_of(self._view.seat), self._may_make_a_set()
        found = [
            (cards, FROM_HAND)
            for cards in combinations(sorted(self.hand), 3)
            if is_set(powers.sets, *cards)
        ]
        found += [
            ((*pair, top), pile)
            for pile, top in self.tops.items()
            for pair in combinations(sorted(self.hand), 2)
            if is_set(powers.sets if goes_on else powers.pengs, *pair, top)
        ]
        adds = {card: self.would_add(card) for card in {*self.hand, *self.tops.values()}}

        def weighed(cards: tuple[int, ...], pile: int) -> NextSet:
            points = max(adds[card] for card in cards)
            weight = 3 + points / 2 - sum(map(is_wild, cards))
            return NextSet(weight, cards, pile, pile != FROM_HAND and not goes_on, points)

        return max((weighed(*each) for each in found), default=None)

    def puts_off_a_set(self) -> bool:
        """A Zero may come before a set, and then forgoes nothing that the set would bring."""
        return self.kind == moves.PLAY_ZERO and self.next_set() is not None

    def _may_make_a_set(self) -> bool:
        view = self._view
        return (
            view.active_seat == view.seat
            and self.kind not in (moves.DISCARD, moves.END_TURN)
            and view.sets_made + (self.kind == moves.SET) < view.powers_of(view.seat).sets_per_turn
        )
