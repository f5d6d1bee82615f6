"""How the board and the tutorial look."""

import pytest

from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.state import SPECTATOR
from battletable_tui.tutorial.screen import TutorialScreen
from tests.support.battle_of_scenes import scene_after
from tests.tui.harness import SMALL, LocalGame, Still, at_table, press, showing, until
from tests.tui.snapshots import assert_snapshot, every_look

ATTACKED = ("attack 4 3", "power 8C", "power 4S")
FOUGHT = ("attack 1 2", "power 5D", "power 8H", "commit", "power 10S")
MOMENTS = {
    "deploy": (lambda: LocalGame(BATTLE_OF, seed=3), ["7", "2"]),
    "aim": (lambda: Still(scene_after(points=(3, 5), turn=7)), ["1", "right"]),
    "defend": (lambda: Still(scene_after(*ATTACKED, active_seat=1, points=(3, 5), turn=8)), ["5"]),
    "damage": (lambda: Still(scene_after(*FOUGHT, points=(3, 5), turn=7)), []),
}


@every_look
@pytest.mark.parametrize("moment", MOMENTS)
async def test_the_board(moment, size, colour):
    source, keys = MOMENTS[moment]
    async with at_table(source(), size, colour=colour) as pilot:
        await press(pilot, *keys)
        assert_snapshot(pilot.app, f"battle-of-{moment}")


async def test_an_arrow_in_the_light_theme():
    async with at_table(Still(scene_after()), SMALL, theme="light") as pilot:
        await press(pilot, "a", "1")
        assert_snapshot(pilot.app, "battle-of-arrow-light")


async def test_a_spectator_in_ascii():
    scene = scene_after(*ATTACKED, active_seat=1, viewer=SPECTATOR)
    async with at_table(Still(scene), SMALL, ascii_only=True) as pilot:
        assert_snapshot(pilot.app, "battle-of-spectator-ascii")


@every_look
async def test_a_lesson(size, colour):
    async with showing(lambda: TutorialScreen("battle-of", beat=0), size, colour=colour) as pilot:
        screen = pilot.app.screen
        for key in (">", "enter", "h"):
            await until(pilot, lambda: screen.is_at_rest and screen.board.has_focus)
            await press(pilot, key)
        assert_snapshot(pilot.app, "battle-of-lesson")
