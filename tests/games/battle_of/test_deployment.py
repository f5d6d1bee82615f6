import pytest

from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import size
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.position import dealt, play
from battletable_games.chance_sources import SeededChance
from battletable_games.state import Pause
from tests.support.battle_of import hand, line, log, update_for


def deploy(battle, seat, units, **how):
    moves = [f"deploy {lane} {card}" for lane, card in enumerate(units.split(), 1)]
    return play(battle, *moves, seat=seat, **how)


def starter(first, second, seed=0):
    battle = dealt((f"{first} AD AC 2D", f"{second} AS AH 2S"))
    deploy(battle, 0, first)
    deploy(battle, 1, second, chance=SeededChance(seed))
    return battle.active_seat


def test_bo_5_each_is_dealt_seven():
    battle = Battle(BattleRules())
    assert battle.pause() is Pause.START
    battle.proceed(SeededChance(1))
    assert [size(army.hand) for army in battle.armies] == [7, 7]
    assert len(battle.draw_pile) == 38


def test_bo_5_the_units_are_turned_up_together_and_both_draw_back_to_seven():
    battle = dealt(("KD 3D 4D 5D AD AC 2D", "QS 3S 4S 5S AS AH 2S"), draw="6D 7D 8D 9D 6S 7S 8S 9S")
    deploy(battle, 1, "3S QS 4S 5S")
    notices = deploy(battle, 0, "KD 3D 4D 5D", through_pauses=False)
    assert battle.pause() is Pause.REVEAL
    assert log(battle, 1, notices) == [
        "Ann has laid four units face down.",
        "Ann turns up KD 3D 4D 5D.",
        "Bo turns up 3S QS 4S 5S.",
        "Ann starts, with the higher units.",
    ]
    battle.proceed(SeededChance(0))
    assert (line(battle, 0), hand(battle, 0)) == ("KD 3D 4D 5D", "AD AC 2D 6D 7D 8D 9D")
    assert (line(battle, 1), hand(battle, 1)) == ("3S QS 4S 5S", "AS AH 2S 6S 7S 8S 9S")
    assert (battle.turn, battle.owing()) == (1, [0])


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        ("3D 4D KD 5D", "QS QH JS JH"),
        ("KD 9D 3D 4D", "8S KS 8H 7S"),
        ("KD 9D 7D 3D", "KS 9S 6S 6H"),
    ],
)
def test_bo_5_the_highest_card_starts_then_the_second_then_the_third(higher, lower):
    assert (starter(higher, lower), starter(lower, higher)) == (0, 1)


def test_bo_6_the_fourth_card_breaks_a_tie_and_suits_do_not():
    higher, lower = "KD 9D 7D 4D", "KH 9H 7H 3H"
    assert (starter(higher, lower), starter(lower, higher)) == (0, 1)


def test_bo_6_equal_ranks_go_to_a_lot():
    assert {starter("KD 9D 7D 4D", "KH 9H 7H 4H", seed) for seed in range(20)} == {0, 1}


def test_bo_6_both_deploy_at_once_and_see_nothing_until_both_are_done():
    battle = dealt(("KD 3D 4D 5D AD AC 2D", "QS 3S 4S 5S AS AH 2S"))
    assert battle.owing() == [0, 1]
    assert not battle.is_interrupt(0) and not battle.is_interrupt(1)
    deploy(battle, 1, "QS 3S 4S 5S")
    deploy(battle, 0, "KD 3D 4D")
    assert battle.owing() == [0]
    own, other = update_for(battle, 0).battle_of.armies
    assert (own.units, own.hand_size, own.deployed) == (["KD", "3D", "4D", ""], 4, False)
    assert (other.units, other.hand_size, other.deployed) == (["", "", "", ""], 3, True)
