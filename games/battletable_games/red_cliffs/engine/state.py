"""A game of Red Cliffs behind the common interface: each phase's moves, and each seat's view."""

from librt.vecs import vec
from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine import (
    actions,
    dealing,
    discards,
    laying,
    moves,
    peng,
    turn,
)
from battletable_games.red_cliffs.engine.cards import deck, is_zero
from battletable_games.red_cliffs.engine.rulebook import rulebook
from battletable_games.red_cliffs.engine.rules import Rules
from battletable_games.red_cliffs.engine.stack import stacked
from battletable_games.red_cliffs.engine.tableau import UNANSWERED, Tableau
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.state import NOBODY, SPECTATOR, Pause


class RedCliffsState(Tableau):
    def owing(self) -> list[int]:
        if self.phase is Phase.PENG:
            return [seat for seat in range(self.seats) if self.claims[seat] == UNANSWERED]
        return [] if self.deciding_seat == NOBODY else [self.deciding_seat]

    def moves(self, seat: int) -> list[int]:
        phase = self.phase
        if phase is Phase.PENG:
            return peng.claim_moves(self, seat) if self.claims[seat] == UNANSWERED else []
        if seat != self.deciding_seat or seat == NOBODY:
            return []
        if phase is Phase.ACTIONS:
            return self._actions_step_moves()
        if phase is Phase.LEFTOVERS:
            return discards.place_moves(self)
        if phase is Phase.BEAUTY:
            return actions.beauty_moves(self)
        return actions.target_moves(self)

    def _actions_step_moves(self) -> list[int]:
        found = laying.set_moves(self, self.active_seat, False) if self.may_create_set() else []
        if self.may_play_zero():
            found += actions.zero_moves(self)
        if self.may_discard():
            found += discards.discard_moves(self)
        if not self.must_discard():
            found.append(moves.END_TURN)
        return found

    def is_interrupt(self, seat: int) -> bool:
        return self.phase is Phase.PENG or self.after_peng

    def apply(self, seat: int, move: int, chance: Chance) -> None:
        phase = self.phase
        if phase is Phase.ACTIONS:
            kind: i64 = moves.kind_of(move)
            if kind == moves.SET:
                laying.create_set(self, move, chance)
            elif kind == moves.DISCARD:
                discards.discard(self, move, chance)
            elif kind == moves.PLAY_ZERO:
                actions.play_zero(self, move, chance)
            else:
                turn.end_turn(self, chance)
        elif phase is Phase.LEFTOVERS:
            discards.place(self, move, chance)
        elif phase is Phase.PENG:
            self.claims[seat] = move
        elif phase is Phase.BEAUTY:
            actions.choose_beauty(self, move, chance)
        else:
            actions.choose_target(self, move, chance)

    def pause(self) -> Pause:
        if self.phase is Phase.PENG:
            return Pause.CLAIMS
        if self.phase is Phase.ROUND_END:
            return Pause.ROUND
        return Pause.START if self.phase is Phase.START else Pause.NONE

    def can_advance(self) -> bool:
        if self.phase is Phase.PENG:
            return peng.is_decided(self)
        return self.phase is Phase.START or self.phase is Phase.ROUND_END

    def advance(self, chance: Chance) -> None:
        if self.phase is Phase.PENG:
            peng.close_window(self, chance)
            return
        if self.phase is Phase.START:
            dealing.begin_game(self, chance)
        else:
            dealing.begin_next_round(self, chance)
        turn.begin_turn(self, self.starter, chance)

    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    def winners(self) -> list[int]:
        return [seat for seat in range(self.seats) if self.side_of(seat) == self.winning_side]

    def view(self, viewer: int) -> RedCliffsView:
        seated = viewer != SPECTATOR
        answered = seated and self.claims[viewer] != UNANSWERED
        return RedCliffsView(
            seat=viewer,
            rules=self.book.rules,
            phase=self.phase,
            round=self.round,
            turn=self.turn,
            starter=self.starter if self.round else 0,
            active_seat=self.active_seat,
            deciding_seat=self.deciding_seat,
            last_lap=self.last_lap,
            scores=tuple(self.scores),
            commands=self.commands,
            hand=tuple(self.hands[viewer].listed()) if seated else (),
            hand_sizes=tuple([hand.size for hand in self.hands]),
            score_cards=tuple([tuple(cards.listed()) for cards in self.score_cards]),
            piles=tuple([tuple(pile.listed()) for pile in self.piles]),
            draw_pile_size=self.draw_pile.size,
            trash_size=self.trash.size,
            sets_made=self.sets_made,
            actions_played=self.actions_played,
            discards=self.discards,
            leftovers=tuple(self.leftovers.listed()),
            beauties=tuple(self.beauties.listed()),
            action_card=self.action_card,
            action_left=self.action_left,
            after_peng=self.after_peng,
            claim=self.claims[viewer] if answered else moves.NO_MOVE,
            winning_side=self.winning_side,
        )

    def copy(self) -> "RedCliffsState":
        twin = RedCliffsState(
            self.book,
            self.powers,
            self.scores.copy(),
            [hand.copy() for hand in self.hands],
            [cards.copy() for cards in self.score_cards],
            [pile.copy() for pile in self.piles],
            self.draw_pile.copy(),
            self.trash.copy(),
            self.leftovers.copy(),
            self.beauties.copy(),
            self.claims[:],
        )
        twin.commands = self.commands
        twin.phase = self.phase
        twin.round = self.round
        twin.turn = self.turn
        twin.starter = self.starter
        twin.active_seat = self.active_seat
        twin.deciding_seat = self.deciding_seat
        twin.last_lap = self.last_lap
        twin.winning_side = self.winning_side
        twin.sets_made = self.sets_made
        twin.actions_played = self.actions_played
        twin.discards = self.discards
        twin.action_card = self.action_card
        twin.action_left = self.action_left
        twin.after_peng = self.after_peng
        return twin

    def all_cards(self) -> list[int]:
        cards = self.draw_pile.listed() + self.trash.listed() + self.leftovers.listed()
        for place in self.hands + self.score_cards + self.piles:
            cards += place.listed()
        if is_zero(self.action_card):
            cards.append(self.action_card)
        return cards


def undealt(rules: Rules, seats: int, sides: int, starter: int = NOBODY) -> RedCliffsState:
    book = rulebook(rules)
    state = RedCliffsState(
        book,
        book.powers(seats, ()),
        scores=[0] * sides,
        hands=[stacked() for _ in range(seats)],
        score_cards=[stacked() for _ in range(seats)],
        piles=[stacked(), stacked(), stacked()],
        draw_pile=stacked(deck(rules.event_enabled)),
        trash=stacked(),
        leftovers=stacked(),
        beauties=stacked(),
        claims=vec[i64]([moves.NO_MOVE] * seats),
    )
    state.starter = starter
    return state
