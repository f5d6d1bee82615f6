import contextlib
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.errors import GameError, RulesError
from battletable_games.house_rules.file import export_rules, game_of, load_rules, parse_rules
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, AbilityKind, Category, Effect
from battletable_games.registry import GAMES

FIXTURES = Path(__file__).parent / "fixtures"
HOUSE_RULES_PAGE = Path(__file__).parents[2] / "docs" / "house-rules.md"
RED_CLIFFS, BATTLE_OF = GAMES["red-cliffs"], GAMES["battle-of"]
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def changes(text):
    game, rules = parse_rules(text)
    return game.rule_changes(rules)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "Règles de la maison.TOML"


@each_game
def test_the_exported_defaults_load_back_equal(game, file):
    file.write_text(export_rules(game), encoding="ascii")
    assert load_rules(file) == (game, game.default_rules)


@each_game
def test_each_exported_line_can_stand_alone(game):
    lines = [line for line in export_rules(game).splitlines() if re.match(r"(?!format)\w", line)]
    assert len(lines) >= 5
    for line in lines:
        assert parse_rules(line) == (game, game.default_rules), line


def test_each_category_is_a_line_that_starts_with_its_name_and_has_a_mark():
    for category in Category:
        assert re.search(rf"(?m)^{category.name.lower()} = \[.*\(H\)$", export_rules(RED_CLIFFS))


def test_a_red_cliffs_file_of_format_1_still_opens():
    game, rules = load_rules(FIXTURES / "red-cliffs-format-1.toml")
    assert game is RED_CLIFFS
    assert [points for row in rules.score_table for points in row] == list(range(1, 41))
    assert rules.levels == (0, 10, 100)
    assert [rules.target(*table) for table in [(4, 4), (4, 2), (6, 2), (2, 2)]] == [
        *range(101, 105)
    ]
    assert (rules.max_actions, rules.max_turns, rules.max_rounds) == (2, 3, 4)
    assert " ".join(f"{action.effect.name}{action.amount}" for action in rules.actions) == (
        "MUSTER3 RAID2 NONE0 SALVAGE2 REDEPLOY0 MUSTER1 RAID1 MUSTER2"
    )
    assert (rules.event_enabled, rules.event_name, rules.event_piles) == (
        False,
        "East Wind",
        (0, 2),
    )
    assert {
        card.name: " ".join(f"{each.kind.name}{each.amount}" for each in card.abilities)
        for card in rules.commands
    } == {
        "Cáo Cāo": "PENG_REFILL0 HAND_LIMIT2 EXTRA_DRAW3",
        "Sun Quan": "WIDE_STRAIGHTS4 WILD_ZEROS0 PENG_ANY_SET0",
        "Liu Bei": "SET_DRAW2 HOLD_SCORE5 FULL_BONUS6",
        "Zhou Yu": "",
        "Lu Su": "ROUND_BONUS7 EXTRA_DEAL1 PENG_DRAW2 EXTRA_SETS3",
    }


def test_a_battle_of_file_of_format_1_still_opens():
    loaded = load_rules(FIXTURES / "battle-of-format-1.toml")
    assert loaded == (BATTLE_OF, BattleRules(5, 11, DamageFrom.DISCARD, 2))


def test_a_file_changes_only_what_it_names():
    assert changes("straight = [7, 10, 15]") == ["Straight: 7, 10, 15 (usually 6, 10, 15)"]
    base = replace(DEFAULT_RULES, max_rounds=3)
    assert parse_rules("long_game = true", base=base).rules == replace(base, long_game=True)
    assert parse_rules("", BATTLE_OF) == (BATTLE_OF, BattleRules())


def test_a_plain_first_game():
    text = "actions.enabled = false\nevent.enabled = false\ncommands.enabled = false"
    assert changes(text) == ["No actions", "No Event", "No Command cards"]


def test_a_command_card_is_renamed_changed_added_or_dropped_by_its_number():
    usual = DEFAULT_RULES.commands
    rules = parse_rules(
        """commands.1.name = "Cao Cao"
        commands.2.abilities = { full_bonus = true, hand_limit = false, set_draw = 0 }
        commands.3.enabled = false
        commands.20.name = "Blank" """
    ).rules
    renamed, changed, *others, added = rules.commands
    assert (renamed.name, renamed.abilities) == ("Cao Cao", usual[0].abilities)
    assert changed.name == usual[1].name
    assert [(a.kind, a.amount) for a in changed.abilities] == [(AbilityKind.FULL_BONUS, 2)]
    assert (tuple(others), added.name, added.abilities) == (usual[3:], "Blank", ())


def test_an_amount_left_standing_beside_an_effect_without_one_is_ignored():
    rules = parse_rules('actions.red_zero = { effect = "none", amount = 1 }').rules
    assert (rules.actions[0].effect, rules.actions[0].amount) == (Effect.NONE, 0)


CLEAN = """\
game = "red-cliffs"
same_number = [3, 5, 9, 14, 20]
long_game = true
event.name = "Été # True"
event.piles = ["A"]
actions.warrior.effect = "muster"
"""


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n"), "utf-16"),
        (CLEAN.replace("\n", "\r\n\r\n"), "cp1252"),
        (CLEAN.upper().replace("ÉTÉ # TRUE", "Été # True"), "utf-8"),
        (CLEAN.title(), "utf-8"),
        (unicodedata.normalize("NFD", CLEAN).replace(" ", "\u00a0"), "utf-8"),
        (CLEAN.replace("event.name", "Event.Name").replace("same_", "same-"), "utf-8"),
        (re.sub('"(.*)"', r"“\1”", CLEAN).replace(" = ", "\u00a0=\t"), "cp1252"),
        ("# It's \"ours\n" + CLEAN.rstrip(), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, encoding, file):
    file.write_bytes(text.encode(encoding))
    assert load_rules(file) == parse_rules(CLEAN)
    assert load_rules(file).rules.event_name == "Été # True"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stright = [7, 10, 15]", "no key 'stright'. Did you mean 'straight'?"),
        ("different_colors = [2, 5]", "Did you mean 'different_colours'?"),
        ("ace_wort = 11", "no key 'ace_wort'. Did you mean 'ace_worth'?"),
        ('gaem = "battle-of"', "Did you mean 'game'?"),
        ("event.nmae = 'x'", "Did you mean 'event.name'?"),
        ("commands.1.abilities.hand_limt = 1", "Did you mean 'commands.1.abilities.hand_limit'?"),
        ("commands.1.hand_limit = 1", "Did you mean 'commands.1.abilities.hand_limit'?"),
        ("commands.Rally.name = 'x'", "no key 'commands.rally'. The keys there are enabled, 1, 2"),
        (
            "[score]\nstraight = [7, 10, 15]",
            "Did you mean 'straight'? It goes above any [heading].",
        ),
        ("[event]\nlong_game = true", "Did you mean 'long_game'?"),
        ("xyzzy = 1", "`battletable rules --export` lists the keys."),
        ("red = [1, 2, 3, 4]\nace_worth = 2", "is a key of"),
        ("straight = 7", "straight must be a list in square brackets, not 7"),
        (
            'straight = [7, "x", 15]',
            "each value of straight must be a whole number, not the text 'x'",
        ),
        ("target_alone = 20.5", "target_alone must be a whole number, not 20.5"),
        ("target_alone = true", "target_alone must be a whole number, not true"),
        ('long_game = "no"', "long_game must be true or false, not the text 'no'"),
        ("event = false", "event must be a table of keys, such as event.enabled, not false"),
        ("straight = [7, 10]", "straight needs 3 values, one for each size from 4 to 6, and has 2"),
        ("straight = []", "straight needs 3 values"),
        ("red = [1, 2, 3, -4]", "red must be from 0 to 99, not -4"),
        ("levels = [0, 6, 3]", "levels must rise, but 3 follows 6"),
        ("levels = [3, 6]", "levels must start with 0"),
        ("levels = []", "levels must start with 0"),
        ("max_rounds = 1_000_000", "max_rounds must be from 1 to 100, not 1000000"),
        ("levels = [0, 99999999999999999999]", "levels has a number that is far too large"),
        pytest.param(f"ace_worth = {'9' * 900}", "ace_worth has a number that is far", id="huge"),
        ("points_to_win = 0", "points_to_win is 0, and must be from 1 to 20"),
        ('damage_from = "hand"', "must be one of 'combat-power', 'discard', not 'hand'"),
        ("actions.warrior.effect = 3", "actions.warrior.effect must be one of 'none', 'raid'"),
        ("actions.damsel.amount = 2", "actions.damsel.amount takes no number"),
        ("event.piles = []", "event.piles must name at least one"),
        ('event.piles = ["B", "b"]', "each only once"),
        ('event.name = "\\u001b[2J"', "event.name has a control character (U+001B)"),
        ('event.name = " "', "event.name is empty"),
        (f'commands.2.name = "{"x" * 25}"', "card 2 has 25 characters, and the limit is 24"),
        ('commands.2.name = "rally"', "two cards named 'Rally'"),
        ("commands.10.abilities = {}", "commands.10 is a new card, and needs a name"),
        ("commands.1.abilities.hand_limit = 40", "hand_limit of 'Rally' must be from 1 to 4"),
        ("".join(f"commands.{n}.enabled = false\n" for n in range(1, 10)), "1 to 32 cards"),
        ('game = "chess"', "game must be one of 'red-cliffs', 'battle-of', not 'chess'"),
        ("format = 2\nnew_key = 1", "format 2 needs a newer version"),
        ("\nlong_game = yes", "line 2 is not valid TOML (invalid value): long_game = yes"),
        ("red = [1, 2, 3, 4]\nred = [1, 2, 3, 5]", "line 2 is not valid TOML (this key is already"),
        ("red = [1, 2, 3, 4]\nRED = [1, 2, 3, 5]", "red is given twice"),
        ("levels = [0, 3,\n", "line 1 is not valid TOML"),
        ('"\\u001b[31m" = 1', "no key '[31m'"),
        pytest.param("levels = " + "[\n" * 5000, "nested too deeply", id="deep"),
        pytest.param("a." * 20_000 + "a = 1", "line 1 is longer than", id="long"),
        pytest.param("#" * 70_000, "over the limit of 64 KiB", id="large"),
    ],
)
def test_a_fault_is_one_short_line_with_the_file_and_the_key_or_line(text, message, file):
    file.write_text(text, encoding="utf-8")
    with pytest.raises(GameError) as raised:
        load_rules(file)
    said = str(raised.value)
    assert message in said
    assert said.startswith(f"{file}: ")
    assert said.isprintable()
    assert len(said) < len(str(file)) + 200


@pytest.mark.parametrize("text", ['game = "battle-of"', "ace_worth = 11"])
def test_the_other_games_file_is_refused(text):
    with pytest.raises(RulesError, match="for battle-of, and the game is red-cliffs"):
        parse_rules(text, RED_CLIFFS)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("ace_worth = 0", BATTLE_OF),
        ('game = "red-cliffs"\nred = [', RED_CLIFFS),
        ('[project]\nname = "x"', None),
        ('game = "chess"', None),
        ("\0\0\0", None),
    ],
)
def test_rules_files_are_told_from_other_files_even_with_faults(text, game, file):
    file.write_text(text, encoding="utf-8")
    assert game_of(file) is game


@each_game
def test_any_damage_to_a_file_gives_rules_or_a_rules_error(game):
    words = re.findall(r"\w+|\W", re.sub("#.*", "", export_rules(game)))
    odd = ["-1", "1e9", "nan", "1979-05-27", "[]", "{}", "[[x]]", "[{a=1}]", '"""', "“", "\\"]

    @settings(max_examples=300)
    @given(
        st.integers(0, len(words)),
        st.integers(0, 4),
        st.lists(st.sampled_from(words) | st.sampled_from(odd) | st.text(max_size=3), max_size=3),
    )
    def check(at, cut, inserted):
        with contextlib.suppress(RulesError):
            found, rules = parse_rules("".join(words[:at] + inserted + words[at + cut :]))
            assert found.read_rules(found.write_rules(rules)) == rules

    check()


def test_the_manuals_examples_load_and_it_lists_every_key():
    page = HOUSE_RULES_PAGE.read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```toml\n(.*?)```", page)
    assert len(examples) >= 3
    assert all(changes(example) for example in examples)
    keys = {key for game in GAMES.values() for key in re.findall(r"(\w+) = ", export_rules(game))}
    assert {key for key in keys if not key.isdigit() and key not in page} == set()
