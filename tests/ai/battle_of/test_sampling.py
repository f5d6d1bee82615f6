from statistics import fmean

import pytest

from battletable_ai.battle_of import GAME_AI
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.cards import just, listed, set_of
from battletable_games.battle_of.engine.events import Regrouped
from battletable_games.battle_of.engine.memory import Memory
from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.engine.units import worth
from battletable_games.battle_of.notation import parse_card, parse_cards
from battletable_games.battle_of.position import play, position
from battletable_games.state import events_for
from tests.ai.battle_of.seats import decisions_of_a_game
from tests.support.battle_of import update_for

RULES = [BattleRules(), BattleRules(20, 11, DamageFrom.DISCARD, 0)]


def sampled(battle, seat, notices=(), count=30):
    worlds, rng = GAME_AI.worlds(battle.view(seat), events_for(seat, list(notices))), Rng(1)
    return [worlds.sample(rng) for _ in range(count)]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("remembers", [True, False])
def test_worlds_keep_the_deck_and_give_the_seat_its_view(rules, remembers):
    rng = Rng(1)
    for seed in range(4):
        for battle, decision in decisions_of_a_game(seed, rules):
            seat = decision.view.seat
            world = GAME_AI.worlds(decision.view, decision.history if remembers else ()).sample(rng)
            assert sorted(world.all_cards()) == list(range(52))
            assert update_for(world, seat) == update_for(battle, seat)


@pytest.mark.parametrize("rules", RULES)
def test_memory_is_never_wrong_and_knows_both_face_down_piles(rules):
    for seed in range(4):
        for battle, decision in decisions_of_a_game(seed, rules):
            seat = decision.view.seat
            memory = Memory(seat, decision.history)
            assert not memory.held & ~(battle.army(1 - seat).hand | battle.fighter(1 - seat).power)
            world = GAME_AI.worlds(decision.view, decision.history).sample(Rng(seed))
            assert (world.discard_pile, world.taken) == (battle.discard_pile, battle.taken)


def test_worlds_differ():
    battle = position(("9C - - -", "7C - - -"), ("2D", "3D 4D 5D 6D"))
    assert len({world.army(1).hand for world in sampled(battle, 0)}) > 25


@pytest.mark.parametrize(
    ("units", "moves", "card"),
    [
        ("9C 2S 3S 4S", ["attack 1 1", "power 2D", "rout", "regroup 2"], "2S"),
        ("2C QC 3S 4S", ["attack 1 1", "power 8C", "power 3D", "queen 8C"], "8C"),
        ("9C KH 3S 4S", ["shoot 4 2D"], "9D"),
        ("2C JC 3S 4S", ["attack 1 1", "jack 8C"], "2C"),
    ],
    ids=["regroup", "queen", "arrow", "jack"],
)
def test_a_card_seen_entering_a_hand_stays_there(units, moves, card):
    battle = position((units, "7C - - 9D"), ("2D 8C 5H 6H", "3D"))
    notices = play(battle, *moves)
    assert all(world.army(0).hand & just(parse_card(card)) for world in sampled(battle, 1, notices))


def test_a_reshuffle_gives_the_other_hand_away():
    for battle, decision in decisions_of_a_game(3):
        if any(type(event).__name__ == "Reshuffled" for event in decision.history[-3:]):
            seat = decision.view.seat
            drawn_since = decision.history[-2].count if decision.history[-2].seat != seat else 0
            unknown = battle.army(1 - seat).hand & ~Memory(seat, decision.history).held
            assert len(listed(unknown)) == drawn_since < 7
            return
    pytest.fail("the game had no reshuffle")


def test_a_history_that_does_not_fit_the_view_is_set_aside():
    battle = position(("9C - - -", "7C - - -"), ("2D", "3D"))
    history = [Regrouped(1, 0, card) for card in parse_cards("KS QS JS")]
    world = GAME_AI.worlds(battle.view(0), history).sample(Rng(1))
    assert update_for(world, 0) == update_for(battle, 0)


def test_face_down_cards_are_those_that_the_attack_would_need():
    def mean_worth(attacker, defender):
        hands = ("2S 3S 4S 5S 6S 7S 8S", "2H 3H 4H 5H 6H 7H 8H")
        battle = position((f"{attacker} - - -", f"{defender} - - -"), hands)
        play(battle, "attack 1 1", "power 5S")
        cards = [listed(world.attacker.power)[0] for world in sampled(battle, 1, count=200)]
        assert not set_of(cards) & battle.army(1).hand
        return fmean(worth(card, battle.rules) for card in cards)

    assert mean_worth("9C", "8C") > mean_worth("KC", "AC") + 2
