"""What the network is shown, and where it plays."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from battletable_ai.arena.entrants import parse_bot
from battletable_ai.network.loading import shipped_network
from battletable_ai.red_cliffs import GAME_AI, NetworkAI
from battletable_ai.red_cliffs.engine.blind import UNKNOWN, blinded, play_blind
from battletable_ai.red_cliffs.engine.hand_shape import HandShape
from battletable_ai.red_cliffs.engine.inputs import INPUTS, SIZES, SLOTS
from battletable_ai.red_cliffs.engine.network_policy import NetworkPolicy
from battletable_ai.red_cliffs.engine.planning import Planner
from battletable_ai.red_cliffs.engine.reach import Reach
from battletable_ai.red_cliffs.engine.self_play import SelfPlay
from battletable_ai.search.experience import Experience
from battletable_ai.search.model import ADVANCE, STOP
from battletable_ai.search.rng import Rng
from battletable_games.decision import Decision
from battletable_games.red_cliffs.engine.cards import deck
from battletable_games.red_cliffs.engine.round_end import seat_points
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.engine.state import undealt
from battletable_games.red_cliffs.game import GAME
from battletable_games.red_cliffs.notation import format_card, format_move, parse_move
from battletable_games.red_cliffs.position import position
from tests.ai.red_cliffs.seats import RULES, TABLES, decisions_of_a_game, with_other_secrets
from tests.ai.red_cliffs.test_play import JUNK, LAST_TURN, SIX_POINTS, WINS, bot_move, play_turn
from tests.support.compiled import compiled_only
from tests.support.red_cliffs import play


def judge_at(state):
    network = shipped_network(GAME, SIZES)
    return GAME_AI.judge(network, state.book.rules, state.seats, state.sides)


def planned(judge, world, seat, moves, most_plans=300):
    planner = Planner(judge, world, seat, list(moves))
    planner.explore(most_plans, lambda: True)
    return [(line.moves, line.prior) for line in planner.lines()]


@pytest.mark.parametrize("table", TABLES)
def test_ratings_and_plans_are_alike_whatever_the_seat_cannot_see(table):
    decisions = islice(decisions_of_a_game(*table, seed=2), 0, 150, 10)
    for number, (state, decision) in enumerate(decisions):
        seat, judge = decision.view.seat, judge_at(state)
        true, other = (
            (planned(judge, world, seat, decision.moves[:3]), judge.rating(world, seat))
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
    plans = planned(judge_at(state), state, 0, state.moves(0))
    assert {moves[0] for moves, _ in plans} == set(state.moves(0))
    assert next(chance for moves, chance in plans if moves == [parse_move("end")]) < 0.001
    moves, chance = plans[0]
    won = state.copy()
    play(won, *map(format_move, moves))
    assert chance > 0.999 and won.winners() == [0]


@compiled_only
@pytest.mark.parametrize("table", TABLES)
def test_a_plan_is_legal_whatever_is_hidden_and_whoever_claims_first(table, monkeypatch):
    monkeypatch.setattr(NetworkAI, "network", lambda *_: shipped_network(GAME, SIZES))
    ai, rng, followed = GAME_AI.strongest(), Rng(1), 0
    for state, decision in islice(decisions_of_a_game(*table, seed=3), 200):
        view, seat = decision.view, decision.view.seat
        policy, worlds = ai.policy(view), ai.worlds(view, decision.history)
        for moves, _ in planned(judge_at(state), state, seat, decision.moves):
            world = worlds.sample(rng)
            world.apply(seat, moves.pop(0), rng)
            while moves and (actor := policy.actor(world)) != STOP:
                if actor == ADVANCE:
                    world.advance(rng)
                    continue
                move = moves.pop(0) if actor == seat else policy.move(world, actor, rng)
                assert move in world.moves(actor)
                world.apply(actor, move, rng)
                followed += actor == seat
    assert followed


@pytest.mark.parametrize(
    "scored", ["", "R7 B7 W7", "B1 G2 W3 B4", "TZQ TZQ R0 Rwa Bwa", SIX_POINTS]
)
def test_the_reach_of_score_cards_is_what_the_rules_give_for_one_more(scored):
    state = position("R1 R2", JUNK, scored=[scored])
    cards, reach, before = (
        state.score_cards[0],
        Reach(GAME_AI.policy_weights(DEFAULT_RULES)),
        seat_points(state, 0),
    )
    reach.look(cards)
    gains = []
    for card in deck(with_event=False):
        cards.push(card)
        gains.append(seat_points(state, 0) - before)
        cards.pop()
    assert [reach.gain(card) for card in deck(with_event=False)] == gains
    for points in range(1, 12):
        assert reach.outs(points) == sum(gain >= points for gain in gains)


def test_a_hands_cards_are_graded_by_how_near_they_are_to_a_set():
    state, shape = position("R1 B2 G3 R5 B5 R7 B8 Gwa", JUNK), HandShape()
    shape.look(state, 0)
    nearness = {format_card(card): shape.nearness(card) for card in state.hands[0].listed()}
    assert nearness == {"R1": 3, "B2": 3, "G3": 3, "R5": 2, "B5": 2, "R7": 1, "B8": 1, "Gwa": 0}


def test_a_row_uses_every_slot_and_input():
    state = position("R1 R2", JUNK, b="R5", c="R6", active_seat=1)
    judge = judge_at(state)
    judge.rating(state, 0)
    assert judge.inputs.rows.inputs == INPUTS
    assert np.frombuffer(judge.inputs.rows.last(), np.uint16)[SLOTS - 1]


@pytest.mark.parametrize(("rules", "seats", "sides"), TABLES[2:])
def test_self_play_ends_at_any_table(rules, seats, sides):
    state, experience = undealt(RULES[rules], seats, sides), Experience()
    SelfPlay(judge_at(state), state, Rng(1), experience).play()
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
    budget = parse_bot("hard").budget(Decision(GAME, view, (), [0, 1]))
    assert budget.simulations == (4_000 if plays else 20_000)


def test_a_plan_sees_the_win_that_takes_two_sets_and_two_redeploys():
    scored = ["B6 B5 Bma B4", "Wwa Bwa Gds B8 R4 Bds"]
    hand = "G0 G4 Gda Bma Rds Wds TZQ TZQ"
    state = position(hand, "R1 G9", scored=scored, scores=[6, 6], **LAST_TURN)
    moves, _ = planned(judge_at(state), state, 0, state.moves(0), 3000)[0]
    play(state, *map(format_move, moves))
    assert state.winners() == [0]


def test_with_no_time_to_plan_each_move_has_a_line():
    state = WINS["make both sets"]
    view, moves = state.view(0), state.moves(0)
    hurried, calm = (
        GAME_AI.strongest().policy(view).lines(state, 0, moves, 300, lambda share=share: share)
        for share in (1.0, 0.0)
    )
    assert sorted(line.moves[0] for line in hurried) == sorted(moves)
    assert max(len(line.moves) for line in hurried) < len(calm[0].moves)


@compiled_only
@pytest.mark.parametrize("seed", range(3))
def test_in_the_last_lap_a_short_search_takes_the_peng_that_wins(seed):
    state = position(
        "W2 B6 Wwa Gma Bds Gds TZQ",
        "R1 G9",
        scored=["W5 R5 Bda Gwa", "R2 G0 G4 G3 TZQ W1"],
        scores=[10, 8],
        b="B2",
        c="Rda Rds",
        commands={0: "Reserves", 1: "Hold the Line"},
        peng=True,
        **LAST_TURN,
    )
    play(state, "0: " + bot_move(state, level="hard", seed=seed), "go")
    play_turn(state, "hard", seed)
    assert state.winners() == [0]


def test_later_turns_draw_the_same_cards_however_many_the_seat_drew():
    drawn = []
    for moves in (["end"], ["set R7 B7 G7 keep R7", "place B7 B", "place G7 B", "end"]):
        state = position("R7 B7 G7 R1 G4 Bda", "R2 B5 G9 Wwa", b="W9", c="Wma")
        policy = GAME_AI.strongest().policy(state.view(0))
        play(state, *moves)
        before, cards = Counter(state.hands[0].listed()), sorted(state.all_cards())
        policy.judge(state, 0, Rng(1))
        drawn.append(Counter(state.hands[0].listed()) - before)
        assert sorted(state.all_cards()) == cards
    assert drawn[0] == drawn[1] and drawn[0].total() == 1
