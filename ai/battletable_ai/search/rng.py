"""The search's random numbers: fast, and the same whether compiled or not."""

from typing import Final

from mypy_extensions import i64

from battletable_games.chance import Chance

# Multiply-with-carry. The multiplier is below 2**31, so no product overflows an i64, and
# multiplier * 2**32 - 1 is a safe prime, so the period is about 2**62.
_MULTIPLIER: Final = 2083801278
_LOW_HALF: Final = 0xFFFFFFFF
_SEED_MASK: Final = (1 << 62) - 1


class Rng(Chance):
    """Also the chance of a simulated game, where all purposes share the one stream."""

    def __init__(self, seed: int) -> None:
        # Any state but 0 is on a full cycle. The product keeps neighbouring seeds apart.
        self.state: i64 = ((seed * 0x9E3779B97F4A7C15 >> 17) & _SEED_MASK) | 1
        self.bits()

    def bits(self) -> i64:
        """32 random bits."""
        self.state = _MULTIPLIER * (self.state & _LOW_HALF) + (self.state >> 32)
        return self.state & _LOW_HALF

    def below(self, bound: i64) -> i64:
        return (self.bits() * bound) >> 32

    def fraction(self) -> float:
        """At least 0, and below 1."""
        return float(self.bits()) / 4294967296.0

    def weighted(self, weights: list[float]) -> i64:
        """An index, drawn in proportion to the weights."""
        total = 0.0
        for weight in weights:
            total += weight
        left = self.fraction() * total
        for index in range(len(weights)):
            left -= weights[index]
            if left < 0.0:
                return index
        return len(weights) - 1

    def branch(self) -> i64:
        """A `state` from which an unrelated stream follows."""
        return (self.bits() >> 2 << 32) | self.bits() | 1

    def shuffle(self, purpose: str, items: list[int]) -> None:
        last: i64 = len(items) - 1
        while last > 0:
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
            last -= 1

    def pick(self, purpose: str, items: list[int]) -> int:
        return items[self.below(len(items))]
