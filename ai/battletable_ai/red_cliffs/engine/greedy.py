"""The fixed baseline: take the most points on offer now, and keep cards that work together.

Every published win rate is measured against this, so it does not change.
"""

from collections.abc import Sequence

from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import (
    FROM_HAND,
    PILE_B,
    PILE_C,
    TZQ,
    is_wild,
    is_zero,
)
from battletable_games.red_cliffs.engine.rulebook import rulebook
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS, Effect
from battletable_games.red_cliffs.engine.scoring import card_tally, tally_of, tally_points
from battletable_games.red_cliffs.engine.sets import completions, is_set
from battletable_games.red_cliffs.engine.stack import stacked
from battletable_games.red_cliffs.engine.view import RedCliffsView


class Greedy:
    def __init__(self, view: RedCliffsView) -> None:
        self.view = view
        self.book = rulebook(view.rules)
        self.powers = self.book.powers(view.seats, view.commands)[view.seat]
        self.tally = tally_of(stacked(view.score_cards[view.seat]))
        self.room = len(view.score_cards[view.seat]) < MOST_SCORE_CARDS
        self.may_set = self.room and view.sets_made < self.powers.sets_per_turn

    def choose(self, options: Sequence[int]) -> int:
        return max(options, key=self.rating)

    def rating(self, move: int) -> int:
        """Doing nothing is 0, and a point is 100."""
        kind, card = moves.kind_of(move), moves.card_of(move)
        if kind in (moves.SET, moves.PENG):
            wilds = sum(20 if c == TZQ else 10 * is_zero(c) for c in moves.cards_of(move))
            saves_a_card = moves.pile_of(move) != FROM_HAND
            return 1000 + 100 * self.gain(moves.kept_of(move)) - wilds + 5 * saves_a_card
        if kind in (moves.PLAY_ZERO, moves.BEAUTY):
            return self.action_rating(card)
        if kind == moves.DISCARD:
            return -100 if is_wild(card) else 3 - 2 * self.partners(card) - self.gain(card)
        if kind == moves.PLACE:
            covered = self.view.piles[moves.pile_of(move)][-1:]
            return self.completes(card) - sum(self.completes(top) for top in covered)
        if kind == moves.RAID:
            victim = moves.victim_of(move)
            return self.view.scores[victim % self.view.sides] + len(self.view.score_cards[victim])
        if kind == moves.SALVAGE:
            return 1000 * self.completes(card) + 100 * self.gain(card) + self.partners(card)
        if kind == moves.REDEPLOY:
            return self.swap_gain(card, moves.second_of(move))
        return 0

    def action_rating(self, card: int) -> int:
        """More cards come before a set, while there is a set to make; the others after it."""
        view, effect = self.view, self.book.effects[card]
        if effect is Effect.REDEPLOY:
            hand = list(view.hand)
            if is_zero(card):
                hand.remove(card)
            scored = view.score_cards[view.seat]
            best = max([self.swap_gain(old, new) for old in scored for new in hand])
            return min(100 * best - 50, 900)
        if effect is Effect.MUSTER and self.may_set:
            return 100_000
        if effect is Effect.SALVAGE and self.may_set:
            piled = view.piles[PILE_B] + view.piles[PILE_C]
            if any(self.completes(found) for found in piled):
                return 60
        if effect is Effect.RAID:
            return 50
        return -1 if is_zero(card) else 1

    def gain(self, card: int) -> int:
        return self.points(self.tally + card_tally(card)) if self.room else 0

    def swap_gain(self, old: int, new: int) -> int:
        return self.points(self.tally - card_tally(old) + card_tally(new))

    def points(self, tally: int) -> int:
        return tally_points(tally, self.book.points) - tally_points(self.tally, self.book.points)

    def partners(self, card: int) -> int:
        """How many other hand cards it could make a set with, given a third that is not wild."""
        others = list(self.view.hand)
        if card in others:
            others.remove(card)
        plain_faces = 0b11_1111_1111_1110
        return sum(
            completions(self.powers.sets, card, other) & plain_faces != 0
            for other in others
            if not is_wild(other)
        )

    def completes(self, card: int) -> int:
        """1 if it makes a set with two hand cards, else 0."""
        hand = self.view.hand
        for index, first in enumerate(hand):
            for second in hand[index + 1 :]:
                if is_set(self.powers.sets, first, second, card):
                    return 1
        return 0
