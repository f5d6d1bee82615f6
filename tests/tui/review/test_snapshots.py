"""How hints, reviews and replays look, with set estimates in place of a search."""

from dataclasses import replace

import pytest

from battletable_coach.timeline import Timeline
from battletable_tui.review.replay import ReplayScreen
from battletable_tui.review.screen import ReviewScreen
from tests.support.coaching import every_game, plausible, recorded, set_searches
from tests.tui.harness import Still, at_table, press, showing, strange_glyphs, until, until_shown
from tests.tui.snapshots import assert_snapshot, every_look


@pytest.fixture(autouse=True)
def set_estimates(monkeypatch):
    set_searches(monkeypatch, plausible)


@every_game
@every_look
async def test_a_hint(game_id, size, colour):
    timeline = Timeline(recorded(game_id))
    scenes = (timeline.scene(moment, 0, asking=True) for moment in timeline.decisions(0)[4:])
    scene = next(scene for scene in scenes if len(scene.moves) > 5)
    async with at_table(Still(replace(scene, hints=True)), size, colour=colour) as pilot:
        await press(pilot, "h")
        await until_shown(pilot, "Chance to win")
        await press(pilot, "h")
        assert not strange_glyphs(pilot.app)
        assert_snapshot(pilot.app, f"{game_id}-hint")


@every_game
@every_look
async def test_a_review_and_its_worst_moment(game_id, size, colour):
    async with showing(lambda: ReviewScreen(recorded(game_id), 0), size, colour=colour) as pilot:
        await until_shown(pilot, "decisions judged")
        assert not strange_glyphs(pilot.app)
        assert not pilot.app.screen.sheet.drawn().overflowed
        assert_snapshot(pilot.app, f"{game_id}-review")
        await press(pilot, "enter")
        await until(pilot, lambda: (panel := pilot.app.screen.panel) and panel.current == 0)
        assert_snapshot(pilot.app, f"{game_id}-review-moment")


@every_game
@every_look
async def test_a_replay_with_all_hands_open(game_id, size, colour):
    async with showing(lambda: ReplayScreen(recorded(game_id)), size, colour=colour) as pilot:
        await until_shown(pilot, "Hands]")
        await press(pilot, "down", "down", "down", "down", "right", "right")
        assert not strange_glyphs(pilot.app)
        assert_snapshot(pilot.app, f"{game_id}-replay")
