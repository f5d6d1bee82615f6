import asyncio
import subprocess
import sys

import pytest
from textual.widgets import OptionList

from battletable_client.folders import seats_folder
from battletable_client.saved_seats import saved_seats
from battletable_client.table_client import SeatClient
from battletable_tui.controls.list_question import ListQuestion
from battletable_tui.dialogs import BusyDialog, Question
from battletable_tui.home.screen import HomeScreen
from battletable_tui.launcher import LaunchError
from battletable_tui.start import OpenGame
from battletable_tui.tutorial.screen import TutorialScreen
from tests.tui.harness import (
    NoLauncher,
    at_home,
    click_text,
    press,
    screen_text,
    settle,
    until,
    until_shown,
)
from tests.tui.serving import LocalLauncher, at_live_table, on_page, play_to_the_end, short_game


def test_the_first_screen_imports_nothing_heavy():
    heavy = ("grpc", "google.protobuf", "pydantic", "zeroconf", "battletable_ai", "battletable.v1")
    script = (
        "import sys, battletable_tui.app, battletable_tui.home.screen\n"
        f"print([name for name in {heavy} if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


async def test_a_damaged_seat_file_is_not_offered_as_a_game():
    seats_folder().mkdir(parents=True)
    (seats_folder() / "damaged.json").write_text("{}")
    async with at_home() as pilot:
        await until_shown(pilot, "Play now")
        await until(pilot, lambda: "Continue" not in screen_text(pilot.app))


async def test_only_the_first_launch_offers_the_tutorial():
    async with at_home(first_launch=True) as pilot:
        await on_page(pilot, Question)
        await press(pilot, "right", "enter")
        assert (await on_page(pilot, TutorialScreen)).heading == "Learn The Battle Of…"
    async with at_home(first_launch=True) as pilot:
        await until_shown(pilot, "Play now")
        assert isinstance(pilot.app.screen, HomeScreen)


async def test_a_first_play_offers_the_tutorial_and_one_key_skips_it(tmp_path):
    start = OpenGame(short_game("battle-of"))
    async with at_home(launcher=LocalLauncher(tmp_path), start=start, first_launch=True) as pilot:
        await until_shown(pilot, "New to The Battle Of")
        await press(pilot, "escape")
        await at_live_table(pilot)
        await press(pilot, "?", "end")
        await until_shown(pilot, "This table")
        assert "To move" not in screen_text(pilot.app)


@pytest.mark.parametrize("start", [None, OpenGame(short_game("battle-of"))], ids=["home", "play"])
async def test_the_tutorial_leads_on_to_a_game_against_easy_bots(tmp_path, start):
    async with at_home(launcher=LocalLauncher(tmp_path), start=start, first_launch=True) as pilot:
        await on_page(pilot, Question)
        await press(pilot, "enter")
        tutorial = await on_page(pilot, TutorialScreen)
        await until(pilot, lambda: tutorial.board)
        await press(pilot, *">" * len(tutorial.lessons))
        await click_text(pilot, "Play against easy")
        assert (await at_live_table(pilot)).scene.seats[1].level == "easy"


async def test_the_quick_choice_sets_the_table_and_is_remembered(tmp_path):
    async with at_home(launcher=LocalLauncher(tmp_path)) as pilot:
        await press(pilot, "up", "right", "up", *["right"] * 4, "enter")
        scene = (await at_live_table(pilot)).scene
        assert [(seat.side, seat.level) for seat in scene.seats[1:]] == [
            (1, "hard"),
            (0, "hard"),
            (1, "hard"),
        ]
    async with at_home() as pilot:
        await until_shown(pilot, "4, in teams of 2")
        assert "hard" in screen_text(pilot.app)


async def test_play_offers_an_unfinished_game_and_giving_up_ends_the_offer(tmp_path):
    start = OpenGame(short_game("battle-of"))
    async with at_home(launcher=LocalLauncher(tmp_path), start=start) as pilot:
        first = (await at_live_table(pilot)).session.table.id
    async with at_home(launcher=LocalLauncher(tmp_path), start=start) as pilot:
        await click_text(pilot, "Continue it")
        assert (await at_live_table(pilot)).session.table.id == first
        await press(pilot, "q")
        await click_text(pilot, "Abandon it")
        await until(pilot, lambda: pilot.app.return_code == 0)
    assert not saved_seats()


async def test_an_abandoned_game_is_forgotten_when_its_stream_ends_first(tmp_path, monkeypatch):
    leave = SeatClient.leave

    async def leave_and_hear_late(client):
        await leave(client)
        await asyncio.sleep(0.5)

    monkeypatch.setattr(SeatClient, "leave", leave_and_hear_late)
    start = OpenGame(short_game("battle-of"))
    async with at_home(launcher=LocalLauncher(tmp_path), start=start) as pilot:
        await at_live_table(pilot)
        assert saved_seats()
        await press(pilot, "q")
        await click_text(pilot, "Abandon it")
        await until(pilot, lambda: pilot.app.return_code == 0)
    assert not saved_seats()


async def test_a_past_game_is_replayed_from_ones_own_seat(tmp_path):
    start = OpenGame(short_game("battle-of"))
    async with at_home(launcher=LocalLauncher(tmp_path), start=start) as pilot:
        await play_to_the_end(pilot)
    async with at_home() as pilot:
        await click_text(pilot, "Past games")
        await until_shown(pilot, "Ann, Bot")
        await click_text(pilot, "Replay]")
        scene = await until(pilot, lambda: getattr(pilot.app.screen, "scene", None))
        assert scene.seat == 0
        await press(pilot, "?")
        await until_shown(pilot, "One step back or on")
        assert not any(key in screen_text(pilot.app) for key in ("Rout in", "Move the cursor"))


class Failing(NoLauncher):
    async def start_private(self, server_id=None):
        raise LaunchError("The disk is [full].")


async def test_a_server_that_does_not_start_is_explained():
    async with at_home(launcher=Failing()) as pilot:
        await press(pilot, "enter")
        await until_shown(pilot, "The disk is [full].")
    async with at_home(launcher=Failing(), start=OpenGame(short_game("battle-of"))) as pilot:
        await until(pilot, lambda: pilot.app.return_code is not None)
    assert (pilot.app.return_code, pilot.app.fault) == (1, "The disk is [full].")


async def test_a_slow_start_can_be_given_up():
    class Slow(NoLauncher):
        async def start_private(self, server_id=None):
            await asyncio.Event().wait()

    async with at_home(launcher=Slow()) as pilot:
        for _ in range(2):
            await press(pilot, "p")
            await on_page(pilot, BusyDialog)
            await press(pilot, "escape")
            home = await on_page(pilot, HomeScreen)
            await until(pilot, lambda home=home: home.flow.is_finished)


async def test_a_palette_that_is_dismissed_twice_closes_only_itself():
    async with at_home() as pilot:
        await press(pilot, "s", "ctrl+p")
        palette = pilot.app.screen
        palette.dismiss()
        palette.dismiss()
        await until_shown(pilot, "ASCII only")


async def test_typing_that_reaches_a_closed_palette_starts_no_search():
    async with at_home() as pilot:
        await press(pilot, "ctrl+p")
        palette = pilot.app.screen
        palette.dismiss()
        assert palette._gather_commands("x").is_cancelled


async def test_a_flow_ends_however_its_dialog_is_closed():
    async with at_home() as pilot:
        await press(pilot, "l")
        await on_page(pilot, Question)
        pilot.app.pop_screen()
        await until(pilot, lambda: pilot.app.screen.flow.is_finished)


async def test_the_palette_runs_the_pages_keys():
    async with at_home() as pilot:
        await press(pilot, "ctrl+p", *"past")
        await until(pilot, lambda: "Theme" not in screen_text(pilot.app))
        await until_shown(pilot, "Replay or review a game (r)")
        await press(pilot, "enter")
        await until_shown(pilot, "Each game that you finish")


@pytest.mark.parametrize("key", ["pageup", "pagedown"])
@pytest.mark.parametrize("palette", [True, False])
async def test_a_page_key_does_nothing_in_a_list_that_has_no_room_yet(palette, key):
    async with at_home() as pilot:
        if palette:
            await press(pilot, "ctrl+p")
        else:
            await pilot.app.push_screen(ListQuestion("Which?", ["One", "Two"]))
        options = pilot.app.screen.query(OptionList).first()
        await until(pilot, lambda: options.option_count > 1)
        options.styles.height = options.styles.max_height = options.styles.min_height = 0
        await settle(pilot)
        options._clear_caches()
        options.highlighted = 1
        await press(pilot, key)
        assert pilot.app.crash is None and options.highlighted == 1
