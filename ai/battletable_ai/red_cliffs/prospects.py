"""What each card is worth to the seat that is to move. Reads only what that seat may know."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.outlook import Outlook
from battletable_ai.red_cliffs.tastes import Tastes
from battletable_games.red_cliffs.cards import TZQ, is_zero
from battletable_games.red_cliffs.rules import LAST_LAP_CARDS, MOST_SCORE_CARDS
from battletable_games.red_cliffs.sets import completions
from battletable_games.red_cliffs.tableau import Tableau
from battletable_games.red_cliffs.view import Phase

#: The rating of what cannot be done.
NEVER: Final = -1_000_000_000


@final
class Prospects:
    """Scratch space: `look` aims it at a seat, and it holds until the state changes."""

    def __init__(self, tastes: Tastes) -> None:
        self.tastes = tastes
        self.outlook = Outlook(tastes.tables)
        #: The sets that the seat may still make before it next refills.
        self.sets_left: i64 = 0
        #: The score cards that it can hope to add this round.
        self.slots: i64 = 0
        self._thrift: i64 = 0

    def look(self, state: Tableau, seat: i64) -> None:
        cards = state.score_cards[seat]
        room: i64 = MOST_SCORE_CARDS - i64(len(cards))
        sets_left = state.powers[seat].sets_per_turn
        if state.phase is Phase.PENG or state.after_peng:
            if state.last_lap and has_played(state, seat):
                sets_left = 0
            if state.phase is Phase.PENG:
                sets_left += 1
        else:
            sets_left = i64(0) if state.discards else sets_left - state.sets_made
        if sets_left > room:
            sets_left = room
        ending = state.last_lap or MOST_SCORE_CARDS - room + 1 >= LAST_LAP_CARDS
        slots = sets_left if ending else room
        self.sets_left = sets_left
        self.slots = slots
        self._thrift = i64(1024) if slots > 1 else self.tastes.late
        self.outlook.look_at(cards, slots - 1 if slots else i64(0), -1)

    def cost(self, card: i64, gain: i64) -> i64:
        """Of using up a hand card, which would bring this gain as a score card."""
        tastes = self.tastes
        plain = tastes.tzq if card == TZQ else tastes.zero if is_zero(card) else tastes.card
        return (plain + (gain * tastes.promise >> 10)) * self._thrift >> 10


def has_played(state: Tableau, seat: i64) -> bool:
    """In this lap."""
    seats: i64 = state.seats
    return (seat - state.starter + seats) % seats < (
        state.active_seat - state.starter + seats
    ) % seats


def wanted_faces(hand: list[int], table: vec[i64]) -> i64:
    """A mask of the faces that make one of the table's sets with two cards of the hand."""
    faces: i64 = 0
    size: i64 = len(hand)
    for i in range(size - 1):
        first: i64 = hand[i]
        for j in range(i + 1, size):
            faces |= completions(table, first, hand[j])
    return faces
