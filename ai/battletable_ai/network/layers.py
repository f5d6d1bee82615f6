"""A network as its layers of rectifiers, with one output."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float32]
#: For each layer its weights, with a row for each input, and then its biases.
Layers: TypeAlias = list[Array]

#: The most that a unit of the first layer gives, so that whole numbers can hold the next sums.
CEILING = 4


def random_layers(sizes: Sequence[int], seed: int) -> Layers:
    """From the number of inputs and of each hidden layer's units. The output starts near 0."""
    rng, layers = np.random.default_rng(seed), []
    for inputs, units in pairwise([*sizes, 1]):
        spread = 0.05 if units == 1 else inputs**-0.5
        layers += [rng.normal(0, spread, (inputs, units)), np.full(units, 0.1 * (units > 1))]
    return [layer.astype(np.float32) for layer in layers]
