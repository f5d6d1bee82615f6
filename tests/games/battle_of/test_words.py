from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.battle_of.notation import parse_card
from battletable_games.battle_of.position import play, position
from battletable_games.battle_of.words.cards import explain_card, explain_damage
from tests.support.battle_of import log, update_for

HOUSE = BattleRules(points_to_win=5, ace_worth=11, damage_from=DamageFrom.DISCARD, arrow_range=2)


def test_a_skirmish_reads_as_a_story():
    battle = position(("- 6D KD -", "8C - - -"), ("2S 9H 4D", "10S"))
    notices = play(battle, "attack 2 1", "power 9H", "king 4D", "commit", "power 10S")
    assert log(battle, 1, notices) == [
        "Ann attacks Infantry 8C in lane 1 with Cavalry 6D from lane 2. "
        "The attacker has the advantage.",
        "Ann lays 1 card face down, and 4D for the King.",
        "Bo defends: 8C + 10S = 18.",
        "Ann shows 6D + 4D + 9H = 19.",
        "Ann takes Infantry 8C, and has 1 point.",
        "Ann's Cavalry 6D is damaged to 4D.",
        "9H and 10S are discarded.",
    ]


def test_a_defender_is_told_the_odds_and_each_total():
    battle = position(("9C - - -", "7C - - -"), ("2S", "AD KH"), rules=HOUSE)
    play(battle, "attack 1 1", "power 2S")
    prompt = update_for(battle, 1).prompt
    assert (
        prompt.text == "Ann attacks your Infantry 7C: 9 shown, plus 1 hidden card. Defend or Rout?"
    )
    assert [option.label for option in prompt.options] == [
        "Add AD in defence (total 18)",
        "Add KH in defence (total 17)",
        "Rout: give up Infantry 7C",
    ]


def test_explanations_follow_the_tables_rules():
    text = " ".join(explain_card(parse_card("AH"), HOUSE))
    assert "worth 11" in text and "at most 2 less" in text
    assert "over nobody; Cavalry and Infantry have it over them" in text
    assert "discard pile" in explain_damage(HOUSE)
    assert "Combat Power" in explain_damage(BattleRules())


def test_the_rulebook_follows_the_tables_rules():
    text = BATTLE_OF.rulebook_text(HOUSE)
    for phrase in ("first has 5 points", "Ace is worth 11", "most 2 less", "Damage looks in the d"):
        assert phrase in text


def test_rule_changes_list_only_the_differences():
    assert BATTLE_OF.rule_changes(BattleRules()) == []
    assert BATTLE_OF.rule_changes(BattleRules(points_to_win=5)) == ["Points to win: 5 (usually 9)"]
    assert len(BATTLE_OF.rule_changes(HOUSE)) == 4


def test_bo_28_a_changed_value_is_not_passed_off_as_the_designers():
    changed = BATTLE_OF.rulebook_text(BattleRules(points_to_win=5))
    assert "## Changed at this table" in changed
    assert "- Points to win: 5 (usually 9)" in changed
    assert "Changed at this table" not in BATTLE_OF.rulebook_text(BattleRules())
