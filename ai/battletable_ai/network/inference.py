"""Runs a network whose inputs are each on or off, in whole numbers, in C or else in NumPy.

A row lists the inputs that are on, one to a slot, with 0 in a slot that has none.
"""

from functools import partial

import numpy as np
from typing_extensions import Buffer

from battletable_ai.network.layers import CEILING, Layers
from battletable_ai.search.rows import RunRows

# The kernel takes up to four such banks of units in the first layer, and 32 units in the second.
_BANK = 64
_ONE = 1024
# With more, a bank's sums for the second layer could overflow 32 bits.
_MOST_SECOND_WEIGHT = 4 * _ONE - 1


class WholeNetwork:
    """A network's weights, rounded to multiples of 1/1024."""

    def __init__(self, layers: Layers) -> None:
        first, first_biases, second, second_biases, last, last_bias = layers
        self._first = np.rint(first * _ONE).astype(np.int16)
        self._first[0] = 0
        self._first_biases = np.rint(first_biases * _ONE).astype(np.int16)
        most = _MOST_SECOND_WEIGHT
        self._second = np.rint(second * _ONE).clip(-most, most).astype(np.int64)
        self._second_biases = np.rint(second_biases * _ONE**2).astype(np.int64)
        self._last = np.rint(last[:, 0] * _ONE).astype(np.int64)
        self._last_bias = np.rint(last_bias * _ONE**2).astype(np.int64)

    def in_numpy(self, rows: Buffer, count: int, slots: int) -> list[float]:
        inputs = np.frombuffer(memoryview(rows), np.uint16, count * slots).reshape(count, slots)
        sums = self._first[inputs].sum(1, np.int16) + self._first_biases
        units = np.maximum(sums.clip(0, CEILING * _ONE) @ self._second + self._second_biases, 0)
        outputs: list[float] = ((units @ self._last + self._last_bias * _ONE) / _ONE**3).tolist()
        return outputs

    def fastest(self) -> RunRows:
        try:
            from battletable_ai.network._kernel import run
        except ImportError:
            return self.in_numpy
        inputs, banks = len(self._first), len(self._second) // _BANK
        wide = np.concatenate([[inputs, banks], self._second_biases, self._last, self._last_bias])
        by_unit = np.vstack([self._second.T, self._first_biases, self._first[1:]])
        narrow = np.stack(np.hsplit(by_unit, banks))
        return partial(run, wide.astype(np.int32).tobytes() + narrow.astype(np.int16).tobytes())
