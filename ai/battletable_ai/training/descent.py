"""Gradient descent on a network's layers, by Adam."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from battletable_ai.network.layers import CEILING, Array, Layers

# Weights shrink a little at each step, so that those which only luck moved return to 0.
_DECAY = 0.05


class Batch(NamedTuple):
    #: A row for each position, with a column for each input.
    inputs: Array
    #: For each position: what the output is added to for its rating, and its chance of a win.
    guesses: Array
    targets: Array


@dataclass
class Descent:
    layers: Layers
    #: Running means of each slope, and of its square.
    slopes: Layers
    squares: Layers

    @classmethod
    def start(cls, layers: Layers) -> Self:
        slopes, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
        return cls([layer.copy() for layer in layers], slopes, squares)

    @classmethod
    def mean(cls, descents: Sequence[Self]) -> Self:
        """Joins descents that went on separately from one start."""
        fields = zip(*((each.layers, each.slopes, each.squares) for each in descents), strict=True)
        return cls(*([np.mean(same, 0) for same in zip(*field, strict=True)] for field in fields))

    def copy(self) -> Self:
        return deepcopy(self)

    def step(self, batch: Batch, rate: float) -> None:
        slopes = gradient(self.layers, batch)
        for layer, mean, square, slope in zip(
            self.layers, self.slopes, self.squares, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            # The floor keeps an unused input's numbers from becoming subnormal, which is slow.
            mean += 1e-20
            square += 0.005 * (slope * slope + 1e-14 - square)
            layer -= rate * (mean / np.sqrt(square) + _DECAY * layer)


def gradient(layers: Layers, batch: Batch) -> Layers:
    """The slopes of the mean log loss."""
    weights, biases = layers[::2], layers[1::2]
    units = [batch.inputs]
    for depth in range(len(weights) - 1):
        sums = units[-1] @ weights[depth] + biases[depth]
        units.append(sums.clip(0, np.inf if depth else CEILING))
    ratings = units[-1] @ weights[-1] + biases[-1] + batch.guesses[:, None]
    miss = 0.5 + 0.5 * np.tanh(ratings / 2) - batch.targets[:, None]
    back = miss / len(miss)
    slopes: list[Any] = []
    for depth in reversed(range(len(weights))):
        slopes += [back.sum(0), units[depth].T @ back]
        if depth:
            ceiling = CEILING if depth == 1 else np.inf
            back = (back @ weights[depth].T) * ((units[depth] > 0) & (units[depth] < ceiling))
    return slopes[::-1]
