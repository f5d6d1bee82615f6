"""The search with the network: it plans the seat's turn, and rates where a playout stops."""

from math import exp, log
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.judge import Judge, best_indices
from battletable_ai.red_cliffs.engine.planning import Planner
from battletable_ai.red_cliffs.engine.policy import RedCliffsPolicy, next_actor, next_turn
from battletable_ai.search.model import ADVANCE, OFF_TREE, STOP, Line, TimeSpent
from battletable_ai.search.ratings import chance_of
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.state import State

# The moves that the network chooses among within a playout.
_WIDTH: Final = 6
# Planning looks at a plan for each simulation and these few more, in at most this share of the
# time. There is a limit, since a turn with Beauties or Zeros can go thousands of ways.
_FEWEST_PLANS: Final = 100
_MOST_PLANS: Final = 3000
_PLANNING: Final = 0.25
# At the root, the network's rating of a plan counts as so many playouts.
_WORLDS: Final = 20.0
# The weight of the playout policy's priors, which decide where the chances are all alike.
_TIE_WEIGHT: Final = 0.03
# In the tree, a move that is rated 1% lower has 1/e of the prior, and the policy has more say.
_NODE_SHARPNESS: Final = 100.0
_NODE_TIE_WEIGHT: Final = 0.4
# The chance by which a move that was not rated is taken to trail the worst that was.
_UNRATED_LOSS: Final = 0.02
# The network plays better than the playout policy, but far more slowly. It takes over once many
# playouts have thinned out the plans: first the rest of the seat's turn, and later the next seat's.
_OWN_TURN_AFTER: Final = 500
_NEXT_TURN_AFTER: Final = 3000
# A turn seldom draws more before its Refill.
_TURNS_CARDS: Final = 4


@final
class NetworkPolicy(RedCliffsPolicy):
    """A playout stops at the seat's next Actions step, or else at the round's end."""

    def __init__(self, judge: Judge, view: RedCliffsView) -> None:
        super().__init__(judge.weights, judge.evaluator, view.turn, view.turn + 1)
        self._judge: Final = judge
        self._seat: i64 = view.seat
        self._next_turn: i64 = next_turn(view)
        # In the last lap, a point that the policy misses may be the game.
        self._own_turn_after: i64 = 0 if view.last_lap else _OWN_TURN_AFTER
        self._playouts: i64 = 0
        self.prior_weight = 1.0
        self.least_prior = 0.02

    def lines(
        self, world: State, seat: i64, options: list[int], simulations: int, spent: TimeSpent
    ) -> list[Line]:
        assert isinstance(world, RedCliffsState)
        usual = super().priors(world, seat, options)
        if self.for_score:
            return [Line([move], usual[index] ** _TIE_WEIGHT) for index, move in enumerate(options)]
        planner = Planner(self._judge, world, seat, options)
        planner.explore(min(_MOST_PLANS, _FEWEST_PLANS + simulations), lambda: spent() < _PLANNING)
        ranked = planner.lines()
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

    def _is_hasty(self) -> bool:
        return self._playouts < self._own_turn_after

    def play_out(self, world: State, rng: Rng) -> None:
        assert isinstance(world, RedCliffsState)
        while (seat := self.actor(world)) != STOP:
            self._step(world, seat, seat == self._seat and not self._is_hasty(), rng)

    def position(self, world: State, seat: i64) -> i64:
        return i64(OFF_TREE) if self._is_hasty() else super().position(world, seat)

    def shortfall(self, world: State, seat: i64) -> float:
        return super().shortfall(world, seat) if self._is_hasty() else 0.0

    def judge(self, world: State, side: i64, rng: Rng) -> float:
        assert isinstance(world, RedCliffsState)
        self._playouts += 1
        is_thorough, turn = self._playouts > _NEXT_TURN_AFTER, self._turn
        while (seat := next_actor(world)) != STOP:
            if world.turn == self._next_turn and world.phase is Phase.ACTIONS:
                break
            if world.turn != turn:
                turn = world.turn
                _line_up(world.draw_pile, turn - self._turn - 1)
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


def _line_up(pile: Stack, turns: i64) -> None:
    """Bring up the cards for a later turn, so that it has the same luck whatever was drawn before.

    Nobody has seen the pile, so its order changes no odds.
    """
    first = turns * _TURNS_CARDS
    for card in range(min(i64(_TURNS_CARDS), (pile.size - first) >> 1)):
        pile.swap(first + card, pile.size - 1 - card)


def _priors(usual: list[float], chances: list[float], worlds: float, ties: float) -> list[float]:
    best = max(chances)
    return [
        exp(max(worlds * (chance - best), -20.0) + ties * log(usual[index]))
        for index, chance in enumerate(chances)
    ]
