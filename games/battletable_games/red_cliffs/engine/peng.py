"""Sealed Peng claims, and carrying out the one that wins (RC-16 to RC-18)."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.actions import offer_beauty
from battletable_games.red_cliffs.engine.laying import lay_down, set_moves
from battletable_games.red_cliffs.engine.tableau import UNANSWERED, Tableau
from battletable_games.red_cliffs.engine.turn import draw_step
from battletable_games.state import NOBODY


def claim_moves(state: Tableau, seat: i64) -> list[int]:
    found = set_moves(state, seat, True)
    found.append(moves.NO_PENG)
    return found


def first_in_line(state: Tableau) -> i64:
    """The seat with the best priority that has claimed or still might; or `NOBODY`."""
    seat = state.active_seat
    for _ in range(i64(state.seats)):
        claim = state.claims[seat]
        if claim != moves.NO_MOVE and claim != moves.NO_PENG:
            return seat
        seat = state.next_seat(seat)
    return NOBODY


def is_decided(state: Tableau) -> bool:
    seat = first_in_line(state)
    return seat == NOBODY or state.claims[seat] != UNANSWERED


def close_window(state: Tableau, chance: Chance) -> None:
    seat = first_in_line(state)
    move: i64 = moves.NO_MOVE if seat == NOBODY else state.claims[seat]
    for other in range(i64(state.seats)):
        state.claims[other] = moves.NO_MOVE
    if seat == NOBODY:
        draw_step(state, chance)
        return
    lay_down(state, seat, move)
    first, second = moves.leftovers_of(move)
    state.trash.push(first)
    state.trash.push(second)
    state.deciding_seat = seat
    state.after_peng = True
    offer_beauty(state, chance)
