"""Every game's tutorial, from its first lesson to the offer of a game."""

from importlib import import_module

import pytest

from battletable_coach.lesson import Do
from battletable_coach.lesson_run import LessonRun
from battletable_games.manifest import manifests
from battletable_games.registry import find_game
from battletable_tui.dialogs import Question
from battletable_tui.tutorial.panel import ROWS
from battletable_tui.tutorial.screen import TutorialScreen
from tests.tui.harness import (
    LARGE,
    SMALL,
    click_text,
    press,
    screen_text,
    showing,
    strange_glyphs,
    until,
)

every_game = pytest.mark.parametrize("game_id", manifests())


@every_game
@pytest.mark.parametrize(("way", "size"), [("by_keys", SMALL), ("by_mouse", LARGE)])
async def test_a_tutorial_is_finished_and_ends_by_offering_a_game(game_id, way, size):
    make_move = getattr(import_module(f"tests.tui.{game_id.replace('-', '_')}.driver"), way)
    async with showing(lambda: TutorialScreen(game_id, beat=0), size) as pilot:
        app, screen, seen = pilot.app, pilot.app.screen, set()
        while app.screen is screen:
            await until(pilot, lambda: screen.is_at_rest and screen.board.has_focus)
            seen.add(screen.number)
            assert_all_shows(screen)
            before = screen.run.scene
            if isinstance(screen.run.part, Do):
                await make_move(pilot, *screen.run.right_series()[0])
            elif way == "by_keys":
                await press(pilot, "enter")
            else:
                await click_text(pilot, f"[⏎ {screen.lesson_panel.said.onward}]")
            await until(pilot, lambda b=before: screen.run.scene is not b or not screen.is_active)

        assert seen == set(range(len(screen.lessons)))
        assert isinstance(app.screen, Question)
        await (press(pilot, "enter") if way == "by_keys" else click_text(pilot, "Play against"))
        await until(pilot, lambda: screen.wants_game)


def assert_all_shows(screen):
    panel, text = screen.lesson_panel, screen_text(screen.app)
    for line in panel.lines(panel.size.width):
        assert line.plain.strip() in text, text
    assert not screen.board.drawn().overflowed, text
    assert not screen.has_class("-floating"), text
    assert not strange_glyphs(screen.app)


@every_game
async def test_every_wrong_move_gets_a_reason_that_fits_the_panel(game_id):
    async with showing(lambda: TutorialScreen(game_id, beat=0)) as pilot:
        screen, wrong_moves = pilot.app.screen, 0
        for lesson in screen.lessons:
            screen.run = run = LessonRun(find_game(game_id), lesson)
            while not run.is_at_end:
                for move in filter(run.objection, run.scene.moves):
                    screen.show_objection(run.objection(move))
                    assert len(screen.lesson_panel.lines(78)) == ROWS, run.objection(move)
                    wrong_moves += 1
                run.go_on(*run.right_series()[0] if run.scene.prompt else ())
        assert wrong_moves
