"""The kernel against its NumPy twin, and both against the network that was trained."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battletable_ai.network.inference import WholeNetwork
from battletable_ai.network.layers import CEILING, random_layers
from tests.support.compiled import compiled_only

INPUTS = 40
HIDDEN = (128, 32)


def some_rows(seed, count, slots):
    return np.random.default_rng(seed).integers(INPUTS, size=(count, slots), dtype=np.uint16)


@compiled_only
@pytest.mark.parametrize("units", [64, 128, 256])
@settings(max_examples=20, deadline=None)
@given(st.integers(0, 999), st.integers(0, 20), st.integers(1, 100), st.sampled_from([1, 5, 30]))
def test_the_kernel_gives_exactly_what_numpy_gives(units, seed, count, slots, size):
    network = WholeNetwork([size * layer for layer in random_layers((INPUTS, units, 32), seed)])
    rows = some_rows(seed, count, slots)
    rows[1::2, : slots // 2] = rows[:1, : slots // 2]
    assert network.fastest() != network.in_numpy
    assert network.fastest()(rows, count, slots) == network.in_numpy(rows, count, slots)


@compiled_only
def test_the_kernel_reads_nothing_beyond_the_rows_or_the_weights():
    run = WholeNetwork(random_layers((INPUTS, *HIDDEN), 1)).fastest()
    with pytest.raises(ValueError, match="too short"):
        run(some_rows(1, 2, 5), 3, 5)
    with pytest.raises(IndexError, match=f"No input {INPUTS}"):
        run(np.array([1, INPUTS], np.uint16), 1, 2)


def test_whole_numbers_come_close_to_the_real_ones():
    layers = [3 * layer for layer in random_layers((INPUTS, *HIDDEN), 1)]
    first, first_biases, second, second_biases, last, last_bias = layers
    rows = some_rows(1, 30, 12)
    units = ((first[rows] * (rows > 0)[..., None]).sum(1) + first_biases).clip(0, CEILING)
    real = np.maximum(units @ second + second_biases, 0) @ last[:, 0] + last_bias
    assert real.std() > 0.5
    assert WholeNetwork(layers).fastest()(rows, 30, 12) == pytest.approx(real, abs=0.03)
