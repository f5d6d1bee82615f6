"""A side's chance of winning the game, from the scores after a round or a forecast of them.

It is a softmax of the scores. A lead counts for less the more rounds remain to lose it in, and the
more players add their luck to each side's score.
"""

from math import exp, log
from typing import final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights


@final
class WinChance:
    def __init__(
        self, policy_weights: PolicyWeights, seats: int, sides: int, weights: dict[str, float]
    ) -> None:
        team_size = seats // sides
        rules, scale = policy_weights.rules, policy_weights.scale
        self._target = float(rules.target(seats, sides))
        self._max_rounds: i64 = rules.max_rounds
        # A seat keeps about one and a half groups of four's worth of points from a round.
        self._round_points = 1.5 * scale * team_size
        spread = weights["crowd"] * log(sides / 2) - weights["team"] * log(team_size)
        self._per_point = weights["lead"] / scale * exp(spread)
        self._distance = weights["distance"]
        self._near = weights["near"]

    def of(self, scores: list[float], side: i64, rounds_played: i64) -> float:
        best = scores[0]
        for score in scores:
            if score > best:
                best = score
        rounds_left = min(
            (self._target - best) / self._round_points, float(self._max_rounds - rounds_played)
        )
        doubt = log(max(rounds_left, 0.0) + self._near)
        per_point = self._per_point * exp(-self._distance * doubt)
        total = 0.0
        for score in scores:
            total += exp(per_point * (score - best))
        return exp(per_point * (scores[side] - best)) / total
