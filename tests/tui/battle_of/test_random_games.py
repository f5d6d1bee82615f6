"""Promises that hold at every moment of random games. No screen is needed, so many are tried."""

import random
from contextlib import suppress

import pytest

from battletable_coach.battle_of.waiting import waiting_text
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.view import Phase
from battletable_games.chance_sources import SeededChance
from battletable_games.state import SPECTATOR
from battletable_tui.battle_of.lanes import draw_lanes
from battletable_tui.battle_of.layout import LEAST_ROWS, lay_out
from battletable_tui.battle_of.painting import paint
from battletable_tui.battle_of.picture import Picture
from battletable_tui.battle_of.report_box import draw_report
from battletable_tui.battle_of.selection import BUTTONS, ROWS, Button, Selection
from battletable_tui.battle_of.sides import draw_sides
from battletable_tui.look.ascii_filter import STAND_INS
from battletable_tui.look.canvas import Canvas
from tests.support.battle_of_scenes import asks, moments

ROOMS = [(80, LEAST_ROWS), (80, 17), (80, 18), (80, 20), (99, 31), (100, 32), (104, 36), (200, 60)]


def wander(selection, choices):
    """One key or click at random, and the moves that it sends."""
    with suppress(PickError):
        spot = choices.choice([spot for row in ROWS for spot in selection.spots(row)])
        match choices.randrange(6):
            case 0:
                selection.step(*choices.choice([(1, 0), (-1, 0), (0, 1), (0, -1)]))
                return ()
            case 1:
                return selection.press(choices.choice(list(Button)))
            case 2:
                spot = selection.entered()
        return selection.press(Button(spot.at)) if spot.row == BUTTONS else selection.pick(spot)
    return ()


def test_whatever_is_picked_only_legal_moves_are_sent():
    choices, sent = random.Random(1), 0
    for state, scene in asks(range(6)):
        selection = Selection(scene)
        for _ in range(12):
            trial = state.copy()
            for move in wander(selection, choices) or ():
                trial.play(0, move, SeededChance(0))
                sent += 1
            assert selection.cursor in selection.spots(selection.cursor.row)
            assert len(paint(selection.draft.prompt())) <= 60
    assert sent > 500


def test_every_offered_move_can_be_pointed_at():
    for _, scene in asks(range(4)):
        for move in scene.moves:
            (selection := Selection(scene)).point_along([move])
            entered = selection.entered()
            if entered.row == BUTTONS and Button.KING not in selection.buttons():
                assert selection.press(Button(entered.at))[0] == move
            else:
                assert scene.view.phase in (Phase.DEPLOY, Phase.POWER)


@pytest.mark.parametrize(
    ("seed", "viewer", "open_hands"), [(0, 0, 0), (1, 1, 1), (2, SPECTATOR, 0)]
)
def test_every_moment_fits_every_room_in_glyphs_that_ascii_mode_knows(seed, viewer, open_hands):
    choices = random.Random(seed)
    for _, scene in moments(seed, viewer, open_hands):
        selection, (width, height) = Selection(scene), choices.choice(ROOMS)
        for _ in range(4 if scene.prompt else 0):
            wander(selection, choices)
        canvas = Canvas(width, height)
        picture = Picture(selection, lay_out(width, height, width >= 100 and height >= 32))
        for draw in (draw_sides, draw_lanes, draw_report):
            draw(canvas, picture)
        text = "\n".join([*(row.plain for row in canvas.rows), paint(waiting_text(scene)).plain])
        assert not canvas.overflowed, text
        assert {glyph for glyph in text if not glyph.isascii()} <= set(STAND_INS)
