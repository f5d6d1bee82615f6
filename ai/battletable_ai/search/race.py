"""The root of the search: all moves are tried in the same worlds, and the worse ones drop out.

A world is one guess at the hidden cards. A lucky one raises every move's result alike, so the
differences within a world are far less noisy than the results themselves.
"""

from math import log, sqrt
from typing import Final

from mypy_extensions import i64

from battletable_ai.search.model import Policy, TimeSpent, Worlds
from battletable_ai.search.rng import Rng
from battletable_ai.search.tree import Tree

# A move drops out early once it is this many standard errors behind, over enough worlds.
_HOPELESS_ERRORS: Final = 3.0
_WORLDS_TO_JUDGE: Final = 24
# With fewer worlds each than this, it is better to try only the moves with the best priors.
_WORLDS_TO_ENTER: Final = 6
# So many moves are tried however poor their priors, which can be wrong.
_FEWEST_TO_ENTER: Final = 3
# A game is lost if no move has this chance once half of the budget is spent.
_LOST_CHANCE: Final = 0.001


class Candidate:
    """A root move, perhaps with some to follow it, and its result in each world so far."""

    def __init__(self, line: list[int], prior_bonus: float) -> None:
        self.line = line
        self.move = line[0]
        self.prior_bonus = prior_bonus
        self.results: list[float] = []
        self.wins = 0.0

    def score(self) -> float:
        """Comparable between moves that were tried in the same worlds."""
        return self.wins + self.prior_bonus

    def rank(self) -> tuple[int, float]:
        """Lower for one that stayed in the race longer, or else did better."""
        return -len(self.results), -self.score()

    def gap_to(self, leader: "Candidate") -> tuple[float, float]:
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
        self._moves = moves
        #: At least one for each move.
        self.candidates: list[Candidate] = []
        #: Those still in the race, best first.
        self.remaining: list[Candidate] = []
        self.simulations: i64 = 0
        #: Whether `run` stopped halfway, because no move can win.
        self.is_lost = False

    def run(self, simulations: int, time_spent: TimeSpent, thorough: bool) -> None:
        """Spend the simulations, or stop once `time_spent` is 1.

        A `thorough` race tries every move and goes on to the end, to estimate rather than choose.
        """
        self._enter(simulations, time_spent, thorough)
        started = min(time_spent(), 0.5)
        entered = len(self.remaining)
        # Sequential halving: each stage has an equal share of the budget, and keeps half the moves.
        stages = max(1, (entered - 1).bit_length())
        next_judging = _WORLDS_TO_JUDGE
        may_give_up = not thorough and not self.tree.policy.for_score
        while True:
            self._try_world()
            worlds = len(self.remaining[0].results)
            share_of_time = (time_spent() - started) / (1.0 - started)
            spent = max(float(self.simulations) / simulations, share_of_time)
            if spent >= 1.0:
                break
            if may_give_up and spent >= 0.5:
                may_give_up = False
                self.is_lost = all(each.wins < _LOST_CHANCE * worlds for each in self.remaining)
                if self.is_lost:
                    break
            keep = max(2, -(-entered >> int(spent * stages)))
            if keep < len(self.remaining) and worlds >= 2:
                self._rank(thorough)
                del self.remaining[keep:]
            if worlds >= next_judging:
                next_judging += next_judging // 2
                self._rank(thorough)
                self._drop_hopeless(2 if thorough else 1)
            if not thorough and all(each.move == self.remaining[0].move for each in self.remaining):
                break
        self.remaining.sort(key=_best_first)

    def _enter(self, simulations: int, time_spent: TimeSpent, thorough: bool) -> None:
        policy, world = self.tree.policy, self._worlds.sample(self._rng)
        lines = policy.lines(world, self._seat, self._moves, simulations, time_spent)
        self.candidates = [
            Candidate(line.moves, policy.prior_weight * log(line.prior)) for line in lines
        ]
        self.remaining = sorted(self.candidates, key=_best_first)
        if not thorough:
            least = policy.least_prior * max([line.prior for line in lines])
            promising = len([line for line in lines if line.prior >= least])
            del self.remaining[max(2, simulations // _WORLDS_TO_ENTER) :]
            del self.remaining[max(_FEWEST_TO_ENTER, promising) :]

    def _try_world(self) -> None:
        world = self._worlds.sample(self._rng)
        stream = self._rng.branch()
        rng = self._playout_rng
        last = self.remaining[-1]
        for candidate in self.remaining:
            trial = world if candidate is last else world.copy()
            rng.state = stream
            trial.apply(self._seat, candidate.move, rng)
            value = self.tree.simulate(trial, rng, candidate.line, 1)
            candidate.results.append(value)
            candidate.wins += value
        self.simulations += len(self.remaining)

    def _rank(self, by_move: bool) -> None:
        """`by_move` puts each move's best line first, so that one move cannot crowd others out."""
        self.remaining.sort(key=_best_first)
        if by_move:
            best = {each.move: each for each in reversed(self.remaining)}
            self.remaining.sort(key=lambda each: best[each.move] is not each)

    def _drop_hopeless(self, fewest: int) -> None:
        hopeful = self.remaining[:fewest]
        for candidate in self.remaining[fewest:]:
            gap, error = candidate.gap_to(self.remaining[0])
            if gap < _HOPELESS_ERRORS * error:
                hopeful.append(candidate)
        self.remaining = hopeful


def _best_first(candidate: Candidate) -> float:
    return -candidate.score()
