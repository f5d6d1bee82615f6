"""The ways to play a turn that are worth a search's playouts."""

from typing import Final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.blind import blinded, play_blind
from battletable_ai.red_cliffs.engine.judge import WIDTH, Judge, Plan
from battletable_ai.search.model import Line, fold
from battletable_ai.search.ratings import chance_of
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.cards import PILE_B, PILE_C
from battletable_games.red_cliffs.engine.scoring import tally_of
from battletable_games.red_cliffs.engine.state import RedCliffsState

# So many first moves are planned to the end.
_PLANNED_MOVES: Final = 16
# Beyond these, a plan is kept only if its first move has no other.
_MOST_PLANS: Final = 32
# A plan's chance is lowered by this for each better one that leaves the seat the same cards, so
# that the playouts go to plans that differ.
_ALIKE_LOSS: Final = 0.03
# And by this if it is unfinished, or a better one by another way: only a hint then tries it.
_SPARE_LOSS: Final = 0.2


def ranked_plans(judge: Judge, world: RedCliffsState, seat: i64, moves: list[int]) -> list[Line]:
    """At least one for each move, and with its chance as its prior."""
    firsts = sorted(judge.plans(world, seat, moves), key=_best_first)
    plans = [plan for plan in firsts if plan.is_whole]
    for first in firsts[:_PLANNED_MOVES]:
        plans += _whole_plans(judge, world, seat, first.moves[0])
    plans.sort(key=_best_first)
    lines: list[Line] = []
    # By the cards that they leave the seat, the plans that were taken.
    taken: dict[int, list[Plan]] = {}
    unplanned = set(moves)
    for plan in plans + firsts[_PLANNED_MOVES:]:
        move, alike = plan.moves[0], taken.setdefault(_own_cards(plan.end, seat), [])
        is_new = all(other.moves[0] != move for other in alike)
        if move in unplanned or (is_new and len(lines) < _MOST_PLANS):
            chance = chance_of(plan.rating) - _ALIKE_LOSS * len(alike)
            if not plan.is_whole or any(_tops(other.end) == _tops(plan.end) for other in alike):
                chance -= _SPARE_LOSS
            lines.append(Line(plan.moves, chance))
            alike.append(plan)
            unplanned.discard(move)
    return lines


def _whole_plans(judge: Judge, world: RedCliffsState, seat: i64, move: i64) -> list[Plan]:
    """All that the network meets as it plays on from the move."""
    blind, rng = blinded(world, seat), Rng(0)
    made: list[int] = [move]
    found: list[Plan] = []
    while play_blind(blind, seat, made[-1], rng):
        plans = judge.plans(blind, seat, judge.likely_moves(blind, seat, WIDTH))
        for plan in plans:
            plan.moves = made + plan.moves
        found += [plan for plan in plans if plan.is_whole]
        made = min(plans, key=_best_first).moves[: len(made) + 1]
    return found


def _own_cards(state: RedCliffsState, seat: i64) -> i64:
    key = fold(fold(1, tally_of(state.score_cards[seat])), state.turn)
    for index in range(state.hands[seat].size):
        key = fold(key, state.hands[seat].at(index))
    for hand in state.hands:
        key = fold(key, hand.size)
    return key


def _tops(state: RedCliffsState) -> i64:
    """Whichever pile has which."""
    first, second = state.top_of(PILE_B), state.top_of(PILE_C)
    return min(first, second) << 6 | max(first, second)


def _best_first(plan: Plan) -> float:
    return -plan.rating
