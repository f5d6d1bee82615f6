"""How near the cards of a hand are to making sets. Only their faces matter for that."""

from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.blind import UNKNOWN
from battletable_games.red_cliffs.engine.cards import (
    PILE_B,
    PILE_C,
    TZQ,
    colour_of,
    face_of,
    is_wild,
)
from battletable_games.red_cliffs.engine.sets import completions, face_bit
from battletable_games.red_cliffs.engine.tableau import Tableau

#: More cards than these are not looked at.
MOST_CARDS: Final = 9
_PLAIN_FACES: Final = 0b11_1111_1111_1110


@final
class HandShape:
    """Scratch space: `look` fills it from the cards that the seat knows."""

    def __init__(self) -> None:
        self.known: i64 = 0
        #: Masks of faces: those that would complete a set, those that would make a Peng, and those
        #: of the hand that are in a set already, perhaps with the top of B or C.
        self.for_set: i64 = 0
        self.for_peng: i64 = 0
        self.ready: i64 = 0
        # The faces that need one more card for a set without wild cards, and that need none.
        self._partnered: i64 = 0
        self._complete: i64 = 0
        # Counts, four bits each.
        self._faces: i64 = 0
        self._colours: i64 = 0

    def look(self, state: Tableau, seat: i64) -> None:
        hand, powers = state.hands[seat], state.powers[seat]
        known = min(hand.size, i64(MOST_CARDS))
        while known and hand.at(known - 1) == UNKNOWN:
            known -= 1
        one: i64 = 1
        tops = face_bit(state.top_of(PILE_B)) | face_bit(state.top_of(PILE_C))
        for_set = for_peng = ready = partnered = complete = faces = colours = i64(0)
        for first in range(known):
            card, later = hand.at(first), i64(0)
            faces += one << 4 * face_of(card)
            colours += one << 4 * colour_of(card)
            for second in range(known - 1, first, -1):
                other = hand.at(second)
                thirds = completions(powers.sets, card, other)
                pair = face_bit(card) | face_bit(other)
                for_set |= thirds
                for_peng |= completions(powers.pengs, card, other)
                if thirds & (later | tops):
                    ready |= pair | thirds & later
                if thirds & _PLAIN_FACES and not is_wild(card) and other != TZQ:
                    partnered |= pair
                    if thirds & later & _PLAIN_FACES:
                        complete |= pair | thirds & later & _PLAIN_FACES
                later |= face_bit(other)
        self.known, self.for_set, self.for_peng, self.ready = known, for_set, for_peng, ready
        self._partnered, self._complete = partnered, complete
        self._faces, self._colours = faces, colours

    def of_face(self, card: i64) -> i64:
        """How many of the cards have this one's face."""
        return self._faces >> 4 * face_of(card) & 15

    def of_colour(self, card: i64) -> i64:
        return self._colours >> 4 * colour_of(card) & 15

    def nearness(self, card: i64) -> i64:
        """0 alone, 1 with a neighbour, 2 in a pair, 3 in a set without wild cards."""
        if self._complete & face_bit(card):
            return 3
        return i64(2) if self.of_face(card) > 1 else self._partnered >> face_of(card) & 1
