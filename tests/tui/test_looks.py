"""Every page outside the boards, at both sizes, in colour and without."""

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_client.address import Address
from battletable_client.discovery import FoundServer
from battletable_tui.dialogs import Question
from battletable_tui.home.past_games import PastGames
from battletable_tui.home.screen import HomeScreen
from battletable_tui.home.unfinished import UnfinishedGames
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.lobby.joining import ServerList
from battletable_tui.lobby.new_table import NewTableForm
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.start import OpenGame
from tests.tui.harness import at_home, press, strange_glyphs, until_shown
from tests.tui.serving import (
    LocalLauncher,
    at_live_table,
    friend_at,
    make_table,
    on_page,
    play_to_the_end,
    short_game,
)
from tests.tui.snapshots import assert_snapshot, every_look

MOMENT = r"\d{4}-\d\d-\d\d \d\d:\d\d"


def shoot(pilot, name, *masks):
    assert not strange_glyphs(pilot.app)
    assert_snapshot(pilot.app, f"shell-{name}", masks)


@every_look
async def test_the_pages_that_need_no_server(size, colour):
    async with at_home(size, colour=colour, first_launch=True) as pilot:
        await on_page(pilot, Question)
        shoot(pilot, "welcome")
        await press(pilot, "escape")
        await on_page(pilot, HomeScreen)
        shoot(pilot, "home")
        await press(pilot, "?")
        await until_shown(pilot, "Keys")
        shoot(pilot, "help")
        await press(pilot, "escape", "s", "down")
        shoot(pilot, "settings")
        await press(pilot, "escape", "h")
        shoot(pilot, "host")
        await press(pilot, "escape", "j")
        servers = await on_page(pilot, ServerList)
        await until_shown(pilot, "turned off")
        den = FoundServer("1", "Den", "1.0.0", True, False, (Address("192.0.2.7"),))
        attic = FoundServer("2", "Bo's games", "1.0.0", False, False, (Address("2001:db8::2"),))
        servers.show_servers([attic, den])
        await until_shown(pilot, "password")
        shoot(pilot, "servers")


@every_look
async def test_the_pages_of_a_game_night(size, colour, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ours.toml").write_text('game = "red-cliffs"\nstraight = [7, 10, 15]\n')
    launcher = LocalLauncher(tmp_path)
    async with at_home(size, colour=colour, launcher=launcher) as pilot:
        await press(pilot, "h", "enter")
        await on_page(pilot, LobbyScreen)
        await press(pilot, "n")
        form = await on_page(pilot, NewTableForm)
        form.query_one("#file").action_step(1)
        await until_shown(pilot, "7, 10, 15")
        shoot(pilot, "new-table")
        await press(pilot, "escape")

        request = CreateTableRequest(
            game="red-cliffs", seats=6, team_size=2, bots=["hard"], title="Friday", seed=1
        )
        request.rules.red_cliffs.event.enabled = False
        made = await make_table(launcher.hosted, request)
        table_id = made.table.id
        async with friend_at(launcher.hosted, table_id, host_token=made.host_token) as bo:
            await until_shown(pilot, "4 free")
            shoot(pilot, "lobby", table_id)
            await press(pilot, "enter")
            await on_page(pilot, WaitingRoom)
            await bo.say("Two more are on their way.")
            await bo.leave()
            await until_shown(pilot, "Fill with bots]")
            await until_shown(pilot, "on their way")
            shoot(pilot, "waiting-room", table_id)


@every_look
async def test_the_pages_around_a_game(size, colour, tmp_path):
    launcher = LocalLauncher(tmp_path)
    async with at_home(
        size, colour=colour, launcher=launcher, start=OpenGame(short_game("battle-of"))
    ) as pilot:
        await at_live_table(pilot)
        await press(pilot, "q", "enter")
    async with at_home(size, colour=colour, launcher=LocalLauncher(tmp_path)) as pilot:
        await press(pilot, "c")
        await on_page(pilot, UnfinishedGames)
        shoot(pilot, "unfinished", MOMENT)
        await press(pilot, "enter")
        await play_to_the_end(pilot)
        await until_shown(pilot, "Review]")
        shoot(pilot, "result")
        await press(pilot, "q")
        await on_page(pilot, HomeScreen)
        await press(pilot, "r")
        await on_page(pilot, PastGames)
        shoot(pilot, "past-games", MOMENT)
