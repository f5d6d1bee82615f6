from contextlib import asynccontextmanager

from battletable.v1 import table_pb2
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_client.folders import rules_folder
from battletable_tui.controls.fields import ChoiceField
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.lobby.new_table import NewTableForm
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.start import OpenLobby
from tests.tui.harness import at_home, click, click_text, press, screen_text, until_shown
from tests.tui.serving import make_table, on_page


@asynccontextmanager
async def at_form(server):
    async with at_home(start=OpenLobby(server.address)) as pilot:
        await on_page(pilot, LobbyScreen)
        await press(pilot, "n")
        await on_page(pilot, NewTableForm)
        yield pilot


async def made_table(pilot):
    await press(pilot, "enter")
    return (await on_page(pilot, WaitingRoom)).session.table


async def test_the_forms_clocks_start_at_the_servers_defaults(server):
    plain = (await make_table(server, CreateTableRequest(game="red-cliffs", seats=4))).table
    async with at_form(server) as pilot:
        table = await made_table(pilot)
        assert (table.timers, table.rules) == (plain.timers, plain.rules)


async def test_every_setting_reaches_the_server(server):
    async with at_form(server) as pilot:
        await click(pilot, ("step", "Seats", -1))
        for choice in pilot.app.screen.query(ChoiceField):
            if choice.display and choice.label not in ("Game", "Seats"):
                await click(pilot, ("step", choice.label, 1))
        await click_text(pilot, "Title")
        await press(pilot, *"Den")
        await click_text(pilot, "Seed")
        await press(pilot, "x", "enter")
        await until_shown(pilot, "The seed is a whole number")
        await press(pilot, "backspace", "5")
        table = await made_table(pilot)
    assert [seat.bot_level for seat in table.seats] == ["", "", "hard"]
    assert (table.title, table.pace) == ("Den", table_pb2.PACE_FAST)
    assert all((table.private, table.hints, table.seeded, table.HasField("starting_seat")))
    assert not table.manual_start
    assert [timer.seconds for _, timer in table.timers.ListFields()] == [180, 15, 2, 15]
    rules = table.rules.red_cliffs
    assert rules.long_game
    assert not any((rules.actions.enabled, rules.event.enabled, rules.commands_enabled))


async def test_only_the_games_rules_files_are_offered(server, tmp_path, monkeypatch):
    rules_folder().mkdir(parents=True)
    (rules_folder() / "[b]short.toml").write_text('game = "battle-of"\npoints_to_win = 4\n')
    (tmp_path / "typo.toml").write_text('game = "battle-of"\npoint_to_win = 4\n')
    (tmp_path / "cliffs.toml").write_text('game = "red-cliffs"\n')
    (tmp_path / "pyproject.toml").write_text('[project]\nname = "x"\n')
    monkeypatch.chdir(tmp_path)
    async with at_form(server) as pilot:
        await press(pilot, "right")
        await click(pilot, ("step", "Rules file", -1))
        await press(pilot, "enter")
        await until_shown(pilot, "typo.toml:")
        assert "points_to_win" in screen_text(pilot.app)
        await click(pilot, ("step", "Rules file", -1))
        assert "◄ [b]short ►" in screen_text(pilot.app)
        await click(pilot, ("step", "Ace", 1))
        rules = (await made_table(pilot)).rules.battle_of
        assert (rules.points_to_win, rules.ace_worth) == (4, 2)
