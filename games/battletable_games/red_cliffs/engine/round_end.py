"""Scoring a round, falling back, and deciding the game (RC-34 to RC-39)."""

from mypy_extensions import i64

from battletable_games.red_cliffs.engine.events import (
    GameWon,
    Margin,
    RoundScored,
    SeatScore,
    SideScore,
)
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.state import NOBODY


def seat_points(state: Tableau, seat: i64) -> i64:
    """What the seat would earn if the round ended now."""
    return state.book.round_points(state.score_cards[seat], state.powers[seat])


def end_round(state: Tableau) -> None:
    for cards in state.hands + state.piles:
        cards.move_onto(state.trash)
    before = state.scores
    gained = [0] * state.sides
    for seat in range(state.seats):
        gained[state.side_of(seat)] += seat_points(state, seat)
    totals = [before[side] + gained[side] for side in range(state.sides)]
    rules = state.book.rules
    state.deciding_seat = NOBODY
    if max(totals) >= rules.target(state.seats, state.sides) or state.round >= rules.max_rounds:
        state.phase = Phase.OVER
        state.scores = totals
        state.winning_side = _best_side(state, gained)
    else:
        state.phase = Phase.ROUND_END
        state.scores = [
            state.book.fallen_back(totals[side], state.powers[side :: state.sides])
            for side in range(state.sides)
        ]
    if state.notices is not None:
        _tell_scores(state, before, gained)


def _best_side(state: Tableau, gained: list[int]) -> i64:
    """Going round from the starter, a later seat's side takes a full tie (RC-36)."""
    scores = state.scores
    best = state.side_of(state.starter)
    for step in range(state.seats):
        side = state.side_of((state.starter + step) % state.seats)
        if (scores[side], gained[side]) >= (scores[best], gained[best]):
            best = side
    return best


def _tell_scores(state: Tableau, before: list[int], gained: list[int]) -> None:
    seats = [
        SeatScore(
            tuple(cards),
            tuple(score_lines(cards.listed(), state.book.rules)),
            state.powers[seat].bonus(cards.size),
            seat_points(state, seat),
        )
        for seat, cards in enumerate(state.score_cards)
    ]
    sides = [SideScore(before[s], gained[s], state.scores[s]) for s in range(state.sides)]
    state.tell(RoundScored(state.round, tuple(seats), tuple(sides)))
    if state.phase is Phase.OVER:
        winner = state.winning_side
        score = state.scores[winner]
        tied = [gained[side] for side in range(state.sides) if state.scores[side] == score]
        margin = Margin.SCORE
        if len(tied) > 1:
            margin = Margin.LAST_ROUND if tied.count(gained[winner]) == 1 else Margin.LAST_PLAYER
        state.tell(GameWon(tuple(state.winners()), score, margin))
