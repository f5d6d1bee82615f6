"""A network's ratings, which are the log odds of a win."""

from math import exp, log
from typing import Final

from mypy_extensions import i64

from battletable_ai.search.rng import Rng

#: The rating of a game that is won.
WON: Final = 20.0


def chance_of(rating: float) -> float:
    return 1.0 / (1.0 + exp(-max(rating, -WON)))


def rating_of(chance: float) -> float:
    """It stays within 9 of 0, where a network can still make up for a wrong guess."""
    return log((chance + 1e-4) / (1.0 - chance + 1e-4))


def index_of_best(ratings: list[float]) -> i64:
    best: i64 = 0
    for index in range(len(ratings)):
        if ratings[index] > ratings[best]:
            best = index
    return best


def pick(ratings: list[float], looseness: float, rng: Rng) -> i64:
    """The index of a good rating. One that is `looseness` lower is taken 1/e times as often."""
    best = index_of_best(ratings)
    if looseness == 0.0:
        return best
    return rng.weighted([exp((rating - ratings[best]) / looseness) for rating in ratings])
