"""A banner is news only until play moves on, and leaves the round in sight."""

import re

import pytest

from battletable_games.chance_sources import SeededChance
from battletable_games.playthrough import SceneBuilder
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.notation import parse_move
from battletable_games.red_cliffs.position import position
from battletable_tui.red_cliffs.selection import Selection
from tests.support.names import NAMES
from tests.tui.red_cliffs.test_layout import drawn


def headers(state, *steps):
    """Seat 0's top row after each step: a move, or "go" to end a pause."""
    stage, chance = SceneBuilder(RED_CLIFFS, DEFAULT_RULES, NAMES[:3], 0), SeededChance(0)
    for step in steps:
        if step == "go":
            notices = state.proceed(chance)
        else:
            notices = state.play(state.owing()[0], parse_move(step), chance)
        yield drawn(Selection(stage.scene(state, notices)), 80, 20).plain.splitlines()[0]


@pytest.mark.parametrize(
    ("hands", "options", "steps", "flags"),
    [
        (
            ("R1", "R0 B3 B4 B5", "W1 W9"),
            {"active_seat": 1, "draw": "Bwa Gwa G1 W2 W7 G9 G8"},
            "play R0, raid 0, set B3 B4 B5 keep B4, end, go",
            "- RAID RAID Earlier Earlier",
        ),
        (
            ("R1", "R7 B7", "W1 W9"),
            {"active_seat": 2, "b": "G7", "peng": True, "draw": "G4"},
            "peng R7 B7 G7 from B keep B7, go, discard W1 B",
            "- PENG! -",
        ),
        (
            ("R1", "B0 R5", "W1 W9"),
            {"active_seat": 1, "draw": "Event G1 G9 Gwa W3 B8 R2"},
            "play B0, end",
            "EVENT -",
        ),
    ],
    ids=["raid", "peng", "event"],
)
def test_a_banner_ends_with_its_turn_or_the_next_players_move(hands, options, steps, flags):
    rows = list(headers(position(*hands, **options), *steps.split(", ")))
    found = [re.search("RAID|PENG!|EVENT|Earlier", row) for row in rows]
    assert [match[0] if match else "-" for match in found] == flags.split()
    assert all("Round 1" in row and "…" not in row for row in rows), rows
