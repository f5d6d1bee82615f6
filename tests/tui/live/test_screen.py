"""What happens at a table among people: chat, cover, outages, leaving and rematches."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from battletable.v1.lobby_service_pb2 import StartRematchRequest
from battletable_client.folders import records_folder
from battletable_client.saved_seats import saved_seats
from battletable_server.limits import Limits
from battletable_tui.live.chat import ChatInput
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.start import OpenLobby
from tests.support.tables import running
from tests.tui.harness import (
    LARGE,
    SMALL,
    at_home,
    click_text,
    press,
    screen_text,
    until,
    until_shown,
)
from tests.tui.serving import (
    at_live_table,
    friend_at,
    make_table,
    on_page,
    play_to_the_end,
    serving,
    short_game,
)


@asynccontextmanager
async def against_bo(server, request=None, size=SMALL):
    """Bo is the host, on seat 0."""
    made = await make_table(server, request or short_game("battle-of", bots=0))
    async with (
        friend_at(server, made.table.id, host_token=made.host_token) as bo,
        at_home(size, start=OpenLobby(server.address, made.table.id)) as pilot,
    ):
        await click_text(pilot, "[ Sit down ]")
        yield pilot, await at_live_table(pilot), bo


async def stay_awake(friend):
    """With no sign of life from anybody, the table would pause."""
    while True:
        await friend.reclaim()
        await asyncio.sleep(0.5)


async def test_chat_goes_both_ways_and_typing_makes_no_move(server):
    async with against_bo(server) as (pilot, table, bo):
        await bo.say("Good luck")
        await until_shown(pilot, "Bo: Good luck")
        await press(pilot, "t", *"1q?", "enter")
        await until_shown(pilot, "Ann: 1q?")
        assert table.board.has_focus
        assert not table.board.selection.draft.picked


async def test_a_line_that_is_refused_is_not_lost(tmp_path):
    async with (
        serving(tmp_path, limits=Limits(chat_length=2)) as server,
        against_bo(server) as (pilot, table, _),
    ):
        await press(pilot, "t", *"hello", "enter")
        await until_shown(pilot, "Not sent")
        assert table.query_one(ChatInput).value == "hello"


async def test_a_bot_covers_after_a_time_out_and_any_key_takes_the_seat_back(server):
    request = short_game("battle-of", bots=0)
    request.timers.decision.seconds = 4
    request.rules.battle_of.points_to_win = 20
    async with against_bo(server, request) as (pilot, table, bo), running(stay_awake(bo)):
        await until_shown(pilot, "A bot is playing for you")
        await until(pilot, lambda: "Time ran out" in str(table.log_lines()))
        await until(pilot, lambda: "(Ann's stand-in)" in " ".join(map(str, table.log_lines())))
        assert str(table.log_lines()).count("Time ran out") == 1
        await press(pilot, "z")
        await until(pilot, lambda: "From here, Ann plays again" in str(table.log_lines()))
        assert "From here, a bot plays for Ann" in str(table.log_lines())


async def test_the_game_goes_on_after_the_server_has_been_away(tmp_path):
    async with AsyncExitStack() as first_life:
        server = await first_life.enter_async_context(serving(tmp_path))
        table_id = (await make_table(server, short_game("battle-of"))).table.id
        async with at_home(start=OpenLobby(server.address, table_id)) as pilot:
            await click_text(pilot, "[ Sit down ]")
            await at_live_table(pilot)
            await first_life.aclose()
            await until_shown(pilot, "The server is stopping. Reconnecting")
            async with serving(tmp_path, port=server.port):
                await until(pilot, lambda: "Reconnecting" not in screen_text(pilot.app))
                await play_to_the_end(pilot)


async def test_a_seat_taken_by_a_newer_window_says_so_and_stays_saved(server):
    async with against_bo(server) as (pilot, table, _):
        client = table.session.client
        async with friend_at(server, client.table_id, token=client.token):
            await until_shown(pilot, "You have left the table")
            assert len(saved_seats()) == 1


async def test_stepping_away_keeps_the_seat(server):
    async with against_bo(server) as (pilot, _, bo):
        await press(pilot, "q")
        await click_text(pilot, "Step away")
        await on_page(pilot, LobbyScreen)
        await until(pilot, lambda: bo.table.seats[1].away)
        await click_text(pilot, "Back to my seat]")
        assert (await at_live_table(pilot)).scene.seat == 1


async def test_the_hosts_role_passes_on_and_a_rematch_gathers_again(server):
    async with against_bo(server, size=LARGE) as (pilot, first, bo):
        bo.playing.set()
        await play_to_the_end(pilot)
        await until_shown(pilot, "Stay, and Bo can call")
        await until(pilot, lambda: not any(seat.away for seat in first.session.table.seats))
        await bo.leave()
        await click_text(pilot, "Rematch]")
        await on_page(pilot, WaitingRoom)
        await click_text(pilot, "Fill with bots]")
        await click_text(pilot, "Start]")
        second = await at_live_table(pilot)
        assert [seat.bot for seat in second.scene.seats] == [True, False]
        assert [seat.table_id for seat in saved_seats()] == [second.session.table.id]
        assert len(list(records_folder().iterdir())) == 1


async def test_a_spectator_is_taken_along_to_a_rematch(server):
    made = await make_table(server, short_game("battle-of"))
    async with (
        friend_at(server, made.table.id, host_token=made.host_token) as bo,
        at_home(start=OpenLobby(server.address, made.table.id)) as pilot,
    ):
        await click_text(pilot, "[ Watch ]")
        first = await at_live_table(pilot)
        bo.playing.set()
        await until(pilot, lambda: first.session.record and first.session.table.spectators)
        await server.link.call(server.link.lobby.StartRematch, StartRematchRequest(token=bo.token))
        await until_shown(pilot, "The game begins when one of its players is here")
        await bo.sees(lambda: bo.rematch)
        async with friend_at(server, bo.rematch.table_id, token=bo.rematch.token):
            assert (await at_live_table(pilot)).scene.winners is None
        assert not records_folder().exists()
