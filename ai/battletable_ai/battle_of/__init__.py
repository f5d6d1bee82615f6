"""How the bots play The Battle Of…"""

from collections.abc import Sequence
from types import MappingProxyType

from battletable_ai.battle_of.engine.heuristic_weights import HeuristicWeights
from battletable_ai.battle_of.engine.policy import BattlePolicy, heuristic_move
from battletable_ai.battle_of.engine.sampling import BattleWorlds
from battletable_ai.battle_of.engine.weights import WEIGHTS
from battletable_ai.game_ai import GameAI
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.memory import Memory
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.state import Event


class BattleOfAI(GameAI[BattleView]):
    simulations = MappingProxyType({"easy": 60, "normal": 120, "hard": 20_000})
    carelessness = 0.04
    #: Turns that a playout goes on for, after the present one.
    horizon = 1
    heuristics = HeuristicWeights(noise=15)
    weights = WEIGHTS

    def worlds(self, view: BattleView, history: Sequence[Event]) -> BattleWorlds:
        return BattleWorlds(view, Memory(view.seat, history), self.heuristics)

    def policy(self, view: BattleView) -> BattlePolicy:
        return BattlePolicy(view.turn, view.turn + self.horizon, self.heuristics, self.weights)

    def greedy(self, view: BattleView, moves: Sequence[int]) -> int:
        # Any world will do, since the rules of thumb read only what the view shows.
        rng = Rng(0)
        return heuristic_move(
            self.worlds(view, ()).sample(rng), view.seat, HeuristicWeights(noise=0), rng
        )

    def mixing(self, view: BattleView) -> float:
        # Always laying the same cards from the same hand would let a person read them.
        return 0.003 if view.phase in (Phase.DEPLOY, Phase.POWER) else 0.0


GAME_AI = BattleOfAI()
