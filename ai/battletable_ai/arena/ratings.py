"""Ratings on the Elo scale, fitted to all games at once, so that their order does not matter.

An entrant wins a game with the chance `strength / the sum of the table's strengths`: the model of
Bradley and Terry, as Luce extended it to more than two. The 95% intervals are sandwich estimates,
which count the games of one deal as one observation.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import exp, log, sqrt
from typing import NamedTuple, TypeAlias

from battletable_ai.arena.match import FinishedGame
from battletable_ai.arena.standings import Z_95

AVERAGE = 1500
_POINTS = 400 / log(10)

_Matrix: TypeAlias = list[list[float]]
#: A deal's entrants, each with its wins there.
_Deal: TypeAlias = tuple[tuple[int, float], ...]


class Rating(NamedTuple):
    value: float
    low: float
    high: float


def ratings(entrants: int, finished: Iterable[FinishedGame]) -> list[Rating]:
    deals = _weighted_deals(entrants, finished)
    skills = [0.0] * entrants
    for _ in range(100):
        slope, curvature, scatter = _derivatives(deals, skills)
        inverse = _inverse(curvature)
        step = [_dot(row, slope) for row in inverse]
        longest = max(map(abs, step))
        if longest < 1e-7:
            break
        # Newton's method can overshoot from afar.
        skills = [skill + part / max(1, longest) for skill, part in zip(skills, step, strict=True)]
    found = []
    for skill, row in zip(skills, inverse, strict=True):
        value = AVERAGE + _POINTS * skill
        reach = Z_95 * _POINTS * sqrt(_dot(row, [_dot(row, other) for other in scatter]))
        found.append(Rating(value, value - reach, value + reach))
    return found


def _weighted_deals(entrants: int, finished: Iterable[FinishedGame]) -> dict[_Deal, float]:
    wins: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for game in finished:
        wins[game.scheduled.deal].update(game.shares())
    deals: defaultdict[_Deal, float] = defaultdict(float)
    for deal in sorted(wins):
        deals[tuple(sorted(wins[deal].items()))] += 1
    # Each entrant also wins and loses one imagined deal, spread over the others. That keeps the
    # rating finite for one who never loses, and the interval wide after few games.
    for one, other in combinations(range(entrants), 2):
        deals[(one, 2), (other, 0)] += 1 / (entrants - 1)
        deals[(one, 0), (other, 2)] += 1 / (entrants - 1)
    return deals


def _derivatives(
    deals: Mapping[_Deal, float], skills: Sequence[float]
) -> tuple[list[float], _Matrix, _Matrix]:
    """The log-likelihood's slope, minus its curvature, and how the deals' slopes scatter."""
    size = len(skills)
    slope = [0.0] * size
    # Starting from ones holds the mean skill at 0, which the games leave open.
    curvature = [[1.0] * size for _ in skills]
    scatter = [[0.0] * size for _ in skills]
    for deal, weight in deals.items():
        games = sum(wins for _, wins in deal)
        total = sum(exp(skills[entrant]) for entrant, _ in deal)
        chances = {entrant: exp(skills[entrant]) / total for entrant, _ in deal}
        surplus = {entrant: wins - games * chances[entrant] for entrant, wins in deal}
        for one, chance in chances.items():
            slope[one] += weight * surplus[one]
            for other in chances:
                curvature[one][other] += weight * games * chance * ((one == other) - chances[other])
                scatter[one][other] += weight * surplus[one] * surplus[other]
    return slope, curvature, scatter


def _inverse(matrix: _Matrix) -> _Matrix:
    """Of a positive definite matrix, which needs no pivoting. Playing does not need NumPy."""
    size = len(matrix)
    rows = [row + [float(n == m) for m in range(size)] for n, row in enumerate(matrix)]
    for n in range(size):
        pivot = [value / rows[n][n] for value in rows[n]]
        rows = [[a - row[n] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[size:] for row in rows]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))
