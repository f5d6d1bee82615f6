import json

import pytest

from tests.support.commands import refusal, run


def test_the_sources_example_in_any_letter_case_with_spaces_or_commas():
    assert run("score", "b7,B7", "g6, r8", "B9").stdout.splitlines() == [
        "Same number          2  B7 B7",
        "Blue                 2  B7 B7 B9",
        "Straight             6  G6 B7 R8 B9",
        "Total               10",
    ]


def test_json_follows_a_rules_file(tmp_path):
    file = tmp_path / "nos règles.toml"
    file.write_text("straight = [7, 10, 15]\r\n", encoding="utf-16")
    scored = json.loads(run("score", "B7 B7 G6 R8 B9", "--rules", file, "--json").stdout)
    assert (scored["total"], scored["cards"]) == (11, ["B7", "B7", "G6", "R8", "B9"])
    straight = {"category": "straight", "cards": ["G6", "B7", "R8", "B9"], "points": 7}
    assert scored["categories"][-1] == straight


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("B7 X9", "'X9' is not a card"),
        ("W7 W7", "only 1 of W7"),
        ("R1 R2 R3 R4 R5 R6 R7", "1 to 6 score cards, not 7"),
        (",", "1 to 6 score cards, not 0"),
    ],
)
def test_an_impossible_hand_is_refused(cards, cause):
    assert cause in refusal("score", cards)


def test_the_other_games_rules_are_refused(tmp_path):
    file = tmp_path / "lanes.toml"
    file.write_text("ace_worth = 11")
    assert "for battle-of" in refusal("score", "B7", "--rules", file)
