from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battletable_ai.battle_of import GAME_AI
from battletable_ai.battle_of.engine.counted import counted
from battletable_ai.battle_of.engine.evaluator import ARMY_FEATURES, features
from battletable_ai.battle_of.engine.hand import most_power, strongest, weakest, worth_at_least
from battletable_ai.battle_of.engine.weights import WEIGHTS
from battletable_ai.search.model import OFF_TREE
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.cards import DECK, listed, same_suit, set_of
from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.engine.units import worth
from battletable_games.battle_of.position import dealt, position
from tests.ai.battle_of.seats import decisions_of_a_game

RULES = [
    BattleRules(),
    BattleRules(20, 11, DamageFrom.DISCARD, 0),
    BattleRules(2, 5, arrow_range=20),
]
hands = st.lists(st.integers(0, 51), min_size=1, max_size=8, unique=True)
any_ace = st.integers(1, 20).map(lambda ace_worth: BattleRules(ace_worth=ace_worth))


@given(hands, any_ace, st.integers(-3, 22))
def test_the_quick_questions_agree_with_plain_ones(hand, rules, least):
    worths = [worth(card, rules) for card in hand]
    assert worth(strongest(set_of(hand), rules), rules) == max(worths)
    assert worth(weakest(set_of(hand), rules), rules) == min(worths)
    assert listed(worth_at_least(least, rules)) == [
        card for card in range(52) if worth(card, rules) >= least
    ]


@given(hands, any_ace, st.integers(1, 2), st.booleans())
def test_the_most_power_is_that_of_the_best_legal_cards(hand, rules, free, has_king):
    suit = same_suit(0) if has_king else 0
    legal = [
        cards
        for count in range(1, free + 2)
        for cards in combinations(hand, count)
        if count <= free or set_of(cards) & suit
    ]
    best = max(sum(worth(card, rules) for card in cards) for cards in legal)
    assert most_power(set_of(hand), free, suit, rules) == best


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("game_ai", "games"), [(GAME_AI, 5), (GAME_AI.strongest(), 1)])
def test_a_simulated_seat_plays_legally_and_alike_whatever_it_cannot_see(game_ai, games, rules):
    for seed in range(games):
        for number, (battle, decision) in enumerate(decisions_of_a_game(seed, rules)):
            seat, policy = decision.view.seat, game_ai.policy(decision.view)
            worlds = [battle, GAME_AI.worlds(decision.view, decision.history).sample(Rng(number))]
            true, other = (
                (
                    policy.move(world, seat, Rng(number)),
                    policy.priors(world, seat, decision.moves),
                    policy.position(world, seat),
                )
                for world in worlds
            )
            assert true == other
            assert true[0] in decision.moves


def test_decisions_that_share_a_node_have_the_same_moves():
    menus = {}
    for seed in range(5):
        for battle, decision in decisions_of_a_game(seed):
            key = GAME_AI.policy(decision.view).position(battle, decision.view.seat)
            assert key != OFF_TREE
            assert menus.setdefault(key, decision.moves) == decision.moves


@pytest.mark.parametrize(("game_ai", "low"), [(GAME_AI, 0.4), (GAME_AI.strongest(), 0.5)])
def test_the_evaluator_and_the_network_like_points_and_cards(game_ai, low):
    def chance(hands, points):
        battle = position(("9C 8D 7S 6H", "9S 8H 7C 6D"), hands, points=points)
        assert len(features(battle)) == len(WEIGHTS) == 1 + 2 * len(ARMY_FEATURES)
        return game_ai.policy(battle.view(0)).value(counted(battle, DECK), 0)

    good, bad = "KD QC JS 10S 10C 9D 8C", "AD AC 2S 3S 2C 3D 4C"
    assert chance((good, bad), (4, 4)) > 0.7 > low > chance((bad, good), (4, 4))
    assert chance((bad, good), (7, 2)) > 0.7 > low > chance((good, bad), (2, 7))


def test_every_way_to_deploy_a_hand_has_its_own_node():
    start = dealt(("2D 4H 5D 6D 7H 10C 10H", "AS 2S 3S 4S 5S 6S 7S"))
    policy, rng = GAME_AI.policy(start.view(0)), Rng(1)
    keys, level = [], [start]
    for _ in range(3):
        level = [(battle.copy(), move) for battle in level for move in battle.moves(0)]
        for battle, move in level:
            battle.apply(0, move, rng)
        level = [battle for battle, _ in level]
        keys += [policy.position(battle, 0) for battle in level]
    assert len(set(keys)) == len(keys) == 7 + 7 * 6 + 7 * 6 * 5
