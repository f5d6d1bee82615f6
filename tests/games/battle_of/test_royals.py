import pytest

from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.position import play, position
from tests.support.battle_of import discards, hand, line, options, points, update_for


def attack(lines, hands, *moves, **more):
    battle = position(lines, hands, **more)
    play(battle, "attack 1 1", *moves)
    return battle


def test_bo_21_a_jack_exchanges_the_unit_once_for_a_higher_card_of_its_suit():
    battle = attack(("5C JC - -", "7C - - -"), ("4C 6C 9C KD", "2D"))
    assert options(battle, "jack") == ["jack 6C", "jack 9C"]
    play(battle, "jack 6C")
    assert (line(battle, 0), options(battle, "jack")) == ("6C JC - -", [])


def test_bo_21_not_after_combat_power():
    battle = attack(("5C JC - -", "7S - - -"), ("2D 9C", "3D"), "power 2D")
    assert options(battle) == ["commit", "power 9C"]


def test_bo_21_a_defenders_jack_comes_after_the_attackers_cards():
    battle = attack(("9C - - -", "2C JC - -"), ("5D", "10C 6D"), "power 5D", "jack 10C", "power 6D")
    assert (points(battle), hand(battle, 1)) == ((0, 1), "2C")


def test_bo_22_a_queen_returns_one_card_of_the_units_suit():
    battle = attack(("2C QC - -", "7S - - -"), ("8C 9C", "3D"), "power 8C", "power 9C", "power 3D")
    assert options(battle) == ["queen 8C", "queen 9C", "done"]
    play(battle, "queen 9C")
    assert (battle.phase, hand(battle, 0), discards(battle)) == (Phase.MANEUVER, "9C", "3D 8C")


def test_bo_22_she_may_be_left_unused():
    battle = attack(("2C QC - -", "7C - - -"), ("9C", "3D"), "power 9C", "power 3D", "done")
    assert (battle.phase, hand(battle, 0), discards(battle)) == (Phase.MANEUVER, "", "3D 9C")


def test_bo_23_a_king_adds_a_card_of_the_suit_face_up():
    battle = attack(("2C KC - -", "7C - - -"), ("5D 6C 9H", "5H"))
    assert options(battle, "king") == []
    play(battle, "power 5D")
    assert options(battle) == ["commit", "king 6C"]
    play(battle, "king 6C")
    attacker = update_for(battle, 1).battle_of.attacker
    assert (attacker.power, attacker.king_card, attacker.hidden_count) == (["6C"], "6C", 1)
    play(battle, "power 5H")
    assert points(battle) == (1, 0)


@pytest.mark.parametrize(
    ("first", "then"), [("5D", ["commit", "power 6C"]), ("6C", ["commit", "power 5D", "power 9H"])]
)
def test_bo_23_one_of_a_defenders_two_cards_is_of_the_suit(first, then):
    battle = attack(("7C - - -", "2C KC - -"), ("5H", "5D 6C 9H"), "power 5H", f"power {first}")
    assert options(battle) == then


@pytest.mark.parametrize(
    ("lines", "may_rout"),
    [
        (("9C - - -", "5S - - JS"), False),
        (("9C - - -", "KS - - -"), False),
        (("9C - - -", "5S - - KD"), True),
        (("9C - - KS", "5S - - -"), True),
    ],
)
def test_bo_24_ones_own_royal_of_the_suit_forbids_a_rout(lines, may_rout):
    assert ("rout" in options(attack(lines, ("2D", "3D QS"), "power 2D"))) is may_rout


def test_bo_24_even_with_an_empty_hand():
    assert options(attack(("9C - - -", "5S JS - -"), ("2D", ""), "power 2D")) == ["commit"]


@pytest.mark.parametrize(
    ("units", "royal"),
    [
        ("5C JC QC KC", "KC"),
        ("5C QC JC KD", "QC"),
        ("5C KD - -", ""),
        ("JC KC - -", ""),
        ("KC - - -", ""),
    ],
)
def test_bo_25_only_the_highest_royal_of_the_suit_helps_and_never_a_royal(units, royal):
    battle = attack((units, "7C - - -"), ("2D", "3D"))
    assert update_for(battle, 1).battle_of.attacker.royal == royal


def test_bo_25_a_jack_may_bring_in_a_king_who_does_not_help_and_the_old_unit_is_power():
    battle = attack(("5C JC - -", "7C - - -"), ("KC 9C", "2D"), "jack KC", "power 5C")
    assert (battle.owing(), line(battle, 0)) == ([1], "KC JC - -")
    play(battle, "power 2D")
    assert (points(battle), line(battle, 0)) == ((1, 0), "5C JC - -")


@pytest.mark.parametrize(("answer", "score"), [("2D", (1, 0)), ("4D", (0, 0)), ("9D", (0, 1))])
def test_bo_25_a_queen_works_on_a_win_a_tie_and_a_loss(answer, score):
    moves = ("power 9C", f"power {answer}", "queen 9C")
    battle = attack(("2C QC - -", "7C - - -"), ("9C", answer), *moves)
    assert (points(battle), hand(battle, 0)) == (score, "9C")


def test_bo_25_a_queen_returns_neither_the_enemys_card_nor_another_suit():
    battle = attack(("2C QC - -", "7C - - -"), ("KD", "3C"), "power KD", "power 3C")
    assert battle.phase is Phase.MANEUVER


@pytest.mark.parametrize(
    ("damage_from", "phase", "unit"),
    [(DamageFrom.COMBAT_POWER, Phase.MANEUVER, "8C"), (DamageFrom.DISCARD, Phase.QUEEN, "9C")],
)
def test_bo_25_damage_takes_the_card_that_the_queen_wanted(damage_from, phase, unit):
    rules = BattleRules(damage_from=damage_from)
    battle = attack(("9C QC - -", "7C - - -"), ("8C", "2D"), "power 8C", "power 2D", rules=rules)
    assert (battle.phase, line(battle, 0), hand(battle, 0)) == (phase, f"{unit} QC - -", "")


def test_bo_25_with_two_queens_the_attacker_chooses_first():
    battle = attack(("2D QD - -", "3H QH - -"), ("9D", "5H"), "power 9D", "power 5H")
    assert (options(battle), battle.is_interrupt(0)) == (["queen 9D", "done"], False)
    play(battle, "queen 9D")
    assert (options(battle), battle.is_interrupt(1)) == (["queen 5H", "done"], True)
    play(battle, "queen 5H")
    assert (hand(battle, 0), hand(battle, 1), battle.owing()) == ("9D", "5H", [0])


@pytest.mark.parametrize(
    "cards", [("power 3D", "power 4D", "king 5C"), ("power 3D", "king 5C", "power 4D")]
)
def test_bo_25_a_king_with_the_advantage_makes_three_cards(cards):
    battle = attack(("2C KC - -", "7S - - -"), ("3D 4D 5C 6C", "6H"), *cards[:2])
    assert options(battle) in (["commit", "king 5C", "king 6C"], ["commit", "power 4D", "power 6C"])
    play(battle, cards[2])
    assert update_for(battle, 1).battle_of.attacker.hidden_count == 2
    play(battle, "power 6H")
    assert points(battle) == (1, 0)


def test_bo_25_a_defender_can_have_three_cards_too():
    moves = ("power 6H", "power 3D", "power 4D")
    battle = attack(("7S - - -", "2C KC - -"), ("6H", "3D 4D 5C 6C 9D"), *moves)
    assert options(battle) == ["commit", "power 5C", "power 6C"]
    play(battle, "power 5C")
    assert points(battle) == (0, 1)
