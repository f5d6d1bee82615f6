"""Finding a hand's sets, and laying one down for a score card (RC-22)."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.actions import note_beauty
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.discards import ask_leftovers, leave_over
from battletable_games.red_cliffs.engine.events import SetMade
from battletable_games.red_cliffs.engine.sets import completions, face_bit
from battletable_games.red_cliffs.engine.tableau import Tableau


def set_moves(state: Tableau, seat: i64, peng: bool) -> list[int]:
    """Each different set or Peng of the seat, with each different card to keep."""
    hand = state.hands[seat]
    table = state.powers[seat].pengs if peng else state.powers[seat].sets
    size = hand.size
    found: list[int] = []
    for i in range(size - 1):
        if i > 0 and hand.at(i) == hand.at(i - 1):
            continue
        for j in range(i + 1, size):
            faces = completions(table, hand.at(i), hand.at(j))
            if faces == 0 or (j > i + 1 and hand.at(j) == hand.at(j - 1)):
                continue
            for k in range(size if peng else j + 1, size):
                if faces & face_bit(hand.at(k)) and (k == j + 1 or hand.at(k) != hand.at(k - 1)):
                    _add_keeps(found, peng, hand.at(i), hand.at(j), hand.at(k), FROM_HAND)
            for pile in range(i64(PILE_B), PILE_C + 1):
                if faces & face_bit(state.top_of(pile)):
                    _add_keeps(found, peng, hand.at(i), hand.at(j), state.top_of(pile), pile)
    return found


def _add_keeps(found: list[int], peng: bool, a: i64, b: i64, c: i64, pile: i64) -> None:
    found.append(_move(peng, a, b, c, pile, a))
    if b != a:
        found.append(_move(peng, a, b, c, pile, b))
    if c != a and c != b:
        found.append(_move(peng, a, b, c, pile, c))


def _move(peng: bool, a: i64, b: i64, c: i64, pile: i64, keep: i64) -> i64:
    return moves.peng_move(a, b, c, pile, keep) if peng else moves.set_move(a, b, c, pile, keep)


def lay_down(state: Tableau, seat: i64, move: i64) -> None:
    """Take up the cards of a set or a Peng, and keep one. The caller deals with the other two."""
    hand = state.hands[seat]
    first, second, third = moves.card_of(move), moves.second_of(move), moves.third_of(move)
    hand.remove(first)
    hand.remove(second)
    if moves.pile_of(move) == FROM_HAND:
        hand.remove(third)
    else:
        state.piles[moves.pile_of(move)].pop()
    state.score_cards[seat].push(moves.kept_of(move))
    note_beauty(state, first)
    note_beauty(state, second)
    note_beauty(state, third)
    if state.notices is not None:
        state.tell(SetMade(seat, move))


def create_set(state: Tableau, move: i64, chance: Chance) -> None:
    lay_down(state, state.active_seat, move)
    state.sets_made += 1
    first, second = moves.leftovers_of(move)
    leave_over(state, first)
    leave_over(state, second)
    ask_leftovers(state, chance)
