import pytest

from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.position import play, position
from battletable_games.state import Pause
from tests.support.battle_of import discards, hand, line, log, options, points, update_for

FROM_DISCARD = BattleRules(damage_from=DamageFrom.DISCARD)


def infantry_duel(attack, defense, **more):
    """9C attacks 7C, so neither has the advantage."""
    battle = position(("9C - - -", "7C - - -"), (attack, defense), **more)
    play(battle, "attack 1 1")
    return battle


def test_bo_7_the_attacker_lays_one_card_face_down():
    battle = infantry_duel("2D 8H", "3D")
    assert options(battle) == ["power 2D", "power 8H"]
    play(battle, "power 8H")
    attacker = update_for(battle, 1).battle_of.attacker
    assert (battle.owing(), attacker.power, attacker.hidden_count) == ([1], [], 1)
    assert update_for(battle, 0).battle_of.attacker.power == ["8H"]


def test_bo_8_the_attack_is_compulsory():
    assert options(position(("2C 3C - -", "KC - - -"), ("AD", "KD"))) == ["attack 1 1"]


@pytest.mark.parametrize(
    ("enemy", "cards"), [("- KC - -", "AD"), ("KC - - -", "")], ids=["no target", "empty hand"]
)
def test_bo_8_the_attack_is_skipped_when_it_cannot_be_made(enemy, cards):
    assert position(("2C - - -", enemy), (cards, "KD")).phase is Phase.MANEUVER


def test_bo_9_the_defender_defends_with_a_card_or_routs_as_an_interrupt():
    battle = infantry_duel("8H", "3D 4D")
    assert not battle.is_interrupt(0)
    play(battle, "power 8H")
    assert options(battle) == ["power 3D", "power 4D", "rout"]
    assert battle.is_interrupt(1)
    play(battle, "power 3D", through_pauses=False)
    assert update_for(battle, 0).battle_of.defender.power == ["3D"]


def test_bo_10_an_attacker_with_the_advantage_may_add_a_second_card():
    battle = position(("2C - - -", "9S - - -"), ("5D 6D 7D", "3D 4D"))
    play(battle, "attack 1 1", "power 6D")
    assert options(battle) == ["commit", "power 5D", "power 7D"]
    play(battle, "power 5D", "power 3D")
    assert points(battle) == (1, 0)


def test_bo_10_so_may_a_defender():
    battle = position(("9S - - -", "2C - - -"), ("3D 4D", "5D 6D 7D"))
    play(battle, "attack 1 1", "power 3D", "power 6D")
    assert options(battle) == ["commit", "power 5D", "power 7D"]
    play(battle, "power 5D")
    assert points(battle) == (0, 1)


@pytest.mark.parametrize(("second", "count"), [("commit", 1), ("power 5D", 2)])
def test_bo_11_the_defender_waits_and_then_sees_how_many_cards_lie_face_down(second, count):
    battle = position(("2C - - -", "9S - - -"), ("5D 6D 7D", "3D"))
    play(battle, "attack 1 1", "power 6D")
    assert battle.moves(1) == []
    play(battle, second)
    attacker = update_for(battle, 1).battle_of.attacker
    assert (attacker.power, attacker.hidden_count) == ([], count)


def test_bo_11_an_empty_hand_defends_with_the_unit_alone():
    battle = position(("2C - - -", "9C - - -"), ("3D", ""))
    play(battle, "attack 1 1", "power 3D")
    assert options(battle) == ["commit", "rout"]
    play(battle, "commit")
    assert points(battle) == (0, 1)


def test_bo_12_the_cards_are_shown_and_the_table_pauses_before_the_point():
    battle = infantry_duel("8H", "9D")
    notices = play(battle, "power 8H", "power 9D", through_pauses=False)
    assert log(battle, 1, notices)[1:] == ["Bo defends: 7C + 9D = 16.", "Ann shows 9C + 8H = 17."]
    assert update_for(battle, 1).battle_of.attacker.power == ["8H"]
    assert (battle.pause(), points(battle)) == (Pause.REVEAL, (0, 0))


@pytest.mark.parametrize(
    ("power", "score", "lines"),
    [("8H", (1, 0), ("9C - - -", "- - - -")), ("6H", (0, 1), ("- - - -", "7C - - -"))],
)
def test_bo_12_the_higher_total_takes_the_unit_and_the_power_is_discarded(power, score, lines):
    battle = infantry_duel(power, "9D")
    play(battle, f"power {power}", "power 9D")
    assert (points(battle), (line(battle, 0), line(battle, 1))) == (score, lines)
    assert discards(battle) == f"{power} 9D"


def test_bo_13_a_tie_scores_nothing_and_damages_nobody():
    battle = infantry_duel("3C", "5C")
    play(battle, "power 3C", "power 5C")
    assert (points(battle), line(battle, 0), line(battle, 1)) == ((0, 0), "9C - - -", "7C - - -")
    assert discards(battle) == "3C 5C"


def test_bo_14_the_winner_becomes_the_highest_lower_card_of_its_suit_in_its_own_lane():
    battle = position(("- 9D - -", "- - 2C -"), ("4D KD", "6D"))
    play(battle, "attack 2 3", "power 4D", "power KD", "power 6D")
    assert (line(battle, 0), line(battle, 1)) == ("- 6D - -", "- - - -")
    assert discards(battle) == "4D 9D KD"


def test_bo_14_a_winning_defender_is_damaged_too():
    battle = infantry_duel("2C", "KH")
    play(battle, "power 2C", "power KH")
    assert line(battle, 1) == "2C - - -"


def test_bo_14_without_a_lower_card_of_its_suit_the_winner_stays():
    battle = infantry_duel("KC", "8D")
    play(battle, "power KC", "power 8D")
    assert line(battle, 0) == "9C - - -"


@pytest.mark.parametrize(
    ("rules", "unit", "pile"),
    [(BattleRules(), "8C", "2C 4C 5C 9C KC"), (FROM_DISCARD, "5C", "2C 4C 8C 9C KC")],
)
def test_bo_15_the_option_says_where_damage_looks(rules, unit, pile):
    battle = infantry_duel("8C", "2C", discard="4C 5C KC", rules=rules)
    play(battle, "power 8C", "power 2C")
    assert (line(battle, 0), discards(battle)) == (f"{unit} - - -", pile)


def test_bo_15_combat_power_damage_ignores_the_discard_pile():
    battle = infantry_duel("KD", "2D", discard="8C")
    play(battle, "power KD", "power 2D")
    assert line(battle, 0) == "9C - - -"


def test_bo_16_a_rout_gives_the_point_and_costs_the_attacker_the_shown_card():
    battle = position(("- 2H - -", "9C - - -"), ("AD", "KD"))
    notices = play(battle, "attack 2 1", "power AD", "rout")
    assert "Ann shows 2H + AD = 3." in log(battle, 1, notices)
    assert (points(battle), line(battle, 0), line(battle, 1)) == ((1, 0), "- 2H - -", "- - - -")
    assert (discards(battle), hand(battle, 1)) == ("AD", "KD")


@pytest.mark.parametrize("rules", [BattleRules(), FROM_DISCARD])
def test_bo_17_a_rout_causes_no_damage_and_a_queen_returns_nothing(rules):
    battle = position(("9C QC - -", "7C - - -"), ("4C", "KD"), discard="5C", rules=rules)
    play(battle, "attack 1 1", "power 4C", "rout")
    assert (battle.phase, line(battle, 0), hand(battle, 0)) == (Phase.MANEUVER, "9C QC - -", "")
