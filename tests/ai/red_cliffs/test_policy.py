"""Each fast path against its plain twin, and what a simulated seat may not know."""

from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battletable_ai.red_cliffs import GAME_AI, Horizon, RedCliffsAI
from battletable_ai.red_cliffs.engine.features import FEATURES, Features
from battletable_ai.red_cliffs.engine.forecast import Forecast, Network, sure_points
from battletable_ai.red_cliffs.engine.outlook import UNIT, Outlook
from battletable_ai.red_cliffs.engine.playout_moves import PlayoutMoves
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.prospects import has_played, wanted_faces
from battletable_ai.red_cliffs.engine.winning import WinChance
from battletable_ai.search.model import ADVANCE, STOP
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import deck, face_of
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, Category, sizes_of
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.engine.sets import is_set, set_table
from battletable_games.red_cliffs.engine.stack import stacked
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.notation import format_move
from battletable_games.red_cliffs.position import position
from tests.ai.red_cliffs.seats import (
    DECIDING_PHASES,
    TABLES,
    decisions_of_a_game,
    with_other_secrets,
)
from tests.support.red_cliffs import SIX_SCORED, play, rules

DECK = deck(with_event=False)
ODD_TABLE = tuple(
    tuple((7 * row + 5 * size) % 13 for size in sizes_of(Category(row))) for row in range(10)
)
POLICY_WEIGHTS = [
    GAME_AI.policy_weights(DEFAULT_RULES),
    GAME_AI.policy_weights(rules(score_table=ODD_TABLE)),
]


def some_cards(least, most):
    places = st.lists(st.sampled_from(range(len(DECK))), min_size=least, max_size=most, unique=True)
    return places.map(lambda found: [DECK[place] for place in found])


@given(some_cards(1, 6), st.sampled_from(POLICY_WEIGHTS))
def test_with_no_slot_left_the_outlook_is_the_score(cards, policy_weights):
    def units(held):
        return (
            sum(line.points for line in score_lines(held, policy_weights.rules))
            * UNIT
            / policy_weights.scale
        )

    outlook = Outlook(policy_weights.tables)
    outlook.look_at(stacked(cards), 0, 0)
    assert outlook.gain(cards[0]) == pytest.approx(units(cards) - units(cards[1:]), abs=5)
    outlook.look_at(stacked(cards), 0, -1)
    parts = (
        outlook.worth_of_numbers,
        outlook.worth_of_straight,
        outlook.worth_of_beauties,
        outlook.worth_of_colours,
    )
    assert sum(part(0) for part in parts) == pytest.approx(units(cards), abs=5)


@given(some_cards(2, 6), st.integers(0, 4), st.sampled_from(POLICY_WEIGHTS))
def test_synergy_is_what_one_card_adds_to_the_gain_of_another(cards, slots, policy_weights):
    first, second, *held = cards
    before, after = Outlook(policy_weights.tables), Outlook(policy_weights.tables)
    before.look_at(stacked(held), slots, -1)
    after.look_at(stacked([*held, first]), slots, -1)
    assert before.synergy(first, second) == after.gain(second) - before.gain(second)


def test_the_seats_that_have_played_lie_between_the_starter_and_the_active_seat():
    for starter, turns in product(range(4), repeat=2):
        state = position(*[""] * 4, starter=starter, active_seat=(starter + turns) % 4)
        played = {(starter + turn) % 4 for turn in range(turns)}
        assert {seat for seat in range(4) if has_played(state, seat)} == played


@pytest.mark.parametrize(
    "hand",
    ["G6 R7 B8 G7 R8 B9", "G7 G7 R7 R8 B9"],
    ids=["from two sets in the hand", "by picking up a leftover"],
)
def test_the_policy_keeps_two_cards_that_score_only_together(hand):
    state = position(hand, "R1", scored=["B7 W7"], starter=1, last_lap=True)
    policy = GAME_AI.policy(state.view(0))
    while state.deciding_seat == 0:
        play(state, format_move(policy.move(state, 0, Rng(0))))
    assert [face_of(card) for card in state.score_cards[0]] == [7, 7, 7, 7]


@pytest.mark.parametrize(("horizon", "turn"), [(Horizon.THIS_TURN, 2), (Horizon.NEXT_TURN, 5)])
def test_a_judgement_plays_to_its_horizon_and_keeps_the_deck(horizon, turn):
    state = position("R1 B4 Gda", "G9 Rwa", "W2 B6")
    policy = RedCliffsAI(GAME_AI.weights, horizon).policy(state.view(0))
    cards = sorted(state.all_cards())
    policy.play_out(state, Rng(0))
    assert 0 < policy.judge(state, 0, Rng(0)) < 1
    assert (state.turn, sorted(state.all_cards())) == (turn, cards)


def test_later_turns_meet_the_same_cards_however_many_the_searching_seat_drew():
    start = position("R1 B4 Gda", "G9 Rwa", "W2 B6")
    policy, tops = GAME_AI.policy(start.view(0)), []
    for drawn in (0, 3):
        state = start.copy()
        state.turn, state.active_seat, state.deciding_seat = 4, 0, 0
        state.discards = 1
        state.hands[0].become(sorted(state.draw_pile.pop() for _ in range(6)))
        for _ in range(drawn):
            state.trash.push(state.draw_pile.pop())
        policy.judge(state, 0, Rng(0))
        tops.append(state.draw_pile.listed()[-20:])
    assert tops[0] == tops[1]


def test_the_policy_falls_short_only_while_the_seat_has_sets_to_make_in_its_own_turn():
    def shortfall(seat=0, **changes):
        state = position("R1 R2", "B1 B2", **changes)
        return GAME_AI.policy(state.view(seat)).shortfall(state, seat)

    assert 0.25 > shortfall() > shortfall(sets_made=1) > shortfall(sets_made=2) == 0
    assert shortfall(seat=1) == shortfall(scored=[SIX_SCORED]) == 0


@given(some_cards(0, 9), st.integers(1, 3), st.booleans())
def test_wanted_faces_are_those_that_complete_a_set(hand, step, wild_zeros):
    table = set_table(step, wild_zeros)
    pairs = [(first, second) for index, first in enumerate(hand) for second in hand[:index]]
    wanted = {face_of(card) for card in set(DECK) if any(is_set(table, *p, card) for p in pairs)}
    assert wanted_faces(stacked(hand), table) == sum(1 << face for face in wanted)


@pytest.mark.parametrize("table", TABLES[:5])
def test_the_unlisted_move_is_the_best_rated_of_the_listed_ones(table):
    for state, decision in decisions_of_a_game(*table):
        seat, policy = decision.view.seat, GAME_AI.policy(decision.view)
        move = policy.move(state, seat, Rng(0))
        ratings = PlayoutMoves(GAME_AI.policy_weights(decision.view.rules)).ratings(
            state, seat, decision.moves
        )
        rated = dict(zip(decision.moves, ratings, strict=True))
        discards = {m: r for m, r in rated.items() if moves.kind_of(m) == moves.DISCARD}
        others = {m: r for m, r in rated.items() if m not in discards}
        if move in discards:
            assert rated[move] == max(discards.values())
            assert max(others.values(), default=0) <= 0
        else:
            assert rated[move] == max(others.values())


@pytest.mark.parametrize("table", TABLES)
def test_a_simulated_seat_plays_legally_and_alike_whatever_it_cannot_see(table):
    phases = set()
    for number, (state, decision) in enumerate(decisions_of_a_game(*table, seed=2)):
        seat, policy = decision.view.seat, GAME_AI.policy(decision.view)
        twin = with_other_secrets(state, seat, number)
        assert policy.move(state, seat, Rng(0)) in decision.moves
        assert policy.move(state, seat, Rng(0)) == policy.move(twin, seat, Rng(0))
        assert policy.position(state, seat) == policy.position(twin, seat)
        priors = policy.priors(state, seat, decision.moves)
        assert priors == policy.priors(twin, seat, decision.moves)
        assert min(priors) > 0
        phases.add(state.phase)
    assert table[0] != "default" or phases == DECIDING_PHASES


def test_the_actor_is_a_seat_that_owes_a_decision_until_the_round_ends():
    game_ai, rng = RedCliffsAI(GAME_AI.weights, Horizon.ROUND), Rng(1)
    for state, decision in islice(decisions_of_a_game("default", 4, 2), 0, None, 25):
        policy, world = game_ai.policy(decision.view), state.copy()
        while (seat := policy.actor(world)) != STOP:
            assert (seat == ADVANCE) == world.can_advance()
            if seat == ADVANCE:
                world.proceed(rng)
            else:
                world.play(seat, policy.move(world, seat, rng), rng)
        assert world.phase in (Phase.ROUND_END, Phase.OVER)


def test_decisions_that_share_a_node_have_the_same_moves():
    rng, shared = Rng(1), 0
    for _, decision in islice(decisions_of_a_game("default", 3, 3), 0, None, 12):
        view, offered = decision.view, {}
        policy, worlds = GAME_AI.policy(view), GAME_AI.worlds(view, decision.history)
        for _ in range(25):
            world = worlds.sample(rng)
            while world.turn == view.turn and (options := world.moves(view.seat)):
                key = policy.position(world, view.seat)
                shared += key in offered
                assert offered.setdefault(key, options) == options
                world.apply(view.seat, rng.pick("move", options), rng)
    assert shared > 100


def test_the_forecast_is_the_plain_sum_of_its_units():
    policy_weights, units = POLICY_WEIGHTS[0], GAME_AI.weights.forecast
    forecast, features = Forecast(Network(units), policy_weights), Features(policy_weights)
    for state, _ in islice(decisions_of_a_game("default", 4, 2), 0, None, 10):
        features.read(state, 1)
        values = [*features.values, 1.0]
        sums = [sum(w * v for w, v in zip(unit[:-1], values, strict=True)) for unit in units]
        added = sum(
            max(total, 0) * unit[FEATURES + 1] for total, unit in zip(sums, units, strict=True)
        )
        plain = sure_points(state, 1) + policy_weights.scale * added
        assert forecast.points(state, 1) == pytest.approx(plain)


def test_win_chances_add_up_and_a_lead_counts_for_more_near_the_target():
    chance = WinChance(POLICY_WEIGHTS[0], 3, 3, GAME_AI.weights.between)
    assert sum(chance.of([10.0, 6.0, 0.0], side, 1) for side in range(3)) == pytest.approx(1)
    early, late = chance.of([5.0, 0.0, 0.0], 0, 1), chance.of([15.0, 10.0, 10.0], 0, 2)
    assert 1 / 3 < early < late < 1
    far = WinChance(GAME_AI.policy_weights(rules(target_alone=50)), 3, 3, GAME_AI.weights.between)
    assert far.of([15.0, 10.0, 10.0], 0, 2) < late


def test_a_score_table_of_zeros_and_huge_scores_give_finite_chances():
    nothing = tuple((0,) * len(row) for row in ODD_TABLE)
    policy_weights = PolicyWeights(
        rules(score_table=nothing, target_alone=999), GAME_AI.weights.policy
    )
    chance = WinChance(policy_weights, 2, 2, GAME_AI.weights.in_round)
    assert (chance.of([998.0, 0.0], 0, 1), chance.of([0.0, 0.0], 0, 1)) == pytest.approx((1, 0.5))
