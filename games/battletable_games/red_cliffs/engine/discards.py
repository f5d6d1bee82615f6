"""Discarding from the hand (RC-20, RC-21) and placing a set's leftovers (RC-23)."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.actions import offer_beauty
from battletable_games.red_cliffs.engine.cards import PILE_A, PILE_B, PILE_C, is_wild
from battletable_games.red_cliffs.engine.drawing import draw
from battletable_games.red_cliffs.engine.events import Discarded, DrawReason
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.turn import carry_on
from battletable_games.red_cliffs.engine.view import Phase


def discard_moves(state: Tableau) -> list[int]:
    return [
        moves.discard_move(card, pile)
        for card in sorted(set(state.hands[state.active_seat]))
        for pile in _piles_for(state, card)
    ]


def discard(state: Tableau, move: i64, chance: Chance) -> None:
    state.hands[state.active_seat].remove(moves.card_of(move))
    state.discards += 1
    _put(state, moves.card_of(move), moves.pile_of(move), False)
    carry_on(state, chance)


def place_moves(state: Tableau) -> list[int]:
    return [
        moves.place_move(card, pile)
        for card in sorted(set(state.leftovers))
        for pile in _piles_for(state, card)
    ]


def place(state: Tableau, move: i64, chance: Chance) -> None:
    state.leftovers.remove(moves.card_of(move))
    _put(state, moves.card_of(move), moves.pile_of(move), True)
    ask_leftovers(state, chance)


def leave_over(state: Tableau, card: i64) -> None:
    if is_wild(card):
        _put(state, card, PILE_A, True)
    else:
        state.leftovers.push(card)


def ask_leftovers(state: Tableau, chance: Chance) -> None:
    """Place the leftovers that leave no choice, then ask about the rest or go on."""
    leftovers = state.leftovers
    while leftovers.size:
        pile = state.forced_pile()
        alike = pile == PILE_B and not state.piles[PILE_C].size and not state.book.piles_differ
        if pile < 0 or (leftovers.at(0) != leftovers.top() and not alike):
            state.phase = Phase.LEFTOVERS
            return
        _put(state, leftovers.pop_at(0), pile, True)
    if state.sets_made == 1:
        draw(
            state,
            state.active_seat,
            state.powers[state.active_seat].set_draw,
            DrawReason.COMMAND,
            chance,
        )
    offer_beauty(state, chance)


def _piles_for(state: Tableau, card: i64) -> list[int]:
    if is_wild(card):
        return [PILE_A]
    forced = state.forced_pile()
    return [PILE_B, PILE_C] if forced < 0 else [forced]


def _put(state: Tableau, card: i64, pile: i64, leftover: bool) -> None:
    state.piles[pile].push(card)
    if state.notices is not None:
        state.tell(Discarded(state.active_seat, card, pile, leftover))
