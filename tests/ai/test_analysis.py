from itertools import count
from statistics import fmean, stdev

import pytest

from battletable_ai import LEVELS, Budget, analyse, check_level, choose
from battletable_ai.analysis import estimates as estimates_of
from battletable_ai.bots import agreed_move
from battletable_ai.game_ai import find_ai
from battletable_ai.search.race import Candidate, Race
from battletable_ai.search.rng import Rng
from battletable_games.decision import Decision
from battletable_games.errors import SetupError
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.notation import format_move, parse_move
from battletable_games.red_cliffs.position import position
from battletable_games.registry import GAMES
from tests.ai.red_cliffs.seats import decision_in
from tests.support.compiled import compiled_only

OTHER = "R1 B4 Gda Wds G9 Rwa"


@pytest.fixture
def decision():
    return decision_in(position("G7 R8 B9 R2 Gwa", OTHER, scored=["R7 B7 W7"], sets_made=1))


def test_every_option_gets_an_estimate_and_the_best_comes_first(decision):
    estimates = analyse(decision, 1, Budget(200))
    assert sorted(estimate.move for estimate in estimates) == sorted(decision.moves)
    assert format_move(estimates[0].move).endswith("keep G7")
    assert [e.chance for e in estimates] == sorted((e.chance for e in estimates), reverse=True)
    assert all(0 <= e.chance <= 1 and e.visits > 0 for e in estimates)
    assert 200 <= sum(e.visits for e in estimates) < 200 + len(estimates)
    assert all(estimate.is_surely_worse for estimate in estimates[1:])


def test_a_move_with_several_lines_is_given_once_by_its_best_line():
    def candidate(line, results):
        made = Candidate(line, 0.0)
        made.results, made.wins = results, sum(results)
        return made

    tried = [
        candidate([2, 7], [0.1, 0.1]),
        candidate([1, 7], [0.8, 0.6, 0.7]),
        candidate([2, 8], [0.6, 0.4]),
        candidate([1, 8], [0.2]),
    ]
    state = position("G7 R8 B9", OTHER)
    ai, view = find_ai(RED_CLIFFS.id), state.view(0)
    race = Race(ai.worlds(view, ()), ai.policy(view), 0, state.moves(0), Rng(1))
    race.candidates, race.remaining = tried, tried[1:2]
    found = [(each.move, each.visits, round(each.chance, 6)) for each in estimates_of(race)]
    assert found == [(1, 4, 0.7), (2, 4, 0.5)]


@compiled_only
def test_the_many_lines_of_one_move_do_not_crowd_its_rival_out_of_an_estimate():
    state = position("R0 B0 W0 W1 G7 Rda TZQ TZQ", OTHER)
    moves = [parse_move(text) for text in ("set R0 W1 TZQ keep R0", "discard G7 B")]
    ai, view = find_ai(RED_CLIFFS.id).strongest(), state.view(0)
    race = Race(ai.worlds(view, ()), ai.policy(view), 0, moves, Rng(1))
    race.run(600, lambda: 0.0, True)
    assert len(race.candidates) > 4
    assert {each.move for each in race.remaining} == set(moves)


def test_a_seed_and_a_budget_repeat(decision):
    first, again, other = (analyse(decision, seed, Budget(40)) for seed in (1, 1, 2))
    assert first == again != other


def test_moves_that_are_alike_are_not_told_apart():
    state = position("R7 B7 G7 Gwa", OTHER, sets_made=1)
    alike = [parse_move(f"set R7 B7 G7 keep {card}") for card in ("R7", "B7")]
    decision = Decision(RED_CLIFFS, state.view(0), (), alike)
    assert not any(analyse(decision, seed, Budget(60))[1].is_surely_worse for seed in range(8))


def test_the_error_is_the_spread_between_seeds(decision):
    runs = [analyse(decision, seed, Budget(40))[0] for seed in range(25)]
    assert 0.6 < stdev(run.chance for run in runs) / fmean(run.error for run in runs) < 1.6


def test_the_clock_ends_a_search(decision):
    """Planning reads it a few times, and then each world does once."""
    short, long = (
        analyse(decision, 1, Budget(10**9, seconds, clock=count().__next__))[0].visits
        for seconds in (40, 45)
    )
    assert short < 40 and long == short + 5


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_time_a_bot_still_answers(decision, level):
    assert choose(level, decision, 1, seconds=0) in decision.moves


@pytest.mark.parametrize("level", LEVELS)
def test_a_forced_move_needs_not_even_a_view(level):
    assert choose(level, Decision(RED_CLIFFS, None, (), [3]), 1) == 3


@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_has_a_mind_with_rising_budgets(game_id):
    budgets = find_ai(game_id).simulations
    assert budgets["easy"] < budgets["normal"] < budgets["hard"]


def test_searches_that_disagree_take_the_move_that_loses_less():
    assert agreed_move([{1: 0.0, 2: 0.01}, {2: 0.0, 1: 0.05}]) == 2
    assert agreed_move([{1: 0.0}, {2: 0.0, 1: 0.05}]) == 1


def test_bad_input_names_the_cause():
    with pytest.raises(SetupError, match=r"no bot level 'expert'\. The levels are easy, normal"):
        check_level("expert")
    with pytest.raises(SetupError, match="no game 'chess'"):
        find_ai("chess")
    with pytest.raises(SetupError, match="at least 1 simulation"):
        Budget(0)
