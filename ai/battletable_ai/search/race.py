"""The root of the search: all moves are tried in the same worlds, and the laggards drop out.

Luck of the deal moves every result of one world together, so differences within a world are far
less noisy than the results themselves.
"""

from collections.abc import Callable
from math import log, sqrt
from typing import Final

from mypy_extensions import i64

from battletable_ai.search.model import Policy, Worlds
from battletable_ai.search.rng import Rng
from battletable_ai.search.tree import Tree

# A move drops out early once it is this many standard errors behind, over enough worlds.
_HOPELESS_ERRORS: Final = 3.0
_WORLDS_TO_JUDGE: Final = 24
# With fewer worlds each than this, it is better to try only the moves with the best priors.
_WORLDS_TO_ENTER: Final = 6


class Runner:
    """A root move, and its result in each world so far."""

    def __init__(self, move: int, head_start: float) -> None:
        self.move = move
        self.head_start = head_start
        self.results: list[float] = []
        self.wins = 0.0

    def standing(self) -> float:
        """Comparable between moves that were tried in the same worlds."""
        return self.wins + self.head_start

    def gap_to(self, leader: "Runner") -> tuple[float, float]:
        """The mean loss against `leader` in the worlds that both saw, and its standard error."""
        count = min(len(self.results), len(leader.results))
        total = squares = 0.0
        for world in range(count):
            gap = leader.results[world] - self.results[world]
            total += gap
            squares += gap * gap
        if count < 2:
            return total, 1.0
        # One imagined world in which the moves differ by half a win keeps a few equal results
        # from passing for certainty.
        spread = max(squares - total * total / count, 0.0) + 0.25
        return total / count, sqrt(spread / (count - 1) / count)


class Race:
    def __init__(
        self, worlds: Worlds, policy: Policy, seat: int, moves: list[int], rng: Rng
    ) -> None:
        self._worlds = worlds
        self._seat = seat
        self._rng = rng
        self._playout_rng = Rng(0)
        self.tree = Tree(policy, seat)
        priors = policy.priors(worlds.sample(rng), seat, moves)
        #: In the order of `moves`.
        self.runners = [
            Runner(move, policy.prior_weight * log(priors[index]))
            for index, move in enumerate(moves)
        ]
        #: Those still in the race, best first.
        self.field = sorted(self.runners, key=_behind)
        self.simulations: i64 = 0

    def run(self, simulations: int, time_spent: Callable[[], float], thorough: bool) -> None:
        """Spend the simulations, or stop once `time_spent`, a share of the time allowed, is 1.

        A `thorough` race tries every move and goes on to the end, to estimate rather than choose.
        """
        if not thorough:
            del self.field[max(2, simulations // _WORLDS_TO_ENTER) :]
        entered = len(self.field)
        # Sequential halving: each stage has an equal share of the budget, and half the field.
        stages = max(1, (entered - 1).bit_length())
        next_judging = _WORLDS_TO_JUDGE
        while True:
            self._try_world()
            worlds = len(self.field[0].results)
            spent = max(float(self.simulations) / simulations, time_spent())
            if spent >= 1.0:
                break
            keep = max(2, -(-entered >> int(spent * stages)))
            if keep < len(self.field) and worlds >= 2:
                self.field.sort(key=_behind)
                del self.field[keep:]
            if worlds >= next_judging:
                next_judging += next_judging // 2
                self._drop_hopeless(2 if thorough else 1)
                if len(self.field) == 1 and not thorough:
                    break
        self.field.sort(key=_behind)

    def _try_world(self) -> None:
        world = self._worlds.sample(self._rng)
        stream = self._rng.branch()
        rng = self._playout_rng
        last = self.field[-1]
        for runner in self.field:
            trial = world if runner is last else world.copy()
            rng.state = stream
            trial.apply(self._seat, runner.move, rng)
            value = self.tree.simulate(trial, rng)
            runner.results.append(value)
            runner.wins += value
        self.simulations += len(self.field)

    def _drop_hopeless(self, fewest: int) -> None:
        self.field.sort(key=_behind)
        hopeful = self.field[:fewest]
        for runner in self.field[fewest:]:
            gap, error = runner.gap_to(self.field[0])
            if gap < _HOPELESS_ERRORS * error:
                hopeful.append(runner)
        self.field = hopeful


def _behind(runner: Runner) -> float:
    return -runner.standing()
