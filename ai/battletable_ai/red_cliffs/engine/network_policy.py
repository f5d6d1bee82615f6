"""The search with the network in its priors and its value. The playout policy still plays."""

from math import exp, log
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.evaluator import Evaluator
from battletable_ai.red_cliffs.engine.judge import FEW_MOVES, Judge, best_indices
from battletable_ai.red_cliffs.engine.policy import RedCliffsPolicy
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.search.ratings import chance_of
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.state import State

# At the root: the moves that the network rates, and the best of those, whose turns it plans.
_RATED: Final = 32
_PLANNED: Final = 6
# The weight of the playout policy's priors, which decide where the chances are all alike.
_TIE_WEIGHT: Final = 0.03
# In the tree, a move that is rated 1% lower has 1/e of the prior, and the policy has more say.
_NODE_SHARPNESS: Final = 100.0
_NODE_TIE_WEIGHT: Final = 0.4
# The chance by which a move that was not rated is taken to trail the worst that was.
_UNRATED_LOSS: Final = 0.02


@final
class NetworkPolicy(RedCliffsPolicy):
    def __init__(
        self,
        weights: PolicyWeights,
        evaluator: Evaluator,
        turn: i64,
        stop: i64,
        judge: Judge,
        seat: i64,
    ) -> None:
        super().__init__(weights, evaluator, turn, stop)
        self._judge: Final = judge
        self._seat = seat
        self.prior_weight = 1.0
        #: The network's rating of a root move counts as so many playouts.
        self.worlds = 0.0
        #: The network's share of a playout's worth. The forecast, which sees every hand of a
        #: world, has the rest.
        self.share = 0.0

    def root_priors(self, world: State, seat: i64, options: list[int]) -> list[float]:
        assert isinstance(world, RedCliffsState)
        usual = super().priors(world, seat, options)
        chances = [0.0] * len(options)
        self._rate(world, options, best_indices(usual, _RATED), False, chances)
        self._rate(world, options, best_indices(chances, _PLANNED), True, chances)
        return _priors(usual, chances, self.worlds, _TIE_WEIGHT)

    def priors(self, world: State, seat: i64, options: list[int]) -> list[float]:
        assert isinstance(world, RedCliffsState)
        usual = super().priors(world, seat, options)
        if len(options) == 1 or self.for_score:
            return usual
        rated = best_indices(usual, FEW_MOVES + 1)
        chances = [0.0] * len(options)
        self._rate(world, options, rated, False, chances)
        return _priors(usual, chances, _NODE_SHARPNESS, _NODE_TIE_WEIGHT)

    def _rate(
        self,
        world: RedCliffsState,
        options: list[int],
        indices: list[int],
        planned: bool,
        chances: list[float],
    ) -> None:
        moves = [options[index] for index in indices]
        found = [chance_of(each) for each in self._judge.ratings(world, self._seat, moves, planned)]
        if not planned:
            chances[:] = [min(found) - _UNRATED_LOSS] * len(chances)
        for place, index in enumerate(indices):
            chances[index] = found[place]

    def chance(self, world: RedCliffsState, side: i64) -> float:
        chance = super().chance(world, side)
        if world.phase is Phase.OVER:
            return chance
        return chance + self.share * (chance_of(self._judge.rating(world, self._seat)) - chance)


def _priors(usual: list[float], chances: list[float], worlds: float, ties: float) -> list[float]:
    best = max(chances)
    return [
        exp(max(worlds * (chance - best), -20.0) + ties * log(usual[index]))
        for index, chance in enumerate(chances)
    ]
