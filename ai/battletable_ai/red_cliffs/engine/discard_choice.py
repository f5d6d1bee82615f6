"""Which card to discard, and where discards and leftovers go."""

from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.prospects import NEVER, Prospects, wanted_faces
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import NO_CARD, PILE_A, PILE_B, PILE_C, is_wild
from battletable_games.red_cliffs.engine.sets import completions, face_bit
from battletable_games.red_cliffs.engine.tableau import Tableau

_PLAIN_FACES: Final = 0b11_1111_1111_1110


@final
class DiscardChoice:
    """Reused between calls. Every method is for the active seat, after `Prospects.look`."""

    def __init__(self, prospects: Prospects) -> None:
        self._prospects: Final = prospects
        self._for_set: i64 = 0
        self._for_peng: i64 = 0
        self._worst: i64 = NO_CARD

    def read_hand(self, state: Tableau) -> None:
        """Before anything that chooses or rates a pile."""
        seat = state.active_seat
        hand, powers = state.hands[seat], state.powers[seat]
        self._for_set = wanted_faces(hand, powers.sets) if self._prospects.sets_left else i64(0)
        self._for_peng = wanted_faces(hand, powers.pengs) if state.has_room(seat) else i64(0)

    def find_discard(self, state: Tableau) -> i64:
        """The best rating of any discard."""
        hand = state.hands[state.active_seat]
        best: i64 = NEVER
        for in_hand in range(hand.size):
            rating = self.discard_rating(state, hand.at(in_hand))
            if rating > best:
                best = rating
                self._worst = hand.at(in_hand)
        return best

    def best_discard(self, state: Tableau) -> i64:
        """After `find_discard`."""
        card = self._worst
        pile: i64 = i64(PILE_A) if is_wild(card) else state.forced_pile()
        if pile < 0:
            self.read_hand(state)
            cover_b = self._use(state.top_of(PILE_B)) <= self._use(state.top_of(PILE_C))
            pile = PILE_B if cover_b else PILE_C
        return moves.discard_move(card, pile)

    def discard_rating(self, state: Tableau, card: i64) -> i64:
        prospects = self._prospects
        weights = prospects.weights
        cost = prospects.cost(card, prospects.outlook.gain(card)) * prospects.thrift >> 10
        if is_wild(card):
            return -cost - 4 * weights.partner
        hand, table = state.hands[state.active_seat], state.powers[state.active_seat].sets
        partners: i64 = -1  # It is its own partner too.
        for in_hand in range(hand.size):
            other = hand.at(in_hand)
            if completions(table, card, other) & _PLAIN_FACES and not is_wild(other):
                partners += 1
        return weights.discard - cost - partners * weights.partner

    def best_placing(self, state: Tableau) -> i64:
        self.read_hand(state)
        forced = state.forced_pile()
        best: i64 = NEVER
        move: i64 = moves.NO_MOVE
        for index in range(state.leftovers.size):
            card = state.leftovers.at(index)
            for pile in range(i64(PILE_B), PILE_C + 1):
                if forced < 0 or pile == forced:
                    rating = self.placing_rating(state, card, pile)
                    if rating > best:
                        best, move = rating, moves.place_move(card, pile)
        return move

    def placing_rating(self, state: Tableau, card: i64, pile: i64) -> i64:
        """The use of the two top cards, once any other leftover is well placed too."""
        if pile == PILE_A:
            return 0
        other_top = state.top_of(PILE_B + PILE_C - pile)
        mine, beside = self._use(card), self._use(other_top)
        if state.leftovers.size < 2:
            return mine + beside
        last = state.leftovers.at(0)
        if last == card:
            last = state.leftovers.at(1)
        return self._use(last) + (mine if other_top == NO_CARD else max(mine, beside))

    def _use(self, top: i64) -> i64:
        bit = face_bit(top)
        if (self._for_set | self._for_peng) & bit == 0:
            return 0
        weights = self._prospects.weights
        use = self._prospects.outlook.gain(top) >> 1
        if self._for_set & bit:
            use += weights.top_for_set
        if self._for_peng & bit:
            use += weights.top_for_peng
        return use
