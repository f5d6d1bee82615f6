import random

import pytest

from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import FinishedGame, Forfeit, Match
from battletable_ai.arena.report import as_json, as_text
from battletable_ai.arena.standings import paired_rate


def width(rate):
    return rate.high - rate.low


@pytest.mark.parametrize(("skill", "luck"), [(0.5, 0), (0.5, 1), (0.85, 0.5), (0.97, 0.8)])
def test_intervals_cover_the_truth_however_much_the_deal_decides(skill, luck):
    rng, covered = random.Random(1), 0
    for _ in range(600):
        deals = []
        for _ in range(rng.randint(30, 70)):
            first = rng.random() < skill
            deals.append((first + (first if rng.random() < luck else rng.random() < skill), 2))
        rate = paired_rate(deals)
        covered += rate.low <= skill <= rate.high
    assert covered / 600 > 0.935


def test_pairing_narrows_the_interval_when_the_seat_decides():
    split, swept = paired_rate([(1, 2)] * 100), paired_rate([(2, 2), (0, 2)] * 50)
    assert split.mean == swept.mean == 0.5
    assert 0 < width(split) < width(swept) / 4
    assert width(swept) == pytest.approx(0.192, abs=0.001)


def test_a_clean_sweep_is_not_taken_for_certainty():
    won, lost = paired_rate([(2, 2)] * 10), paired_rate([(0, 2)] * 10)
    assert (won.mean, won.high, lost.mean, lost.low) == (1, 1, 0, 0)
    assert won.low == pytest.approx(1 - lost.high) == pytest.approx(0.68, abs=0.01)


def test_each_deal_is_played_from_every_seat():
    schedule = Match("red-cliffs", (Bot("greedy"),) * 3, 7).schedule()
    assert [scheduled.deal for scheduled in schedule] == [0, 0, 0, 1, 1, 1, 2]
    assert len({scheduled.seed for scheduled in schedule}) == 3
    for side in range(3):
        assert {scheduled.entrants[side] for scheduled in schedule[:3]} == {0, 1, 2}


def test_neighbouring_seeds_share_no_deal():
    first, second = (Match("red-cliffs", (Bot("greedy"),) * 2, 200, seed) for seed in (1, 2))
    assert not {f.seed for f in first.schedule()} & {f.seed for f in second.schedule()}


def test_draws_and_forfeits_are_reported():
    match = Match("battle-of", (Bot("hard", 50), Bot("random")), 3)
    won, drawn, lost = match.schedule()
    outcomes = [
        FinishedGame(lost, 1, (Forfeit(0, "it \x1b[2Jhung"),)),
        FinishedGame(drawn, None),
        FinishedGame(won, 0),
    ]
    players = as_json(match, outcomes)["players"]
    assert [(p["name"], p["wins"], p["forfeits"]) for p in players] == [
        ("hard:50", 1, 1),
        ("random", 1, 0),
    ]
    assert as_text(match, outcomes).splitlines()[-3:] == [
        "hard:50 forfeited 1 game: it [2Jhung",
        "1 game had no winner.",
        "The last deal was not played from every seat: use a multiple of 2 games.",
    ]
