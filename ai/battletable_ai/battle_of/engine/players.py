"""How simulated seats move, and what that leads to: by the rules of thumb, or by the network."""

from math import exp
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_ai.battle_of.engine.evaluator import chance_of_active_seat
from battletable_ai.battle_of.engine.fighting import attacker_move, defender_move
from battletable_ai.battle_of.engine.hand import strongest
from battletable_ai.battle_of.engine.heuristic_weights import HeuristicWeights
from battletable_ai.battle_of.engine.judge import Judge
from battletable_ai.battle_of.engine.maneuvering import (
    attack_move,
    deploy_move,
    maneuver_move,
    reinforce_move,
)
from battletable_ai.battle_of.engine.weights import WEIGHTS
from battletable_ai.search.ratings import chance_of, index_of_best
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.aftermath import queen_cards
from battletable_games.battle_of.engine.moves import TAKE_BACK, move_of
from battletable_games.battle_of.engine.view import Phase

# In log odds: a move that is rated this much lower has 1/e of the prior.
_PRIOR_STEP: Final = 0.1


class SimulatedPlayer:
    """`move` and `priors` read only what the seat may know."""

    def move(self, world: CountedBattle, seat: i64, rng: Rng) -> i64:
        raise NotImplementedError

    def priors(self, world: CountedBattle, seat: i64, moves: list[int]) -> list[float]:
        raise NotImplementedError

    def chance(self, world: CountedBattle, seat: i64) -> float:
        """That the seat wins, from the start of a turn."""
        raise NotImplementedError


@final
class HeuristicPlayer(SimulatedPlayer):
    def __init__(self, noise: i64 = 15) -> None:
        self._heuristics = HeuristicWeights(noise)

    def move(self, world: CountedBattle, seat: i64, rng: Rng) -> i64:
        phase, heuristics = world.phase, self._heuristics
        if phase is Phase.POWER:
            return attacker_move(world, heuristics, rng)
        if phase is Phase.DEFEND:
            return defender_move(world, heuristics, rng)
        if phase is Phase.MANEUVER:
            return maneuver_move(world, heuristics, rng)
        if phase is Phase.REINFORCE:
            return reinforce_move(world, heuristics)
        if phase is Phase.ATTACK:
            return attack_move(world, heuristics, rng)
        if phase is Phase.QUEEN:
            card = strongest(queen_cards(world.fighter(seat)), world.rules)
            return move_of(TAKE_BACK, 0, 0, card)
        return deploy_move(world, seat, heuristics, rng)

    def priors(self, world: CountedBattle, seat: i64, moves: list[int]) -> list[float]:
        usual = HeuristicPlayer(0).move(world, seat, Rng(0))
        return [float(len(moves)) if move == usual else 1.0 for move in moves]

    def chance(self, world: CountedBattle, seat: i64) -> float:
        chance = chance_of_active_seat(world, WEIGHTS)
        return chance if seat == world.active_seat else 1.0 - chance


@final
class NetworkPlayer(SimulatedPlayer):
    def __init__(self, judge: Judge, looseness: float) -> None:
        self._judge = judge
        self._looseness = looseness

    def move(self, world: CountedBattle, seat: i64, rng: Rng) -> i64:
        return self._judge.move(world, seat, self._looseness, rng)

    def priors(self, world: CountedBattle, seat: i64, moves: list[int]) -> list[float]:
        ratings = self._judge.ratings(world, seat, moves)
        best = ratings[index_of_best(ratings)]
        return [exp(max(rating - best, -1.0) / _PRIOR_STEP) for rating in ratings]

    def chance(self, world: CountedBattle, seat: i64) -> float:
        # Each seat's view knows one hand. Both are a little hopeful, which cancels out.
        own, other = self._judge.rating(world, seat), self._judge.rating(world, 1 - seat)
        return chance_of((own - other) / 2.0)
