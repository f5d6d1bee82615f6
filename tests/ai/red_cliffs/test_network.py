"""What the network is shown, and where it plays."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from battletable_ai.network.loading import shipped_network
from battletable_ai.red_cliffs import GAME_AI
from battletable_ai.red_cliffs.engine.blind import UNKNOWN, blinded, play_blind
from battletable_ai.red_cliffs.engine.inputs import INPUTS, SLOTS
from battletable_ai.red_cliffs.engine.network_policy import NetworkPolicy
from battletable_ai.red_cliffs.engine.self_play import learn_from_game
from battletable_ai.search.experience import Experience
from battletable_ai.search.ratings import WON
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.engine.state import undealt
from battletable_games.red_cliffs.game import GAME
from battletable_games.red_cliffs.notation import format_move, parse_move
from battletable_games.red_cliffs.position import position
from tests.ai.red_cliffs.seats import RULES, TABLES, decisions_of_a_game, with_other_secrets
from tests.ai.red_cliffs.test_play import JUNK, WINS


def judge_at(state):
    network = shipped_network(GAME, INPUTS)
    return GAME_AI.judge(network, state.book.rules, state.seats, state.sides)


@pytest.mark.parametrize("table", TABLES)
def test_ratings_are_alike_whatever_the_seat_cannot_see(table):
    decisions = islice(decisions_of_a_game(*table, seed=2), 0, 150, 10)
    for number, (state, decision) in enumerate(decisions):
        seat, judge = decision.view.seat, judge_at(state)
        true, other = (
            (judge.ratings(world, seat, decision.moves[:8], False), judge.rating(world, seat))
            for world in (state, with_other_secrets(state, seat, number))
        )
        assert true == other


def test_a_plan_stops_at_the_first_unknown_card():
    blind = blinded(position("B0 R7 B7 G7 TZQ", JUNK), 0)
    assert play_blind(blind, 0, parse_move("set R7 B7 TZQ keep R7"), Rng(1))
    assert not play_blind(blind, 0, parse_move("play B0"), Rng(1))
    assert blind.hands[0].listed()[1:] == [UNKNOWN, UNKNOWN]


def test_a_plan_sees_the_win_that_takes_two_sets():
    state = WINS["make both sets"]
    moves = state.moves(0)
    ratings = judge_at(state).ratings(state, 0, moves, True)
    rated = dict(zip(map(format_move, moves), ratings, strict=True))
    assert (rated["set G6 R7 B8 keep R7"], rated["end"]) == (WON, -WON)


def test_a_row_uses_every_slot_and_input():
    state = position("R1 R2", JUNK, b="R5", c="R6", active_seat=1)
    judge = judge_at(state)
    judge.rating(state, 0)
    assert judge.inputs.rows.inputs == INPUTS
    assert np.frombuffer(judge.inputs.rows.last(), np.uint16)[SLOTS - 1]


@pytest.mark.parametrize(("rules", "seats", "sides"), TABLES[2:])
def test_self_play_ends_at_any_table(rules, seats, sides):
    state, experience = undealt(RULES[rules], seats, sides), Experience()
    learn_from_game(judge_at(state), state, Rng(1), experience)
    assert state.is_over() and len(experience.rows) == len(experience.targets) > 0


@pytest.mark.parametrize(
    ("rules", "plays"),
    [
        (DEFAULT_RULES, True),
        (replace(DEFAULT_RULES, long_game=True, commands_enabled=False), True),
        (replace(DEFAULT_RULES, target_alone=200), False),
        (RULES["hurried"], False),
        (replace(DEFAULT_RULES, commands=RULES["famine"].commands), False),
    ],
)
def test_the_network_plays_only_under_rules_like_those_that_it_trained_on(rules, plays):
    view = position("R1 R2", JUNK, rules=rules).view(0)
    assert isinstance(GAME_AI.strongest().policy(view), NetworkPolicy) == plays
    assert not isinstance(GAME_AI.policy(view), NetworkPolicy)
