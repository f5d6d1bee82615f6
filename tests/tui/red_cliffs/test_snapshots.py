"""How the board looks. See tests/tui/snapshots.py for how to record them."""

from battletable_tui.tutorial.screen import TutorialScreen
from tests.support.red_cliffs_scenes import HAND, scene_of, table
from tests.tui.harness import Still, at_table, press, showing, strange_glyphs, until
from tests.tui.snapshots import assert_snapshot, every_look

#: Seven, the two cards of a Draw step, and one more for each of six Musters.
LARGEST_HAND = "R0 R0 G2 B3 G3 R4 G4 B6 R7 R7 W7 B8 B9 Bda TZQ"


async def assert_looks_right(name, scene, keys, size, colour):
    async with at_table(Still(scene), size, colour=colour) as pilot:
        await press(pilot, *keys)
        assert not pilot.app.screen.board.drawn().overflowed
        assert not strange_glyphs(pilot.app)
        assert_snapshot(pilot.app, f"red-cliffs-{name}")


@every_look
async def test_a_turn(size, colour):
    await assert_looks_right("turn", scene_of(table(HAND)), "2", size, colour)


@every_look
async def test_keeping_a_card(size, colour):
    await assert_looks_right("keep", scene_of(table(HAND)), "m", size, colour)


@every_look
async def test_nine_seats_the_largest_hand_and_a_peng(size, colour):
    state = table(LARGEST_HAND, 9, team_size=3, peng=True, active_seat=5, last_lap=True)
    await assert_looks_right("peng", scene_of(state), "", size, colour)


@every_look
async def test_the_end_of_a_round(size, colour):
    state = table("B3 R4", 6, team_size=2, last_lap=True, starter=1, draw="R5 G6 B2 W7")
    await assert_looks_right("scores", scene_of(state, "end"), "", size, colour)


@every_look
async def test_the_tutorial(size, colour):
    async with showing(lambda: TutorialScreen("red-cliffs"), size, colour=colour) as pilot:
        screen = pilot.app.screen
        await until(pilot, lambda: screen.is_at_rest and screen.board.has_focus)
        await press(pilot, "enter")
        await until(pilot, lambda: screen.scene.prompt)
        await press(pilot, "2")
        assert_snapshot(pilot.app, "red-cliffs-tutorial")
