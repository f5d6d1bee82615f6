"""How simulated seats play the lane battle, and where a playout stops to be judged."""

from typing import cast

from mypy_extensions import i64

from battletable_ai.battle_of.engine.evaluator import chance_of_active_seat
from battletable_ai.battle_of.engine.fighting import attacker_move, defender_move
from battletable_ai.battle_of.engine.hand import strongest
from battletable_ai.battle_of.engine.heuristic_weights import HeuristicWeights
from battletable_ai.battle_of.engine.maneuvering import (
    attack_move,
    deploy_move,
    maneuver_move,
    reinforce_move,
)
from battletable_ai.search.model import ADVANCE, OFF_TREE, STOP, Policy, fold
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.aftermath import queen_cards
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.deployment import is_deploying
from battletable_games.battle_of.engine.moves import TAKE_BACK, move_of
from battletable_games.battle_of.engine.view import Phase
from battletable_games.state import NOBODY, State


def heuristic_move(world: Battle, seat: i64, heuristics: HeuristicWeights, rng: Rng) -> i64:
    """The seat's move by the rules of thumb."""
    phase = world.phase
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
        return move_of(TAKE_BACK, 0, 0, strongest(queen_cards(world.fighter(seat)), world.rules))
    return deploy_move(world, seat, heuristics, rng)


class BattlePolicy(Policy):
    """The searcher has a tree for the rest of `turn`. Playouts stop as `last_turn` ends."""

    def __init__(
        self, turn: i64, last_turn: i64, heuristics: HeuristicWeights, weights: list[float]
    ) -> None:
        super().__init__()
        self._turn = turn
        self._last_turn = last_turn
        self._heuristics = heuristics
        self._steady_heuristics = HeuristicWeights(0)
        self._weights = weights
        self.exploration = 0.15
        self.prior_weight = 0.05

    def actor(self, world: State) -> i64:
        battle = cast(Battle, world)
        if battle.turn > self._last_turn or battle.phase is Phase.OVER:
            return STOP
        if battle.phase is Phase.DEPLOY:
            return 0 if is_deploying(battle, 0) else 1
        return i64(ADVANCE) if battle.deciding_seat == NOBODY else battle.deciding_seat

    def move(self, world: State, seat: i64, rng: Rng) -> i64:
        return heuristic_move(cast(Battle, world), seat, self._heuristics, rng)

    def priors(self, world: State, seat: i64, moves: list[int]) -> list[float]:
        usual = heuristic_move(cast(Battle, world), seat, self._steady_heuristics, Rng(0))
        return [float(len(moves)) if move == usual else 1.0 for move in moves]

    def position(self, world: State, seat: i64) -> i64:
        battle = cast(Battle, world)
        if battle.turn != self._turn:
            return OFF_TREE
        army = battle.army(seat)
        used = 4 * i64(battle.shot) + 2 * i64(battle.moved) + i64(battle.regrouped)
        key = fold(fold(fold(fold(1, army.hand), battle.phase.value), army.packed_line), used)
        if battle.phase is Phase.DEPLOY:
            return key
        key = fold(fold(key, battle.army(1 - seat).packed_line), army.points)
        if not battle.in_skirmish():
            return key
        own = battle.fighter(seat)
        key = fold(key, 4 * battle.attacker.lane + battle.defender.lane)
        return fold(fold(key, own.power), 2 * (own.king_card + 1) + i64(own.exchanged))

    def value(self, world: State, side: i64) -> float:
        battle = cast(Battle, world)
        if battle.phase is Phase.OVER:
            return super().value(world, side)
        chance = chance_of_active_seat(battle, self._weights)
        return chance if side == battle.active_seat else 1.0 - chance
