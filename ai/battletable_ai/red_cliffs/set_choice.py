"""Which set or Peng to make, and which of its cards to keep."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.prospects import NEVER, Prospects
from battletable_games.red_cliffs import moves
from battletable_games.red_cliffs.cards import CARDS, FROM_HAND, NO_CARD, PILE_B, is_beauty
from battletable_games.red_cliffs.rules import LAST_LAP_CARDS
from battletable_games.red_cliffs.sets import completions, face_bit
from battletable_games.red_cliffs.tableau import Tableau

# House rules can make a hand huge. A playout then looks at only so many of its cards and sets.
_MOST_CARDS: Final = 30
_MOST_SETS: Final = 256


@final
class SetChoice:
    """Scratch space. The hand's cards have places 0, 1, ...; the tops of B and C follow them."""

    def __init__(self, prospects: Prospects) -> None:
        self._prospects = prospects
        self._cards = vec[i64]([0] * (_MOST_CARDS + 2))
        self._gains = vec[i64]([0] * CARDS)
        self._costs = vec[i64]([0] * CARDS)
        # For each set found: a mask of its places, and its rating with the best card kept.
        self._places = vec[i64]([0] * _MOST_SETS)
        self._ratings = vec[i64]([0] * _MOST_SETS)
        self._found: i64 = 0
        self._size: i64 = 0
        self._base: i64 = 0
        self._second_set: i64 = 0
        self._peng = False
        self._best_places: i64 = 0

    def find(self, state: Tableau, seat: i64, peng: bool) -> i64:
        """After `Prospects.look`: the best rating of any set, or `NEVER`."""
        self._read_cards(state, seat, peng)
        table = state.powers[seat].pengs if peng else state.powers[seat].sets
        cards, size = self._cards, self._size
        one: i64 = 1
        # The faces that lie after each place, so that most pairs are dismissed at once.
        later = face_bit(cards[size]) | face_bit(cards[size + 1])
        j = size - 1
        while j > 0:
            second = cards[j]
            for i in range(j):
                faces = completions(table, cards[i], second) & later
                if faces:
                    for k in range(size if peng else j + 1, size + 2):
                        if faces & face_bit(cards[k]) and self._found < _MOST_SETS:
                            self._places[self._found] = one << i | one << j | one << k
                            self._ratings[self._found] = self._rate(cards[i], second, k)
                            self._found += 1
            if not peng:
                later |= face_bit(second)
            j -= 1
        return self._choose()

    def best_move(self) -> i64:
        """After a `find` that found a set."""
        first = second = third = keep = i64(-1)
        last: i64 = 0
        for place in range(self._size + 2):
            if self._best_places >> place & 1:
                first, second, third, last = second, third, self._cards[place], place
                if keep < 0 or self._gains[third] > self._gains[keep]:
                    keep = third
        pile: i64 = i64(FROM_HAND) if last < self._size else PILE_B + last - self._size
        if self._peng:
            return moves.peng_move(first, second, third, pile, keep)
        return moves.set_move(first, second, third, pile, keep)

    def rating(self, move: i64) -> i64:
        """After `find`: the rating of any one set, of which `find` gives the highest."""
        one: i64 = 1
        pile = moves.pile_of(move)
        from_hand = [moves.card_of(move), moves.second_of(move)]
        places: i64 = 0
        if pile == FROM_HAND:
            from_hand.append(moves.third_of(move))
        else:
            places = one << (self._size + pile - PILE_B)
        rating = self._base + self._gains[moves.kept_of(move)]
        for card in from_hand:
            rating -= self._costs[card]
            for place in range(self._size):
                if self._cards[place] == card and not places >> place & 1:
                    places |= one << place
                    break
        rating += self._beauty_bonus(
            moves.card_of(move), moves.second_of(move), moves.third_of(move)
        )
        return rating + self._follow_up(places)

    def _read_cards(self, state: Tableau, seat: i64, peng: bool) -> None:
        prospects, hand = self._prospects, state.hands[seat]
        tastes = prospects.tastes
        size = min(i64(len(hand)), i64(_MOST_CARDS))
        for place in range(size + 2):
            card = i64(hand[place]) if place < size else state.top_of(PILE_B + place - size)
            self._cards[place] = card
            if card != NO_CARD:
                gain = prospects.outlook.gain(card)
                self._gains[card] = gain
                self._costs[card] = prospects.cost(card, gain)
        self._size = size
        self._found = 0
        self._peng = peng
        self._base = tastes.peng if peng else tastes.set
        self._second_set = tastes.second_set if prospects.sets_left > 1 and not peng else i64(0)
        fifth = len(state.score_cards[seat]) == LAST_LAP_CARDS - 1
        if fifth and prospects.sets_left == 1 and not state.last_lap:
            self._base += tastes.fifth

    def _rate(self, first: i64, second: i64, third_place: i64) -> i64:
        gains, costs, third = self._gains, self._costs, self._cards[third_place]
        rating = self._base + max(gains[first], max(gains[second], gains[third]))
        rating -= costs[first] + costs[second]
        if third_place < self._size:
            rating -= costs[third]
        return rating + self._beauty_bonus(first, second, third)

    def _beauty_bonus(self, first: i64, second: i64, third: i64) -> i64:
        any_beauty = is_beauty(first) or is_beauty(second) or is_beauty(third)
        return self._prospects.tastes.beauty_set if any_beauty else i64(0)

    def _follow_up(self, places: i64) -> i64:
        """Credit for the best set that needs none of these places."""
        best: i64 = 0
        if self._second_set > 0:
            for index in range(self._found):
                if self._places[index] & places == 0 and self._ratings[index] > best:
                    best = self._ratings[index]
        return best * self._second_set >> 10

    def _choose(self) -> i64:
        most_credit = self._follow_up(0)
        best: i64 = NEVER
        for index in range(self._found):
            rating = self._ratings[index]
            if rating + most_credit > best:
                rating += self._follow_up(self._places[index])
                if rating > best:
                    best = rating
                    self._best_places = self._places[index]
        return best
