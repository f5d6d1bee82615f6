"""The points that a seat will still add this round, by a small network fitted in self-play.

A playout to the round's end says the same on average, with far more noise and work.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.features import FEATURES, Features
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_games.red_cliffs.engine.scoring import tally_of, tally_points
from battletable_games.red_cliffs.engine.tableau import Tableau


@final
class Network:
    """One hidden layer of rectifiers. Shared: never change it."""

    def __init__(self, rows: list[list[float]]) -> None:
        """A row for each hidden unit: a weight for each feature, its bias, its output weight."""
        self.units: i64 = len(rows)
        self.inputs = vec[float]([row[feature] for feature in range(FEATURES) for row in rows])
        self.biases = vec[float]([row[FEATURES] for row in rows])
        self.outputs = vec[float]([row[FEATURES + 1] for row in rows])


@final
class Forecast:
    """Reused between calls."""

    def __init__(self, network: Network, weights: PolicyWeights) -> None:
        self._network: Final = network
        self._scale = weights.scale
        self._features: Final = Features(weights)
        self._sums: Final = network.biases[:]

    def points(self, state: Tableau, seat: i64) -> float:
        """For the whole round, seen from the start of some seat's Actions step."""
        self._features.read(state, seat)
        return float(sure_points(state, seat)) + self._scale * self._output()

    def _output(self) -> float:
        network, sums, values = self._network, self._sums, self._features.values
        units, inputs = network.units, network.inputs
        for unit in range(units):
            sums[unit] = network.biases[unit]
        for feature in range(i64(FEATURES)):
            value = values[feature]
            if value != 0.0:
                start = feature * units
                for unit in range(units):
                    sums[unit] = sums[unit] + value * inputs[start + unit]
        output = 0.0
        for unit in range(units):
            output += max(sums[unit], 0.0) * network.outputs[unit]
        return output


def sure_points(state: Tableau, seat: i64) -> i64:
    """What the forecast adds to."""
    tally = tally_of(state.score_cards[seat])
    return tally_points(tally, state.book.points) + state.powers[seat].round_bonus
