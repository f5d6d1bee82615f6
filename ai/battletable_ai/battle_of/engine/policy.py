"""How simulated seats play the lane battle, and where a playout stops to be judged."""

from typing import cast

from mypy_extensions import i64

from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_ai.battle_of.engine.players import SimulatedPlayer
from battletable_ai.search.model import ADVANCE, OFF_TREE, STOP, Policy, fold, with_score
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.deployment import is_deploying
from battletable_games.battle_of.engine.view import Phase
from battletable_games.state import NOBODY, State


class BattlePolicy(Policy):
    """The searcher has a tree for the rest of `turn`. Playouts stop as `last_turn` ends."""

    def __init__(self, turn: i64, last_turn: i64, player: SimulatedPlayer) -> None:
        super().__init__()
        self._turn = turn
        self._last_turn = last_turn
        self._player = player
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
        return self._player.move(cast(CountedBattle, world), seat, rng)

    def priors(self, world: State, seat: i64, moves: list[int]) -> list[float]:
        return self._player.priors(cast(CountedBattle, world), seat, moves)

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
        battle = cast(CountedBattle, world)
        if battle.phase is Phase.OVER:
            chance = super().value(world, side)
        else:
            chance = self._player.chance(battle, side)
        if not self.for_score:
            return chance
        return with_score(chance, float(battle.army(side).points) / battle.rules.points_to_win)
