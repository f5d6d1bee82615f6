"""The search with the network: it plans the seat's turn, and rates where a playout stops."""

from math import exp, log
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.evaluator import Evaluator
from battletable_ai.red_cliffs.engine.judge import Judge, best_indices
from battletable_ai.red_cliffs.engine.planning import ranked_plans
from battletable_ai.red_cliffs.engine.policy import TURNS_DRAWS, RedCliffsPolicy, next_actor
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.search.model import ADVANCE, STOP, Line
from battletable_ai.search.ratings import chance_of
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.state import State

# The moves that the network chooses among within a playout.
_WIDTH: Final = 6
# At the root, the network's rating of a plan counts as so many playouts.
_WORLDS: Final = 20.0
# The weight of the playout policy's priors, which decide where the chances are all alike.
_TIE_WEIGHT: Final = 0.03
# In the tree, a move that is rated 1% lower has 1/e of the prior, and the policy has more say.
_NODE_SHARPNESS: Final = 100.0
_NODE_TIE_WEIGHT: Final = 0.4
# The chance by which a move that was not rated is taken to trail the worst that was.
_UNRATED_LOSS: Final = 0.02
# After so many playouts, more of the same would tell little. The network then plays the next seat
# in place of the playout policy: better, and at a tenth of the speed.
_QUICK_PLAYOUTS: Final = 3000


@final
class NetworkPolicy(RedCliffsPolicy):
    """A playout stops at the seat's next Actions step, or else at the round's end."""

    def __init__(
        self, weights: PolicyWeights, evaluator: Evaluator, judge: Judge, view: RedCliffsView
    ) -> None:
        super().__init__(weights, evaluator, view.turn, view.turn + 1)
        self._judge: Final = judge
        self._seat: i64 = view.seat
        self._next_turn: i64 = view.turn + (view.seat - view.active_seat - 1) % view.seats + 1
        self._cut_at = view.draw_pile_size - TURNS_DRAWS
        self._playouts: i64 = 0
        self.prior_weight = 1.0
        self.least_prior = 0.02
        self.most_lines = 40

    def lines(self, world: State, seat: i64, options: list[int]) -> list[Line]:
        assert isinstance(world, RedCliffsState)
        usual = super().priors(world, seat, options)
        if self.for_score:
            self.prior_weight = _TIE_WEIGHT
            return [Line([move], usual[index]) for index, move in enumerate(options)]
        ranked = ranked_plans(self._judge, world, seat, options)
        priors = _priors(
            [usual[options.index(line.moves[0])] for line in ranked],
            [line.prior for line in ranked],
            _WORLDS,
            _TIE_WEIGHT,
        )
        return [Line(line.moves, priors[index]) for index, line in enumerate(ranked)]

    def priors(self, world: State, seat: i64, options: list[int]) -> list[float]:
        assert isinstance(world, RedCliffsState)
        usual = super().priors(world, seat, options)
        if len(options) == 1 or self.for_score:
            return usual
        rated = best_indices(usual, _WIDTH)
        ratings = self._judge.ratings(world, seat, [options[index] for index in rated])
        chances = [chance_of(min(ratings)) - _UNRATED_LOSS] * len(options)
        for place, index in enumerate(rated):
            chances[index] = chance_of(ratings[place])
        return _priors(usual, chances, _NODE_SHARPNESS, _NODE_TIE_WEIGHT)

    def actor(self, world: State) -> i64:
        assert isinstance(world, RedCliffsState)
        return next_actor(world) if world.turn == self._turn else i64(STOP)

    def play_out(self, world: State, rng: Rng) -> None:
        assert isinstance(world, RedCliffsState)
        while (seat := self.actor(world)) != STOP:
            self._step(world, seat, seat == self._seat, rng)

    def shortfall(self, world: State, seat: i64) -> float:
        return 0.0

    def judge(self, world: State, side: i64, rng: Rng) -> float:
        assert isinstance(world, RedCliffsState)
        self._playouts += 1
        self.cut_draw_pile(world)
        is_thorough = self._playouts > _QUICK_PLAYOUTS
        while (seat := next_actor(world)) != STOP:
            if world.turn == self._next_turn and world.phase is Phase.ACTIONS:
                break
            self._step(world, seat, is_thorough and world.turn == self._turn + 1, rng)
        return self.value(world, side)

    def _step(self, world: RedCliffsState, seat: i64, by_network: bool, rng: Rng) -> None:
        if seat == ADVANCE:
            world.advance(rng)
        elif by_network and not self.for_score:
            world.apply(seat, self._judge.move(world, seat, _WIDTH), rng)
        else:
            world.apply(seat, self.move(world, seat, rng), rng)

    def chance(self, world: RedCliffsState, side: i64) -> float:
        if world.phase is Phase.OVER:
            return super().chance(world, side)
        return chance_of(self._judge.rating(world, self._seat))


def _priors(usual: list[float], chances: list[float], worlds: float, ties: float) -> list[float]:
    best = max(chances)
    return [
        exp(max(worlds * (chance - best), -20.0) + ties * log(usual[index]))
        for index, chance in enumerate(chances)
    ]
