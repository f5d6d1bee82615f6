from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from battletable_ai.search.model import OFF_TREE, fold
from battletable_ai.search.rng import Rng


@given(st.integers())
def test_the_stream_is_multiply_with_carry_in_unbounded_integers(seed):
    rng = Rng(seed)
    state = rng.state
    for _ in range(20):
        carry, low = divmod(state, 2**32)
        state = 2083801278 * low + carry
        assert rng.bits() == state % 2**32
        assert 0 < state < 2**63


def test_every_order_of_a_shuffle_is_as_likely():
    rng, orders = Rng(1), Counter()
    for _ in range(6000):
        items = [1, 2, 3]
        rng.shuffle("deal", items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_neighbouring_seeds_start_apart():
    firsts = Counter(Rng(seed).below(4) for seed in range(4000))
    assert all(900 < firsts[value] < 1100 for value in range(4))


def test_a_weighted_draw_follows_the_weights():
    rng = Rng(1)
    drawn = Counter(rng.weighted([1.0, 0.0, 3.0]) for _ in range(4000))
    assert drawn[1] == 0
    assert 900 < drawn[0] < 1100


def test_keys_tell_hands_apart():
    keys = {fold(fold(fold(1, a), b), c) for a in range(40) for b in range(40) for c in range(40)}
    assert len(keys) == 40**3
    assert OFF_TREE not in keys
