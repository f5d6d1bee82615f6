"""The search explains itself: what each option is worth, and how sure that is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot, sqrt
from statistics import fmean, pvariance, stdev

from battletable_ai.game_ai import find_ai
from battletable_ai.levels import Budget
from battletable_ai.search.race import Race
from battletable_ai.search.rng import Rng
from battletable_games.decision import Decision


@dataclass(frozen=True, slots=True)
class Estimate:
    move: int
    #: Simulations that began with this move. Poor moves get few.
    visits: int
    #: That the seat's side wins the game, from 0 to 1, and the standard error of that.
    chance: float
    error: float
    #: How far `chance` is below the first estimate's, and the standard error of that. Moves are
    #: compared in the same worlds, so this is the error that tells a mistake from noise.
    loss: float
    loss_error: float

    @property
    def is_surely_worse(self) -> bool:
        """Whether the loss is too large to be luck of the sampled worlds.

        One search cannot see that another seed might have settled on a better way to go on after
        a move. Before calling a move a mistake, combine several searches with `pooled`.
        """
        return self.loss > 3 * self.loss_error


def analyse(decision: Decision, seed: int, budget: Budget) -> list[Estimate]:
    """An estimate for every option, best first. Each is tried at least once, even a forced one."""
    time_spent = budget.start()
    game_ai, view = find_ai(decision.game.id).strongest(), decision.view
    worlds = game_ai.worlds(view, decision.history)
    race = Race(worlds, game_ai.policy(view), view.seat, list(decision.moves), Rng(seed))
    race.run(budget.simulations, time_spent, True)
    return estimates(race)


def estimates(race: Race) -> list[Estimate]:
    """Of the moves that the race tried, starting with its winner."""
    leader = race.remaining[0]
    count = len(leader.results)
    chance = fmean(leader.results)
    error = sqrt(pvariance(leader.results, chance) / (count - 1)) if count > 1 else 0.5
    visits: Counter[int] = Counter()
    others = []
    # Of a move's lines, the one that did best stands for it.
    for candidate in sorted(race.candidates, key=lambda each: (each is not leader, each.rank())):
        is_first = candidate.move not in visits
        visits[candidate.move] += len(candidate.results)
        if is_first and candidate is not leader and candidate.results:
            gap, gap_error = candidate.gap_to(leader)
            # A move that lost the race is not reported as better than the one that won it.
            loss = min(max(gap, 0.0), chance)
            spread = min(sqrt(error**2 + gap_error**2), 0.5)
            others.append(Estimate(candidate.move, 0, chance - loss, spread, loss, gap_error))
    others = [replace(each, visits=visits[each.move]) for each in others]
    others.sort(key=lambda estimate: (estimate.loss, -estimate.visits))
    return [Estimate(leader.move, visits[leader.move], chance, error, 0.0, 0.0), *others]


def pooled(runs: Sequence[Sequence[Estimate]]) -> list[Estimate]:
    """One estimate for each move, best first, from several searches of the same moves.

    A search settles early on how it would go on after each move, and another seed may settle
    differently. No single search can see that noise, so disagreement between searches counts too.
    """
    by_move = {
        first.move: [each for run in runs for each in run if each.move == first.move]
        for first in runs[0]
    }
    chances = {move: fmean(each.chance for each in found) for move, found in by_move.items()}
    ranked = sorted(by_move, key=lambda move: -chances[move])
    estimates = []
    for move in ranked:
        own = by_move[move]
        pairs = list(zip(by_move[ranked[0]], own, strict=True))
        losses = [best.chance - each.chance for best, each in pairs]
        errors = [hypot(best.loss_error, each.loss_error) for best, each in pairs]
        estimates.append(
            Estimate(
                move=move,
                visits=sum(each.visits for each in own),
                chance=chances[move],
                error=_error([each.chance for each in own], [each.error for each in own]),
                loss=fmean(losses),
                loss_error=0.0 if move == ranked[0] else _error(losses, errors),
            )
        )
    return estimates


def _error(values: Sequence[float], errors: Sequence[float]) -> float:
    """The standard error of the values' mean: from their errors, or their scatter if larger."""
    return max(hypot(*errors) / len(errors), stdev(values) / sqrt(len(values)))
