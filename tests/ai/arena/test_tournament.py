import random
from collections import Counter
from itertools import combinations

import pytest

from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import FinishedGame
from battletable_ai.arena.ratings import ratings
from battletable_ai.arena.tournament import Tournament
from battletable_ai.arena.tournament_report import as_text


def tournament(players, games, sides=2):
    entrants = tuple(Bot("random", alias=f"bot {n}") for n in range(players))
    return Tournament("red-cliffs", entrants, games, sides_a_table=sides)


def meetings(schedule):
    return Counter(pair for game in schedule for pair in combinations(sorted(game.entrants), 2))


def test_at_two_sides_every_pair_plays_exactly_its_games_from_both_seats():
    seatings = Counter(game.entrants for game in tournament(5, 6).schedule())
    assert len(seatings) == 20 and set(seatings.values()) == {3}
    assert set(meetings(tournament(5, 7).schedule()).values()) == {7}


@pytest.mark.parametrize(("players", "sides"), [(4, 4), (5, 3), (9, 4), (20, 6)])
def test_at_more_sides_every_pair_meets_enough_with_few_games_to_spare(players, sides):
    met = meetings(tournament(players, 120, sides).schedule())
    assert len(met) == players * (players - 1) // 2
    assert min(met.values()) >= 120
    assert met.total() <= 1.15 * 120 * len(met)


def test_more_games_and_a_late_entrant_leave_the_earlier_games_as_they_were():
    small, large = (
        {(game.seed, game.entrants) for game in each.schedule()}
        for each in (tournament(3, 5), tournament(4, 8))
    )
    assert small < large


def simulated(schedule, true, rng):
    for game in schedule:
        strengths = [10 ** (true[entrant] / 400) for entrant in game.entrants]
        yield FinishedGame(game, rng.choices(game.entrants, strengths)[0])


@pytest.mark.parametrize("sides", [2, 4])
def test_intervals_cover_the_true_ratings_and_are_no_wider_than_they_need_be(sides):
    true, rng = [1300, 1450, 1500, 1550, 1700], random.Random(1)
    schedule = tournament(5, 48, sides).schedule()
    covered = [
        rating.low <= truth <= rating.high
        for _ in range(100)
        for rating, truth in zip(ratings(5, simulated(schedule, true, rng)), true, strict=True)
    ]
    assert 0.92 < sum(covered) / len(covered) < 0.98


def test_three_wins_in_four_is_191_points():
    schedule = tournament(2, 4000).schedule()
    strong, weak = ratings(2, [FinishedGame(g, n % 4 // 3) for n, g in enumerate(schedule)])
    assert strong.value - weak.value == pytest.approx(191, abs=1)
    assert strong.value + weak.value == pytest.approx(3000)


def test_a_sweep_and_a_player_with_no_game_yet_get_finite_wide_intervals():
    match = tournament(3, 10)
    finished = [FinishedGame(game, 1) for game in match.schedule() if 2 not in game.entrants]
    loser, winner, absent = ratings(3, finished)
    assert 1000 < loser.value < absent.value < winner.value < 2000
    assert winner.high - winner.low > 300 and absent.high - absent.low > 300
    assert [line.split() for line in as_text(match, finished).splitlines()[-3:]] == [
        ["1", "bot", "1", ".", "0-0", "10-0"],
        ["2", "bot", "2", "0-0", ".", "0-0"],
        ["3", "bot", "0", "0-10", "0-0", "."],
    ]
