import pytest

from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.position import play, position
from tests.support.battle_of import hand, line, options, points, update_for


def cards_given(units, target, cards, **rules):
    battle = position((units, f"2D - - {target}"), (cards, "3D"), rules=BattleRules(**rules))
    return " ".join(move.split()[-1] for move in options(battle, "shoot 4"))


@pytest.mark.parametrize(("archers", "given"), [("8H", "6S 10S"), ("9H", "AS 5S 6S 10S")])
def test_bo_26_lesser_archers_give_a_card_of_the_suit_at_most_three_lower(archers, given):
    assert cards_given(f"{archers} - - -", "9S", "AS 5S 6S 10S 8C") == given


@pytest.mark.parametrize(("arrow_range", "given"), [(0, "10S"), (4, "5S 6S 10S")])
def test_bo_26_the_range_is_the_tables(arrow_range, given):
    assert cards_given("8H - - -", "9S", "AS 5S 6S 10S", arrow_range=arrow_range) == given


def test_bo_26_once_a_turn_before_the_attack():
    battle = position(("KH - - -", "2D - 8S 9S"), ("3S 4S 9D", "3D"))
    play(battle, "shoot 4 3S")
    assert options(battle) == ["attack 1 1"]
    play(battle, "attack 1 1", "power 9D", "rout")
    assert options(battle, "shoot") == []


def test_bo_26_or_after_it_and_again_next_turn():
    battle = position(("KH 2C 3C 4C", "2D - - 9S"), ("3S 9D", ""), draw="AS")
    play(battle, "attack 1 1", "power 9D", "rout", "shoot 4 3S", "done", "done")
    assert "shoot 4 AS" in options(battle)


def test_bo_26_royals_neither_help_nor_protect():
    assert cards_given("2H KH - -", "9S", "AS") == "AS"
    battle = position(("KH - - -", "2D KS - 9S"), ("AS", "3D"))
    assert "shoot 4 AS" in options(battle)


def test_bo_27_archers_in_the_hand_do_not_shoot():
    assert cards_given("KC - - -", "9S", "KH 8S") == ""


def test_bo_27_the_best_archers_count_from_any_lane():
    assert cards_given("9H - - 2H", "9S", "AS") == "AS"
    assert cards_given("AH 2H - -", "9S", "2S", ace_worth=11) == "2S"


def test_bo_27_the_target_goes_to_the_hand_unanswered_and_scores_nothing():
    battle = position(("KH - - -", "2D - - 9S"), ("3S", "3D"))
    play(battle, "shoot 4 3S")
    assert (line(battle, 1), hand(battle, 0)) == ("2D - - 3S", "9S")
    assert (points(battle), battle.owing()) == ((0, 0), [0])


def test_bo_27_royals_count_as_ten():
    assert cards_given("9H - - -", "KS", "6S 7S JS") == "7S JS"
    assert cards_given("JH - - -", "KS", "AS") == "AS"
    assert cards_given("2H - - -", "3S", "KS") == "KS"


@pytest.mark.parametrize("step", ["move 1 2", "regroup 3"])
def test_bo_27_no_arrow_after_a_move_or_a_regroup(step):
    battle = position(("KH - 2C -", "- - - 9S"), ("3S", "3D"))
    assert options(battle, "shoot") == ["shoot 4 3S"]
    play(battle, step)
    assert options(battle, "shoot") == []


def test_an_arrow_that_removes_a_royal_ends_its_help_and_allows_a_rout():
    battle = position(("5H - - -", "4S KS - -"), ("7S 2D", "9S 10S"))
    play(battle, "shoot 2 7S", "attack 1 1", "power KS")
    assert update_for(battle, 1).battle_of.defender.royal == ""
    assert "rout" in options(battle)
