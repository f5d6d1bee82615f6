"""The course of a turn: Peng window, Draw, Actions, Refill. And when a round ends (RC-30)."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine.cards import PILE_B, PILE_C
from battletable_games.red_cliffs.engine.drawing import draw, refill
from battletable_games.red_cliffs.engine.events import DrawReason, LastLap, TurnBegan
from battletable_games.red_cliffs.engine.moves import NO_MOVE
from battletable_games.red_cliffs.engine.round_end import end_round
from battletable_games.red_cliffs.engine.rules import LAST_LAP_CARDS
from battletable_games.red_cliffs.engine.sets import completions, face_bit
from battletable_games.red_cliffs.engine.tableau import UNANSWERED, Tableau
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.state import NOBODY


def begin_turn(state: Tableau, seat: i64, chance: Chance) -> None:
    state.turn += 1
    state.active_seat = seat
    if state.notices is not None:
        state.tell(TurnBegan(seat))
    if _anyone_might_peng(state):
        open_window(state)
    else:
        draw_step(state, chance)


def _anyone_might_peng(state: Tableau) -> bool:
    """By public facts alone, so that an open window says nothing about any hand."""
    if state.piles[PILE_B].size or state.piles[PILE_C].size:
        for seat in range(i64(state.seats)):
            if state.has_room(seat) and state.hands[seat].size >= 2:
                return True
    return False


def open_window(state: Tableau) -> None:
    state.phase = Phase.PENG
    state.deciding_seat = NOBODY
    top_b, top_c = state.top_of(PILE_B), state.top_of(PILE_C)
    for seat in range(i64(state.seats)):
        state.claims[seat] = UNANSWERED if _can_peng(state, seat, top_b, top_c) else NO_MOVE


def _can_peng(state: Tableau, seat: i64, top_b: i64, top_c: i64) -> bool:
    if not state.has_room(seat):
        return False
    hand, table = state.hands[seat], state.powers[seat].pengs
    earlier: i64 = 0
    for place in range(hand.size):
        card = hand.at(place)
        if (completions(table, top_b, card) | completions(table, top_c, card)) & earlier:
            return True
        earlier |= face_bit(card)
    return False


def draw_step(state: Tableau, chance: Chance) -> None:
    state.after_peng = False
    draw(state, state.active_seat, state.powers[state.active_seat].draws, DrawReason.DRAW, chance)
    state.phase = Phase.ACTIONS
    state.deciding_seat = state.active_seat


def carry_on(state: Tableau, chance: Chance) -> None:
    """Go on with the turn, after a Peng, a set, an action or a discard is done with."""
    seat = state.deciding_seat
    if state.after_peng:
        powers = state.powers[seat]
        draw(state, seat, powers.peng_draw, DrawReason.COMMAND, chance)
        if powers.peng_refill:
            refill(state, seat, DrawReason.COMMAND, chance)
        draw_step(state, chance)
    elif state.hands[seat].size and (
        state.may_create_set() or state.may_play_zero() or state.may_discard()
    ):
        # The seat is asked even if its hand allows none of these, since that is a secret.
        state.phase = Phase.ACTIONS
    else:
        end_turn(state, chance)


def end_turn(state: Tableau, chance: Chance) -> None:
    seat = state.active_seat
    refill(state, seat, DrawReason.REFILL, chance)
    state.sets_made = 0
    state.actions_played = 0
    state.discards = 0
    if not state.last_lap and state.score_cards[seat].size >= LAST_LAP_CARDS:
        state.last_lap = True
        if state.notices is not None:
            state.tell(LastLap(seat, state.last_seat()))
    out_of_turns = state.turn >= state.book.max_turns * state.seats
    if out_of_turns or (state.last_lap and seat == state.last_seat()):
        end_round(state)
    else:
        begin_turn(state, state.next_seat(seat), chance)
