"""How the bots play The Battle of Red Cliffs."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from battletable_ai.game_ai import GameAI
from battletable_ai.red_cliffs.engine.evaluator import Evaluator
from battletable_ai.red_cliffs.engine.forecast import Forecast, Network
from battletable_ai.red_cliffs.engine.greedy import Greedy
from battletable_ai.red_cliffs.engine.policy import RedCliffsPolicy
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.sampling import RedCliffsWorlds
from battletable_ai.red_cliffs.engine.winning import WinChance
from battletable_ai.red_cliffs.weights_file import Weights, load_weights
from battletable_games.red_cliffs.engine.rules import LAST_LAP_CARDS, SETS_PER_TURN
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.state import Event

#: A turn beyond any round's last.
WHOLE_ROUND = 1_000_000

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
        self.simulations = {"easy": 24, "normal": 600, "hard": 20_000}
        self.weights = weights
        self._horizon = horizon
        self._network = Network(weights.forecast)
        self.policy_weights = lru_cache(maxsize=16)(
            lambda rules: PolicyWeights(rules, weights.policy)
        )

    def worlds(self, view: RedCliffsView, history: Sequence[Event]) -> RedCliffsWorlds:
        return RedCliffsWorlds(view, history)

    def evaluator(self, policy_weights: PolicyWeights, seats: int, sides: int) -> Evaluator:
        return Evaluator(
            Forecast(self._network, policy_weights),
            WinChance(policy_weights, seats, sides, self.weights.in_round),
            WinChance(policy_weights, seats, sides, self.weights.between),
        )

    def policy(self, view: RedCliffsView) -> RedCliffsPolicy:
        policy_weights = self.policy_weights(view.rules)
        evaluator = self.evaluator(policy_weights, view.seats, view.sides)
        own_turn = view.active_seat == view.seat
        stop = WHOLE_ROUND if self._horizon is Horizon.ROUND else view.turn + own_turn
        policy = RedCliffsPolicy(policy_weights, evaluator, view.turn, stop)
        if self._horizon is Horizon.NEXT_TURN:
            next_turn = view.turn + ((view.seat - view.active_seat) % view.seats or view.seats)
            policy.look_further(next_turn + 1, view.draw_pile_size)
        # Playouts that reach the round's end are noisier, so the tree must not settle as early.
        if view.last_lap or len(view.score_cards[view.seat]) + SETS_PER_TURN >= LAST_LAP_CARDS:
            policy.exploration *= 3
        return policy

    def greedy(self, view: RedCliffsView, moves: Sequence[int]) -> int:
        return Greedy(view).choose(moves)

    def effort(self, view: RedCliffsView) -> float:
        return _EFFORT.get(view.phase, 1.0)


GAME_AI = RedCliffsAI(load_weights())
