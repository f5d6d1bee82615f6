"""Stepping through a record."""

import random
import threading
from contextlib import asynccontextmanager

import pytest
from textual.widgets import Static

from battletable_coach.timeline import Timeline
from battletable_games.state import SPECTATOR
from battletable_tui.review import replay as replay_module
from battletable_tui.review.replay import ReplayScreen
from tests.support.coaching import every_game, plausible, recorded, set_searches
from tests.tui.harness import (
    LARGE,
    SMALL,
    click,
    click_at,
    press,
    screen_text,
    settle,
    showing,
    until,
    until_shown,
)


@asynccontextmanager
async def replaying(record, seat=0):
    async with showing(lambda: ReplayScreen(record, seat)) as pilot:
        await until_shown(pilot, "Hands]")
        yield pilot, pilot.app.screen


@every_game
async def test_stepping_back_shows_what_stepping_on_did(game_id):
    async with replaying(recorded(game_id)) as (pilot, replay):
        await press(pilot, "down", "down")
        onward = []
        for _ in range(8):
            onward.append((replay.moment, screen_text(pilot.app)))
            await press(pilot, "right")
        for shown in reversed(onward):
            await press(pilot, "left")
            assert (replay.moment, screen_text(pilot.app)) == shown
        assert len({moment for moment, _ in onward}) == 8


async def test_keys_go_by_turn_and_round_and_stop_at_both_ends():
    async with replaying(recorded("red-cliffs")) as (pilot, replay):
        for keys, date in [
            ("left up pageup", "Round 1, turn 1"),
            ("down down", "Round 1, turn 3"),
            ("pagedown", "Round 2, turn 1"),
            ("down right up", "Round 2, turn 2"),
        ]:
            await press(pilot, *keys.split())
            assert date in screen_text(pilot.app)
        await press(pilot, "end", "right", "down")
        assert replay.scene.winners is not None
        await press(pilot, "home")
        assert replay.moment == 0


@pytest.mark.parametrize(("game_id", "rounds"), [("red-cliffs", True), ("battle-of", False)])
async def test_help_offers_a_step_by_rounds_only_where_there_are_rounds(game_id, rounds):
    async with replaying(recorded(game_id, short=True)) as (pilot, _):
        await press(pilot, "?")
        await until_shown(pilot, "Keys")
        text = " ".join(str(part.content) for part in pilot.app.screen.query(Static))
        assert "One turn back" in text
        assert ("round back" in text) == rounds


async def test_the_mouse_does_it_all():
    async with replaying(recorded("battle-of")) as (pilot, replay):
        for action in ("turn(1)", "turn(1)", "step(1)", "turn(-1)"):
            await click(pilot, ("replay", action))
        assert replay.moment == replay.timeline.turn_starts()[2]
        await click(pilot, ("moment", replay.timeline.last))
        assert replay.scene.winners is not None
        await click(pilot, ("replay", "view"))
        await click(pilot, ("replay", "open_hands"))
        assert (replay.scene.seat, len(replay.scene.open_views)) == (1, 2)


@every_game
async def test_every_view_is_of_the_same_moment(game_id):
    record = recorded(game_id)
    async with replaying(record) as (pilot, replay):
        await press(pilot, "down", "down", "right")
        moment, viewers = replay.moment, []
        for _ in range(len(record.names) + 1):
            await press(pilot, "v")
            viewers.append(replay.scene.view.seat)
            assert replay.moment == moment
        assert viewers == [*range(1, len(record.names)), SPECTATOR, 0]


async def test_keys_do_nothing_while_the_record_is_still_being_read(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(replay_module, "Timeline", lambda it: released.wait(60) and Timeline(it))
    async with showing(lambda: ReplayScreen(recorded("battle-of"), 0)) as pilot:
        await press(pilot, "right", "end", "v", "o", "space", "h", "tab")
        released.set()
        await until_shown(pilot, "[v Ann][o □ Hands]")
        assert pilot.app.screen.moment == 0


async def test_it_runs_by_itself_to_the_end(monkeypatch):
    monkeypatch.setattr(replay_module, "STEP_SECONDS", 0.01)
    async with replaying(recorded("battle-of", short=True)) as (pilot, replay):
        await press(pilot, "space")
        await until(pilot, lambda: replay.scene.winners is not None)
        await until_shown(pilot, "[Play]")


async def test_a_hint_is_given_for_the_viewers_next_decision_and_cannot_be_played(monkeypatch):
    set_searches(monkeypatch, plausible)
    async with replaying(recorded("battle-of")) as (pilot, replay):
        await press(pilot, "down", "h")
        await until_shown(pilot, "Chance to win")
        assert replay.moment in replay.timeline.decisions(0)
        await press(pilot, "h", "enter")
        assert "This is a replay" in screen_text(pilot.app)
        await press(pilot, "right")
        assert (replay.panel, replay.scene.prompt) == (None, None)


async def test_tab_lends_the_arrows_to_the_board_so_that_a_card_can_be_explained():
    async with replaying(recorded("battle-of")) as (pilot, replay):
        await press(pilot, "down")
        moment = replay.moment
        await press(pilot, "tab", "right", "right", "i")
        assert "as a unit or as Combat Power" in screen_text(pilot.app)
        assert replay.moment == moment
        await press(pilot, "escape", "tab", "right")
        assert replay.moment > moment


@every_game
async def test_random_keys_clicks_and_resizes_do_no_harm(game_id, monkeypatch):
    set_searches(monkeypatch, plausible)
    choices = random.Random(1)
    keys = ["left", "right", "up", "down", "pagedown", "end", "tab", "enter", *"vohh123asrdeb"]
    async with replaying(recorded(game_id)) as (pilot, replay):
        for _ in range(80):
            if pilot.app.screen is not replay:
                await press(pilot, "escape")
            elif (roll := choices.random()) < 0.7:
                await press(pilot, choices.choice(keys))
            elif roll < 0.95:
                width, height = pilot.app.size
                await click_at(pilot, choices.randrange(width), choices.randrange(height - 1))
            else:
                await pilot.resize_terminal(*choices.choice([SMALL, LARGE, (100, 30)]))
                await settle(pilot)
        assert pilot.app.is_running
        assert replay in pilot.app.screen_stack
