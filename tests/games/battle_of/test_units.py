import pytest

from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.engine.units import has_advantage, worth
from battletable_games.battle_of.notation import CARD_NAMES, parse_card
from battletable_games.battle_of.position import play, position
from tests.support.battle_of import line, options, points


def test_bo_1_the_deck_is_52_cards():
    cards = [CARD_NAMES[card] for card in Battle(BattleRules()).all_cards()]
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    assert sorted(cards) == sorted(rank + suit for rank in ranks for suit in "DCSH")


def test_bo_1_these_suits_have_the_advantage():
    pairs = [a + b for a in "DCSH" for b in "DCSH"]
    found = [p for p in pairs if has_advantage(parse_card("5" + p[0]), parse_card("6" + p[1]))]
    assert found == ["DC", "DH", "CS", "CH", "SD"]


@pytest.mark.parametrize(
    ("unit", "lanes"), [("5D", "123"), ("5C", "2"), ("5S", "2"), ("5H", "123")]
)
def test_bo_1_only_cavalry_and_archers_attack_diagonally(unit, lanes):
    battle = position((f"- {unit} - -", "2C 3C 4C 6C"), ("KS", "KD"))
    assert options(battle, "attack") == [f"attack 2 {lane}" for lane in lanes]


def test_bo_1_reach_does_not_wrap_round_the_table():
    battle = position(("5D - - 6D", "2C 3C 4C 6C"), ("KS", "KD"))
    assert options(battle) == ["attack 1 1", "attack 1 2", "attack 4 3", "attack 4 4"]


@pytest.mark.parametrize(("target", "still_laying"), [("5H", True), ("5S", False)])
def test_bo_2_cavalry_beat_hearts_and_not_spades(target, still_laying):
    battle = position(("5D - - -", f"{target} - - -"), ("2C 3C", "4C"))
    play(battle, "attack 1 1", "power 2C")
    assert (battle.owing() == [0]) is still_laying


def test_bo_3_royals_are_worth_ten():
    cards = ["2S", "9S", "10S", "JS", "QS", "KS"]
    assert [worth(parse_card(card), BattleRules()) for card in cards] == [2, 9, 10, 10, 10, 10]


@pytest.mark.parametrize(
    ("power", "answer", "ace_worth", "score"),
    [
        ("KD", "10D", 1, (0, 0)),
        ("AD", "2D", 1, (0, 1)),
        ("AD", "KD", 11, (1, 0)),
    ],
)
def test_bo_4_combat_power_counts_by_worth(power, answer, ace_worth, score):
    rules = BattleRules(ace_worth=ace_worth)
    battle = position(("QC - - -", "JC - - -"), (power, answer), rules=rules)
    play(battle, "attack 1 1", f"power {power}", f"power {answer}")
    assert points(battle) == score


def test_bo_4_damage_goes_by_rank_whatever_the_worth():
    battle = position(("KC - - -", "2C - - -"), ("JC", "AC"), rules=BattleRules(ace_worth=11))
    play(battle, "attack 1 1", "power JC", "power AC")
    assert line(battle, 0) == "JC - - -"
