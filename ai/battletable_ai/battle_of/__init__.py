"""How the bots play The Battle Of…"""

from collections.abc import Sequence
from types import MappingProxyType

from battletable_ai.battle_of.engine.inputs import SIZES
from battletable_ai.battle_of.engine.judge import Judge
from battletable_ai.battle_of.engine.players import HeuristicPlayer, NetworkPlayer, SimulatedPlayer
from battletable_ai.battle_of.engine.policy import BattlePolicy
from battletable_ai.battle_of.engine.sampling import BattleWorlds
from battletable_ai.game_ai import GameAI
from battletable_ai.network.loading import own_network, shipped_network
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.game import GAME
from battletable_games.state import Event


class BattleOfAI(GameAI[BattleView]):
    """The rules of thumb play the simulated seats, and a logistic model judges where that leads."""

    simulations = MappingProxyType({"easy": 60, "normal": 120, "hard": 4000})
    carelessness = 0.04
    # A turn has about seven decisions, and on a slow machine `hard` uses all its time for each.
    most_seconds = 0.4
    #: Turns that a playout goes on for, after the present one.
    horizon = 1

    def strongest(self) -> "BattleOfAI":
        return NetworkAI()

    def prepare(self) -> None:
        shipped_network(GAME, SIZES)

    def worlds(self, view: BattleView, history: Sequence[Event]) -> BattleWorlds:
        return BattleWorlds(view, history, self._player(view))

    def policy(self, view: BattleView) -> BattlePolicy:
        return BattlePolicy(view.turn, view.turn + self.horizon, self._player(view))

    def greedy(self, view: BattleView, moves: Sequence[int]) -> int:
        # Any world will do, since the rules of thumb read only what the view shows.
        player, rng = HeuristicPlayer(noise=0), Rng(0)
        return player.move(BattleWorlds(view, (), player).sample(rng), view.seat, rng)

    def mixing(self, view: BattleView) -> float:
        # Always laying the same cards from the same hand would let a person read them.
        return 0.003 if view.phase in (Phase.DEPLOY, Phase.POWER) else 0.0

    def _player(self, view: BattleView) -> SimulatedPlayer:
        return HeuristicPlayer()


class NetworkAI(BattleOfAI):
    """The network does both."""

    def policy(self, view: BattleView) -> BattlePolicy:
        policy = super().policy(view)
        # The network's own rating of a move counts as about twenty playouts. Whether to take a
        # card back is left to it: that shifts all later draws, whose luck hides the difference.
        policy.prior_weight = 50.0 if view.phase is Phase.QUEEN else 0.5
        policy.least_prior = 0.01
        policy.exploration = 0.3
        return policy

    def mixing(self, view: BattleView) -> float:
        return 0.0  # The luck of its fewer worlds already decides between near-equal moves.

    def _player(self, view: BattleView) -> SimulatedPlayer:
        network = own_network(GAME, view.rules, SIZES) or shipped_network(GAME, SIZES)
        return NetworkPlayer(Judge(network, view.rules), looseness=0.02)


GAME_AI = BattleOfAI()
