"""Every set in a seat's reach, found once so that plans can be made of them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FACES, FROM_HAND, PILE_B, PILE_C, face_of
from battletable_games.red_cliffs.engine.sets import face_bit
from battletable_games.red_cliffs.engine.tableau import Tableau

# House rules can make a hand huge. A playout then looks at only so many of its cards and sets.
MOST_OFFSETS: Final = 32
MOST_SETS: Final = 256


@final
class SetList:
    """Reused between calls. Cards go by offset in `cards`: the hand, then B's and C's tops."""

    def __init__(self) -> None:
        self.cards: Final = vec[i64]([0] * MOST_OFFSETS)
        self.hand_size: i64 = 0
        self.count: i64 = 0
        #: For each set, a mask of its offsets; and the same three, for `offset_in`.
        self.masks: Final = vec[i64]([0] * MOST_SETS)
        self.triples: Final = vec[i64]([0] * MOST_SETS)
        #: A mask of the offsets that are in any set.
        self.used: i64 = 0
        self._peng = False

    def find(self, state: Tableau, seat: i64, peng: bool) -> None:
        hand, cards = state.hands[seat], self.cards
        size = min(hand.size, i64(MOST_OFFSETS - 2))
        for offset in range(size):
            cards[offset] = hand.at(offset)
        cards[size] = state.top_of(PILE_B)
        cards[size + 1] = state.top_of(PILE_C)
        table = state.powers[seat].pengs if peng else state.powers[seat].sets
        masks, triples = self.masks, self.triples
        one: i64 = 1
        count: i64 = 0
        used: i64 = 0
        # The faces that lie after each offset, so that most pairs are dismissed at once.
        later = face_bit(cards[size]) | face_bit(cards[size + 1])
        j = size - 1
        while j > 0:
            row = face_of(cards[j]) * FACES
            for i in range(j):
                faces = table[row + face_of(cards[i])] & later
                if faces and count + MOST_OFFSETS < MOST_SETS:
                    for k in range(size if peng else j + 1, size + 2):
                        # Always written, and counted only if it fits: a branch would cost more.
                        fits = faces >> face_of(cards[k]) & 1
                        mask = one << i | one << j | one << k
                        masks[count] = mask
                        triples[count] = i | j << 8 | k << 16
                        used |= mask * fits
                        count += fits
            if not peng:
                later |= face_bit(cards[j])
            j -= 1
        self.hand_size, self.count, self.used, self._peng = size, count, used, peng

    def move(self, index: i64, keep: i64) -> i64:
        """The move that makes this set, and keeps the card at the offset `keep`."""
        cards, triple = self.cards, self.triples[index]
        first, second, last = offset_in(triple, 0), offset_in(triple, 1), offset_in(triple, 2)
        pile: i64 = i64(FROM_HAND) if last < self.hand_size else PILE_B + last - self.hand_size
        if self._peng:
            return moves.peng_move(cards[first], cards[second], cards[last], pile, cards[keep])
        return moves.set_move(cards[first], cards[second], cards[last], pile, cards[keep])


def offset_in(triple: i64, which: i64) -> i64:
    """The first, second or third offset of a set. Only the third can be a pile's top."""
    return triple >> 8 * which & 31
