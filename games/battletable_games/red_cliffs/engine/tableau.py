"""Where every card lies and how far the turn has come: the data that each phase works on."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_games.red_cliffs.engine.cards import NO_CARD, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.rulebook import Powers, Rulebook
from battletable_games.red_cliffs.engine.rules import FREE_DISCARDS, MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.state import NOBODY, State

#: In `Tableau.claims`: the seat can Peng, and has not answered.
UNANSWERED: Final = -1


class Tableau(State):
    """Fields that `RedCliffsView` also has mean the same here. It takes over what it is given."""

    def __init__(
        self,
        book: Rulebook,
        powers: list[Powers],
        scores: list[int],
        hands: list[Stack],
        score_cards: list[Stack],
        piles: list[Stack],
        draw_pile: Stack,
        trash: Stack,
        leftovers: Stack,
        beauties: Stack,
        claims: vec[i64],
    ) -> None:
        super().__init__(len(hands), len(scores))
        self.book = book
        #: By seat. Copies share this list, so it is replaced and never changed.
        self.powers = powers
        self.commands: tuple[int, ...] = ()
        self.scores = scores
        #: Each is kept sorted, so that its order tells nothing and equal cards are neighbours.
        self.hands: Final = hands
        self.score_cards: Final = score_cards
        self.piles: Final = piles
        self.draw_pile: Final = draw_pile
        self.trash: Final = trash

        self.phase = Phase.START
        self.round: i64 = 0
        self.turn: i64 = 0
        #: Before the first deal, `NOBODY` if it is to be drawn by lot.
        self.starter: i64 = NOBODY
        self.active_seat: i64 = 0
        self.deciding_seat: i64 = NOBODY
        self.last_lap = False
        self.winning_side: i64 = NOBODY

        self.sets_made: i64 = 0
        self.actions_played: i64 = 0
        self.discards: i64 = 0
        self.leftovers: Final = leftovers
        self.beauties: Final = beauties
        self.action_card: i64 = NO_CARD
        self.action_left: i64 = 0
        self.after_peng = False
        #: By seat, in a Peng window: its answer, `UNANSWERED`, or `NO_MOVE` if it cannot claim.
        self.claims: Final = claims

    def top_of(self, pile: i64) -> i64:
        return self.piles[pile].top()

    def forced_pile(self) -> i64:
        """The pile that the next number or Beauty must go to (RC-23), or -1 if both may.

        Of two empty piles B stands for both, if they are alike or two leftovers will fill both.
        """
        if self.piles[PILE_B].size:
            return -1 if self.piles[PILE_C].size else PILE_C
        if self.book.piles_differ and not self.piles[PILE_C].size and self.leftovers.size < 2:
            return -1
        return PILE_B

    def next_seat(self, seat: i64) -> i64:
        return i64(0) if seat + 1 == self.seats else seat + 1

    def last_seat(self) -> i64:
        """The seat that takes the round's last turn."""
        return self.starter - 1 if self.starter else i64(self.seats - 1)

    def has_room(self, seat: i64) -> bool:
        """Whether the seat may win another score card (RC-29)."""
        return self.score_cards[seat].size < MOST_SCORE_CARDS

    # What the active seat may still do in its Actions step, judged by public facts alone.

    def may_create_set(self) -> bool:
        seat = self.active_seat
        return (
            self.discards == 0
            and self.sets_made < self.powers[seat].sets_per_turn
            and self.has_room(seat)
            and self.hands[seat].size >= 2
        )

    def may_play_zero(self) -> bool:
        return self.discards == 0 and self.actions_played < self.book.max_actions

    def must_discard(self) -> bool:
        return self.hands[self.active_seat].size > self.powers[self.active_seat].hand_limit

    def may_discard(self) -> bool:
        idle = self.sets_made == 0 and self.actions_played == 0
        return (idle and self.discards < FREE_DISCARDS) or self.must_discard()
