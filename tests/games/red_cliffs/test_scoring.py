import random

import pytest

from battletable_games.red_cliffs.engine.cards import deck
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.engine.scoring import (
    points_table,
    score_lines,
    tally_of,
    tally_points,
)
from battletable_games.red_cliffs.engine.stack import stacked
from tests.support.red_cliffs import cards, rules


def scored(text):
    lines = score_lines(cards(text), DEFAULT_RULES)
    return ", ".join(f"{line.category.name.lower()} {line.points}" for line in lines)


def test_rc_32_the_sources_example_scores_10():
    assert scored("B7 B7 G6 R8 B9") == "same_number 2, blue 2, straight 6"


@pytest.mark.parametrize(
    ("category", "text", "points"),
    [
        ("same_number", "R5 R5 B5 B5 G5 G5", [0, 2, 5, 9, 14, 20]),
        ("same_beauty", "Rma Rma Bma Bma Gma Gma", [0, 2, 4, 7, 11, 16]),
        ("any_beauties", "Rwa Bda Gma Wds Rda Bma", [0, 1, 2, 4, 6, 9]),
        ("red", "R0 R2 R4 R6 R8 Rwa", [0, 0, 2, 4, 7, 10]),
        ("blue", "B0 B2 B4 B6 B8 Bwa", [0, 0, 2, 4, 7, 10]),
        ("green", "G0 G2 G4 G6 G8 Gwa", [0, 0, 2, 4, 7, 10]),
        ("white", "W0 W2 W4 W6 W8 Wwa", [0, 0, 3, 6, 10, 15]),
        ("black", "TZQ TZQ TZQ TZQ TZQ TZQ", [0, 0, 3, 6, 10, 15]),
        ("different_colours", "R1 B3 G5 W7 TZQ R9", [0, 0, 0, 2, 5, 5]),
        ("straight", "R4 B5 G6 R7 B8 G9", [0, 0, 0, 6, 10, 15]),
    ],
)
def test_rc_32_the_score_table(category, text, points):
    for size, expected in enumerate(points, 1):
        lines = score_lines(cards(" ".join(text.split()[:size])), DEFAULT_RULES)
        assert (
            sum(each.points for each in lines if each.category.name.lower() == category) == expected
        )


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("R4 B5 G0 R7", ""),
        ("R4 B5 TZQ R7", ""),
        ("R4 TZQ", ""),
        ("Rwa TZQ", ""),
        ("R1 R5 TZQ", ""),
        ("TZQ TZQ", ""),
        ("R0 B0 R5 R9", "same_number 2, red 2"),
        ("R7 B8 G9 Rwa", ""),
    ],
)
def test_rc_32_nothing_is_wild(text, lines):
    assert scored(text) == lines


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("R1 B1 R5 B5 G5", "same_number 2, same_number 5"),
        ("Rwa Bwa Rda Gda", "same_beauty 2, same_beauty 2, any_beauties 4"),
        ("R0 B1 G2 R3 B4", "straight 10"),
        ("R1 B2 G2 R3 B4", "same_number 2, straight 6"),
        ("R1 B3 G5 TZQ", "different_colours 2"),
    ],
)
def test_rc_33_groups_score_apart_and_a_straight_once(text, lines):
    assert scored(text) == lines


def test_the_quick_sum_equals_the_lines_under_any_table():
    dice = random.Random(1)
    for _ in range(40):
        rows = [tuple(dice.randrange(100) for _ in row) for row in DEFAULT_RULES.score_table]
        changed = rules(score_table=tuple(rows))
        table = points_table(changed)
        for _ in range(100):
            # From neighbouring faces, or large groups and straights would hardly come up.
            start = dice.randrange(108)
            near = deck(with_event=False)[start : start + dice.choice([8, 24, 48, 116])]
            held = dice.sample(near, dice.randint(0, 6))
            lines = score_lines(held, changed)
            assert tally_points(tally_of(stacked(held)), table) == sum(
                line.points for line in lines
            )
