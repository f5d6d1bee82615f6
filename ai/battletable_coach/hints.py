"""Hints: the search's best options for the decision at hand, from the player's own view."""

from collections.abc import Sequence
from functools import partial

from battletable_ai import Budget, Estimate
from battletable_ai.worker_pool import WorkerPool
from battletable_coach.options import Candidate, RatedOption, rated
from battletable_coach.searches import Advice, advise, search, viewers_update
from battletable_games.scene import AnyScene

BUDGET = Budget(10_000, seconds=1.0)
#: For each later move of a series.
LATER_MOVE_BUDGET = Budget(1_000, seconds=0.1)
# Searches that disagree leave even a wide gap unsure, but nobody would call it "about equal".
_CLEAR_LOSS = 0.03


async def find_options(pool: WorkerPool, scene: AnyScene) -> list[RatedOption]:
    """Best first. Raises `SearchError`."""
    run, update = partial(search, pool), await viewers_update(scene)
    return rate(scene, await advise(run, pool.idle, update, BUDGET, LATER_MOVE_BUDGET))


def rate(scene: AnyScene, advice: Sequence[Advice]) -> list[RatedOption]:
    marks = _about_equal([estimate for _, estimate in advice])
    marked = zip(advice, marks, strict=True)
    return rated(scene, [Candidate(moves, found.chance, mark) for (moves, found), mark in marked])


def _about_equal(estimates: Sequence[Estimate]) -> list[bool]:
    """Marks the best and those close to it, if any. Equal percentages get equal marks."""
    shown = [round(100 * each.chance) for each in estimates]
    least = min(
        number
        for number, each in zip(shown, estimates, strict=True)
        if each.loss < _CLEAR_LOSS and not each.is_surely_worse
    )
    marks = [number >= least for number in shown]
    return marks if sum(marks) > 1 else [False] * len(marks)
