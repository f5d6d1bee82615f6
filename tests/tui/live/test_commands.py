"""Managing a table: the host's commands, pauses, codes, and what is refused."""

import re
import sys
from contextlib import aclosing, asynccontextmanager

import psutil
import pytest
from rich.text import Text
from textual.binding import Binding

from battletable.invitation import qr_lines
from battletable.v1.bot_service_pb2 import HostBotsRequest
from battletable.v1.lobby_service_pb2 import ChangeTableRequest
from battletable_client.saved_seats import saved_seats
from battletable_tui.live.change_table import ChangeTableForm
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.lobby.finished_games import FinishedGames
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.review.replay import ReplayScreen
from battletable_tui.review.screen import ReviewScreen
from battletable_tui.start import OpenLobby
from battletable_tui.table.prompt_line import PromptLine
from tests.support.coaching import plausible, set_searches
from tests.support.commands import served
from tests.support.tables import connected
from tests.tui.harness import at_home, click_text, press, screen_text, until, until_shown
from tests.tui.live.test_screen import against_bo
from tests.tui.live.test_waiting_room import said, with_bo
from tests.tui.serving import (
    at_live_table,
    friend_at,
    make_table,
    on_page,
    play_to_the_end,
    short_game,
)


@asynccontextmanager
async def as_host(server, **settings):
    async with with_bo(server, **settings) as (pilot, room, bo):
        await bo.pass_host(1)
        await until(pilot, lambda: room.session.is_host)
        yield pilot, room, bo


async def manage(pilot, *choices):
    await press(pilot, "g")
    for choice in choices:
        await click_text(pilot, choice)


def names(table):
    return [seat.name for seat in table.seats]


async def test_the_host_swaps_seats_changes_the_table_and_removes_a_player(server):
    async with as_host(server) as (pilot, room, bo):
        await manage(pilot, "Swap two seats", "Bo")
        await until_shown(pilot, "Swap seat 0 with which?")
        await press(pilot, "enter")
        await bo.sees(lambda: names(bo.table) == ["Ann", "Bo", ""])
        await on_page(pilot, WaitingRoom)
        await manage(pilot, "Change the settings")
        form = await on_page(pilot, ChangeTableForm)
        form.fields.shape.choose((4, 2))
        await press(pilot, "enter")
        await bo.sees(lambda: bo.table.team_size == 2)
        assert bo.table.rules.red_cliffs.max_rounds == 1
        await on_page(pilot, WaitingRoom)
        await manage(pilot, "Remove a player")
        await until_shown(pilot, "Remove whom?")
        await press(pilot, "enter")
        await click_text(pilot, "[ Remove ]")
        await until(pilot, lambda: names(room.session.table) == ["Ann", "", "", ""])


async def test_a_host_who_closes_the_table_is_back_in_the_lobby(server):
    async with as_host(server) as (pilot, _, _):
        await manage(pilot, "Close the table", "[ Close it ]")
        await on_page(pilot, LobbyScreen)
        await until_shown(pilot, "There is no table yet")
        assert not saved_seats()


@pytest.mark.parametrize("deed", ["removes", "closes"])
async def test_a_guest_who_is_sent_away_is_told_why(server, deed):
    async with against_bo(server) as (pilot, _, bo):
        await (bo.remove_player(1) if deed == "removes" else bo.close_table())
        await until_shown(pilot, "You have left the table")
        assert "host" in screen_text(pilot.app)
        await until(pilot, lambda: not saved_seats())


async def test_a_pause_shows_who_called_it_and_loses_no_prompt(server):
    async with against_bo(server) as (pilot, table, bo):
        prompt = await until(pilot, lambda: table.scene.prompt)
        await bo.pause()
        await until_shown(pilot, "Bo has paused the game. Press w to go on.")
        await press(pilot, "w")
        await until(pilot, lambda: table.scene.prompt_id == prompt.id and not bo.table.paused)
        bo.playing.set()
        await play_to_the_end(pilot)


async def test_a_code_moves_the_seat_to_another_device(server):
    async with against_bo(server) as (pilot, _, _):
        await manage(pilot, "Move to another device")
        await until_shown(pilot, "The code is")
        code = screen_text(pilot.app).partition("The code is")[2].partition("│")[0]
        async with friend_at(server, "", "", seat_code=code) as phone:
            assert (phone.seat, names(phone.table)) == (1, ["Bo", "Ann"])
            await until_shown(pilot, "You have left the table")
            await until(pilot, lambda: not saved_seats())


async def test_a_wrong_code_is_refused_in_words(server):
    async with at_home(start=OpenLobby(server.address)) as pilot:
        await on_page(pilot, LobbyScreen)
        await press(pilot, "k")
        await until_shown(pilot, "Type it here")
        await press(pilot, *"[b]x", "enter")
        await click_text(pilot, "[ My own ]")
        await until_shown(pilot, "That did not work")
        assert "code" in screen_text(pilot.app).partition("That did not work")[2]


async def test_a_resigned_game_is_listed_in_the_lobby_and_opens(server):
    async with against_bo(server) as (pilot, table, _):
        await manage(pilot, "Resign", "[ Resign ]")
        await until_shown(pilot, "You resigned. Bo wins the game.")
        await until(pilot, lambda: table.session.record)
        await press(pilot, "q")
        await on_page(pilot, LobbyScreen)
        await press(pilot, "r")
        await on_page(pilot, FinishedGames)
        await until_shown(pilot, "Bo won, since Ann resigned")
        await press(pilot, "enter")
        replay = await on_page(pilot, ReplayScreen)
        assert (await until(pilot, lambda: replay.scene)).seat == 1


async def test_a_rematch_pulls_nobody_out_of_a_review(server, monkeypatch):
    set_searches(monkeypatch, plausible)
    async with against_bo(server) as (pilot, table, bo):
        bo.playing.set()
        await play_to_the_end(pilot)
        await press(pilot, "v")
        review = await on_page(pilot, ReviewScreen)
        await bo.start_rematch(gather=True)
        await until_shown(pilot, "A rematch is gathering")
        assert pilot.app.screen is review
        await press(pilot, "q")
        room = await on_page(pilot, WaitingRoom)
        assert room.session.client.seat == table.scene.seat


async def test_a_line_typed_at_the_result_goes_on_in_the_rematchs_waiting_room(server):
    async with against_bo(server) as (pilot, table, bo):
        await bo.resign()
        await until(pilot, lambda: table.session.record)
        await press(pilot, "t", *"one ")
        await bo.start_rematch(gather=True)
        await on_page(pilot, WaitingRoom)
        await press(pilot, *"qx", "enter")
        await until_shown(pilot, "Ann: one qx")


async def test_a_spectator_talks_once_allowed_and_is_told_when_a_seat_is_refused(server):
    made = await make_table(server, short_game("battle-of"))
    async with (
        friend_at(server, made.table.id, host_token=made.host_token) as bo,
        at_home(start=OpenLobby(server.address, made.table.id)) as pilot,
    ):
        await click_text(pilot, "[ Watch ]")
        table = await at_live_table(pilot)
        await press(pilot, "t")
        await until_shown(pilot, "Spectators can talk once the host allows it")
        await bo.change_table(ChangeTableRequest(spectators_talk=True))
        await until(pilot, lambda: table.session.table.spectators_talk)
        await press(pilot, "t", *"hi", "enter")
        await bo.sees(lambda: said(bo) == ["hi"])
        await press(pilot, "q")
        await click_text(pilot, "Ask for a seat]")
        await until_shown(pilot, "Ask for which seat?")
        await press(pilot, "enter")
        await bo.sees(lambda: bo.table.seat_requests)
        await bo.decide_seat_request(bo.table.seat_requests[0].id, approve=False)
        await until_shown(pilot, "That did not work")
        assert not saved_seats()


async def test_every_key_of_the_table_acts_or_says_why_not(server):
    async with with_bo(server, starting_seat=0) as (pilot, _, bo):
        await bo.start_with_bots()
        table = await at_live_table(pilot)
        owners = (type(table.board), *type(table).__mro__[:2])
        listed = [b for kind in owners for b in Binding.make_bindings(kind.BINDINGS) if b.tooltip]
        idle = [each.key for each in listed if each.key not in table.active_bindings]
        assert {"m", "p", "1", "h", "u", "y", "r"} < set(idle)
        for key in idle:
            await press(pilot, key)
            assert table.query_one(PromptLine).has_class("-fault"), key


async def test_somebodys_own_level_is_marked_on_offer_and_on_its_seat(server):
    offer = HostBotsRequest(name="Attic", capacity=1, named_levels=[{"name": "Rex"}])
    async with aclosing(server.link.stream(server.link.bots.HostBots, offer)) as hosting:
        await anext(hosting)
        async with as_host(server) as (pilot, room, _):
            await until(pilot, lambda: len(room._level._options) > 3)
            await press(pilot, "right", "right", "up")
            await until_shown(pilot, "Rex (Attic's own)")
            await press(pilot, "b")
            await until_shown(pilot, "(Rex, somebody's own)")


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")
async def test_a_full_disk_is_told_at_the_table_and_in_the_lobby(tmp_path):
    with served(tmp_path) as serve:
        process = psutil.Process(serve.process.pid)
        room = process.rlimit(psutil.RLIMIT_FSIZE)
        async with (
            await connected(serve.address) as serve.link,
            against_bo(serve) as (pilot, table, bo),
        ):
            process.rlimit(psutil.RLIMIT_FSIZE, (1, room[1]))
            table.board.choose((await until(pilot, lambda: table.scene.moves))[0])
            await until_shown(pilot, "disk may be full")
            await press(pilot, "q")
            await click_text(pilot, "Step away")
            await until_shown(pilot, "The server cannot store games")
            process.rlimit(psutil.RLIMIT_FSIZE, room)
            await click_text(pilot, "Back to my seat]")
            bo.playing.set()
            await play_to_the_end(pilot)


async def test_the_standings_show_each_games_players(server):
    request = short_game("battle-of", bots=0, seed=None)
    async with against_bo(server, request) as (pilot, table, bo):
        await bo.resign()
        await until(pilot, lambda: table.session.record)
        await press(pilot, "q")
        await on_page(pilot, LobbyScreen)
        await press(pilot, "s")
        await until(pilot, lambda: re.search(r"1 +Ann +1 +1 +\d+\?", screen_text(pilot.app)))
        await press(pilot, "right")
        await until_shown(pilot, "No game has counted yet")


async def test_the_invitation_has_the_tables_link_and_its_code(server):
    async with with_bo(server) as (pilot, room, _):
        session = room.session
        session.server.connection.server.web_port = 20809
        await press(pilot, "i")
        await until_shown(pilot, "works only on this machine")
        await press(pilot, "escape")
        session.server = type(session.server)(session.server.connection, False, ("192.0.2.7",))
        await press(pilot, "i")
        link = f"http://192.0.2.7:20809/#/table/{session.table.id}"
        await until_shown(pilot, link)
        assert all(
            Text.from_markup(line).plain in screen_text(pilot.app) for line in qr_lines(link)
        )
