"""What each card is worth to the seat that is to move. Reads only what that seat may know."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.outlook import Outlook
from battletable_ai.red_cliffs.engine.policy_weights import WHOLE, PolicyWeights
from battletable_games.red_cliffs.engine.cards import TZQ, is_zero
from battletable_games.red_cliffs.engine.rules import (
    LAST_LAP_CARDS,
    MOST_SCORE_CARDS,
    SETS_PER_TURN,
)
from battletable_games.red_cliffs.engine.sets import completions
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase

#: The rating of what cannot be done.
NEVER: Final = -1_000_000_000


@final
class Prospects:
    """Scratch space: `look` aims it at a seat, and it holds until the state changes."""

    def __init__(self, weights: PolicyWeights) -> None:
        self.weights: Final = weights
        self.outlook: Final = Outlook(weights.tables)
        #: The sets that the seat may still make before it next refills.
        self.sets_left: i64 = 0
        #: The score cards that it can hope to add this round; and that many after two more.
        self.slots: i64 = 0
        self.slots_after_two: i64 = 0
        #: The share of a `cost` that counts, which is less where the hand has no future.
        self.thrift: i64 = 0
        self.thrift_after_two: i64 = 0
        #: The rating of any two more score cards, beyond their gain.
        self.two_cards: i64 = 0
        self._behind: i64 = 0
        self._tzq_cost: i64 = 0

    def look(self, state: Tableau, seat: i64) -> None:
        cards, weights = state.score_cards[seat], self.weights
        held = cards.size
        room = MOST_SCORE_CARDS - held
        sets_left = min(sets_before_refill(state, seat), room)
        later = i64(0) if state.last_lap else self._later_slots(state, seat, held)
        thrift = weights.late if later == 0 else weights.hurried if later == 1 else i64(WHOLE)
        one_ends, two_end = held + 1 >= LAST_LAP_CARDS, held + 2 >= LAST_LAP_CARDS
        self.sets_left = sets_left
        self.slots = sets_left if one_ends else min(sets_left + later, room)
        self.slots_after_two = max((sets_left if two_end else self.slots) - 2, i64(0))
        self.thrift = weights.late if one_ends and sets_left < 2 else thrift
        self.thrift_after_two = weights.late if two_end else thrift
        hand = state.hands[seat]
        # A hand is sorted, so its TZQs come last.
        has_two = hand.size > 1 and hand.at(hand.size - 2) == TZQ
        self._tzq_cost = weights.spare_tzq if has_two else weights.tzq
        self.two_cards = weights.two_sets[held]
        self.outlook.look_at(cards, max(self.slots - 1, i64(0)), -1)

    def _later_slots(self, state: Tableau, seat: i64, held: i64) -> i64:
        """The score cards that later turns may bring, before another seat ends the round."""
        most = most_to_play = i64(0)
        other, to_play = state.next_seat(seat), True
        while other != seat:
            to_play = to_play and other != state.starter
            most = max(most, state.score_cards[other].size)
            most_to_play = most if to_play else most_to_play
            other = state.next_seat(other)
        self._behind = most - held
        if state.phase is Phase.PENG and has_played(state, seat):
            return MOST_SCORE_CARDS
        if most_to_play + SETS_PER_TURN >= LAST_LAP_CARDS:
            return max(LAST_LAP_CARDS - 1 - most_to_play, i64(0))
        next_lap_ends = most + SETS_PER_TURN >= LAST_LAP_CARDS
        return i64(SETS_PER_TURN + 1) if next_lap_ends else i64(MOST_SCORE_CARDS)

    def rating_of_a_card(self, state: Tableau, seat: i64, peng: bool) -> i64:
        """Of one more score card, beyond its gain."""
        weights, held = self.weights, state.score_cards[seat].size
        if not peng:
            starts_last_lap = held + 1 == LAST_LAP_CARDS and not state.last_lap
            return weights.set + (weights.fifth if starts_last_lap else i64(0))
        if state.last_lap and has_played(state, seat):
            return weights.set
        rating = weights.closer_pengs[held] if seat == state.last_seat() else weights.pengs[held]
        rating += weights.peng_last_lap if state.last_lap else weights.peng_behind * self._behind
        if seat == state.active_seat:
            rating += weights.peng_own_turn
        if state.powers[seat].peng_refill:
            rating += weights.peng_refill
        return rating

    def cost(self, card: i64, gain: i64) -> i64:
        """Of using up a hand card, which would bring this gain as a score card."""
        weights = self.weights
        plain = self._tzq_cost if card == TZQ else weights.zero if is_zero(card) else weights.card
        return plain + (gain * weights.promise >> 10)


def sets_before_refill(state: Tableau, seat: i64) -> i64:
    """A Peng that is on offer counts as one."""
    sets = state.powers[seat].sets_per_turn
    if state.phase is not Phase.PENG and not state.after_peng:
        return i64(0) if state.discards else sets - state.sets_made
    if state.last_lap and has_played(state, seat):
        sets = 0
    return sets + 1 if state.phase is Phase.PENG else sets


def has_played(state: Tableau, seat: i64) -> bool:
    """In this lap."""
    if state.starter <= state.active_seat:
        return state.starter <= seat < state.active_seat
    return seat >= state.starter or seat < state.active_seat


def wanted_faces(hand: Stack, table: vec[i64]) -> i64:
    """A mask of the faces that make one of the table's sets with two cards of the hand."""
    faces: i64 = 0
    size = hand.size
    for i in range(size - 1):
        first = hand.at(i)
        for j in range(i + 1, size):
            faces |= completions(table, first, hand.at(j))
    return faces
