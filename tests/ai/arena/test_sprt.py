import random
from collections import Counter

import pytest

from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import FinishedGame, Match
from battletable_ai.arena.sprt import Sprt


def finding(sides, chance, rng):
    sprt = Sprt(sides)
    while sprt.finding is None:
        sprt.add_deal(sum(rng.random() < chance for _ in range(sides)) / sides)
    return sprt.finding


@pytest.mark.parametrize(
    ("sides", "chance", "right"),
    [
        (2, 0.5, "even"),
        (2, 0.55, "stronger"),
        (2, 0.45, "weaker"),
        (4, 0.25, "even"),
        (4, 0.3, "stronger"),
    ],
)
def test_it_is_wrong_about_one_time_in_twenty(sides, chance, right):
    rng = random.Random(1)
    assert Counter(finding(sides, chance, rng) for _ in range(300))[right] >= 278


def test_games_that_end_early_do_not_decide():
    schedule = Match("battle-of", (Bot("random"),) * 2, 200).schedule()
    # The first entrant wins the first 50 deals, and its quick losses in the rest come in first.
    finished = [FinishedGame(game, int(game.deal >= 50)) for game in reversed(schedule)]
    sprt = Sprt(2)
    counted = list(sprt.until_clear(finished))
    assert sprt.finding == "stronger"
    assert {game.scheduled for game in counted} == set(schedule[: len(counted)])
    assert 10 < len(counted) < 40
