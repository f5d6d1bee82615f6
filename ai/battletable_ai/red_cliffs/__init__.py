"""How the bots play The Battle of Red Cliffs."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache

from battletable_ai.game_ai import GameAI
from battletable_ai.network.loading import own_network, shipped_network
from battletable_ai.red_cliffs.engine.evaluator import Evaluator
from battletable_ai.red_cliffs.engine.forecast import Forecast, Network
from battletable_ai.red_cliffs.engine.greedy import Greedy
from battletable_ai.red_cliffs.engine.inputs import SIZES
from battletable_ai.red_cliffs.engine.judge import Judge
from battletable_ai.red_cliffs.engine.network_policy import NetworkPolicy
from battletable_ai.red_cliffs.engine.policy import RedCliffsPolicy, next_turn
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.sampling import RedCliffsWorlds
from battletable_ai.red_cliffs.engine.winning import WinChance
from battletable_ai.red_cliffs.known_rules import is_like_trained_rules
from battletable_ai.red_cliffs.weights_file import Weights, load_weights
from battletable_ai.search.rows import RunRows
from battletable_games.red_cliffs.engine.rules import LAST_LAP_CARDS, SETS_PER_TURN, Rules
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.red_cliffs.game import GAME
from battletable_games.state import Event

#: A turn beyond any round's last.
WHOLE_ROUND = 1_000_000

#: For `hard` at a table that no network suits, where only a longer search puts it above `normal`.
_SIMULATIONS_WITHOUT_NETWORK = 20_000

_EFFORT = {Phase.LEFTOVERS: 0.4, Phase.BEAUTY: 0.4, Phase.TARGET: 0.6, Phase.PENG: 0.6}


class Horizon(Enum):
    """How far a playout goes: through the seat's present turn, its next one, or the round."""

    THIS_TURN = auto()
    NEXT_TURN = auto()
    ROUND = auto()


class RedCliffsAI(GameAI[RedCliffsView]):
    # High, since `easy`'s few simulations try only the four most natural moves anyway.
    carelessness = 0.3

    def __init__(self, weights: Weights, horizon: Horizon = Horizon.NEXT_TURN) -> None:
        self.simulations = {"easy": 24, "normal": 600, "hard": 4_000}
        self.weights = weights
        self._horizon = horizon
        self._forecast = Network(weights.forecast)
        self.policy_weights = lru_cache(maxsize=64)(
            lambda rules: PolicyWeights(rules, weights.policy)
        )

    def strongest(self) -> "RedCliffsAI":
        return self._with_network

    @cached_property
    def _with_network(self) -> "NetworkAI":
        return NetworkAI(self.weights, self._horizon)

    def prepare(self) -> None:
        shipped_network(GAME, SIZES)

    def worlds(self, view: RedCliffsView, history: Sequence[Event]) -> RedCliffsWorlds:
        return RedCliffsWorlds(view, history)

    def evaluator(self, policy_weights: PolicyWeights, seats: int, sides: int) -> Evaluator:
        return Evaluator(
            Forecast(self._forecast, policy_weights),
            WinChance(policy_weights, seats, sides, self.weights.in_round),
            WinChance(policy_weights, seats, sides, self.weights.between),
        )

    def judge(self, network: RunRows, rules: Rules, seats: int, sides: int) -> Judge:
        policy_weights = self.policy_weights(rules)
        evaluator = self.evaluator(policy_weights, seats, sides)
        return Judge(network, policy_weights, evaluator, seats, sides)

    def policy(self, view: RedCliffsView) -> RedCliffsPolicy:
        own_turn = view.active_seat == view.seat
        stop = WHOLE_ROUND if self._horizon is Horizon.ROUND else view.turn + own_turn
        policy_weights = self.policy_weights(view.rules)
        evaluator = self.evaluator(policy_weights, view.seats, view.sides)
        policy = RedCliffsPolicy(policy_weights, evaluator, view.turn, stop)
        if self._horizon is Horizon.NEXT_TURN:
            policy.look_further(next_turn(view) + 1, view.draw_pile_size)
        # Playouts that reach the round's end are noisier, so the tree must not settle as early.
        if view.last_lap or len(view.score_cards[view.seat]) + SETS_PER_TURN >= LAST_LAP_CARDS:
            policy.exploration *= 3
        return policy

    def greedy(self, view: RedCliffsView, moves: Sequence[int]) -> int:
        return Greedy(view).choose(moves)

    def effort(self, view: RedCliffsView) -> float:
        return _EFFORT.get(view.phase, 1.0)


class NetworkAI(RedCliffsAI):
    """The network gives the priors and the values, wherever one suits the table."""

    def strongest(self) -> "NetworkAI":
        return self

    def network(self, view: RedCliffsView) -> RunRows | None:
        own = own_network(GAME, view.rules, SIZES)
        if own is None and is_like_trained_rules(view.rules, view.seats, view.sides):
            return shipped_network(GAME, SIZES)
        return own

    def hard_simulations(self, view: RedCliffsView) -> int:
        if self.network(view) is None:
            return _SIMULATIONS_WITHOUT_NETWORK
        return super().hard_simulations(view)

    def policy(self, view: RedCliffsView) -> RedCliffsPolicy:
        network = self.network(view)
        if network is None:
            return super().policy(view)
        return NetworkPolicy(self.judge(network, view.rules, view.seats, view.sides), view)


GAME_AI = RedCliffsAI(load_weights())
