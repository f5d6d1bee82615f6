"""What a stopped playout is worth: the game's result, or a chance of winning it."""

from typing import final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.forecast import Forecast
from battletable_ai.red_cliffs.engine.winning import WinChance
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase


@final
class Evaluator:
    def __init__(self, forecast: Forecast, in_round: WinChance, between: WinChance) -> None:
        self._forecast = forecast
        self.in_round = in_round
        self.between = between

    def chance(self, state: Tableau, side: i64) -> float:
        if state.phase is Phase.OVER:
            return 1.0 if state.winning_side == side else 0.0
        if state.phase is Phase.ROUND_END:
            return self.between.of([float(score) for score in state.scores], side, state.round)
        return self.in_round.of(self.expected_scores(state), side, state.round)

    def share_of_target(self, state: Tableau, side: i64) -> float:
        """The side's score after this round, where 1 ends the game."""
        scored = state.phase is Phase.OVER or state.phase is Phase.ROUND_END
        score = float(state.scores[side]) if scored else self.expected_scores(state)[side]
        return score / state.book.rules.target(state.seats, state.sides)

    def expected_scores(self, state: Tableau) -> list[float]:
        """By side, at the round's end and before falling back."""
        scores = [float(score) for score in state.scores]
        for seat in range(i64(state.seats)):
            side = state.side_of(seat)
            scores[side] = scores[side] + self._forecast.points(state, seat)
        return scores
