import socket

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.discovery import FoundServer
from battletable_client.saved_seats import saved_seats
from battletable_tui.home.screen import HomeScreen
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.lobby.joining import ServerList
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.start import OpenLobby
from tests.tui.harness import at_home, click_text, press, screen_text, until, until_shown
from tests.tui.serving import (
    LocalLauncher,
    at_live_table,
    friend_at,
    make_table,
    on_page,
    serving,
    short_game,
)


async def test_a_typed_address_leads_to_the_lobby_and_asks_for_a_name_once(server):
    async with at_home(start=OpenLobby(), name=None) as pilot:
        await until_shown(pilot, "turned off")
        await press(pilot, *server.address, "enter")
        await until_shown(pilot, "call you")
        await press(pilot, *"Mei", "enter")
        await until_shown(pilot, "You are Mei")
    async with at_home(start=OpenLobby(), name=None) as pilot:
        await click_text(pilot, "Connect]")
        await until_shown(pilot, "You are Mei")


async def test_a_found_server_is_tried_at_each_of_its_addresses(server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        addresses = (f"127.0.0.1:{unused.getsockname()[1]}", server.address)
        found = FoundServer(server.id, "Attic", "", False, False, (*map(parse_address, addresses),))
        async with at_home(start=OpenLobby()) as pilot:
            await until_shown(pilot, "turned off")
            pilot.app.screen.show_servers([found])
            await click_text(pilot, "Attic")
            await on_page(pilot, LobbyScreen)


async def test_a_wrong_address_says_what_to_do_and_is_kept():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        async with at_home(start=OpenLobby()) as pilot:
            await on_page(pilot, ServerList)
            await press(pilot, *"127.0.0.1:", "enter")
            await until_shown(pilot, "is not a port")
            await press(pilot, *str(unused.getsockname()[1]), "enter")
            await until_shown(pilot, "No server answers")


async def test_the_password_is_asked_until_it_is_right_and_never_shown(tmp_path):
    async with (
        serving(tmp_path, password="sesame") as server,
        at_home(start=OpenLobby(server.address, access=Access("stale"))) as pilot,
    ):
        await until_shown(pilot, "That password is wrong")
        await press(pilot, *"sesame")
        assert "sesame" not in screen_text(pilot.app)
        await press(pilot, "enter")
        await on_page(pilot, LobbyScreen)


async def test_a_tables_settings_and_rule_changes_show_before_one_sits(server):
    async with at_home(start=OpenLobby(server.address)) as pilot:
        await until_shown(pilot, "no table yet")
        request = short_game("battle-of", bots=0, title="Duel")
        request.timers.decision.seconds = 45
        table = (await make_table(server, request)).table
        await click_text(pilot, "2 free")
        for text in (table.rule_changes[0][:30], "45 s", "fast", "chose the seed"):
            assert text in screen_text(pilot.app)
        assert isinstance(pilot.app.screen, LobbyScreen)


async def test_a_private_table_is_reached_only_by_its_id(server):
    table = (await make_table(server, short_game("battle-of", private=True))).table
    async with at_home(start=OpenLobby(server.address)) as pilot:
        await until_shown(pilot, "no table yet")
        await press(pilot, "i", *"nope", "enter")
        await until_shown(pilot, "That did not work")
        await press(pilot, "escape", "i", *table.id.lower(), "enter")
        await click_text(pilot, "[ Sit down ]")
        assert (await at_live_table(pilot)).session.table.id == table.id


async def test_a_full_table_can_only_be_watched(server):
    table = (await make_table(server, short_game("battle-of"))).table
    async with friend_at(server, table.id), at_home(start=OpenLobby(server.address)) as pilot:
        await until_shown(pilot, "Watch]")
        assert "Sit down" not in screen_text(pilot.app)
        await press(pilot, "w")
        assert (await at_live_table(pilot)).scene.seat is None
        await press(pilot, "q")
        await on_page(pilot, LobbyScreen)


async def test_a_restarted_client_is_offered_its_seat(server):
    table = (await make_table(server, short_game("battle-of", bots=0))).table
    async with friend_at(server, table.id) as bo:
        async with at_home(start=OpenLobby(server.address, table.id)) as pilot:
            await click_text(pilot, "[ Sit down ]")
            before = (await at_live_table(pilot)).scene
        await bo.sees(lambda: bo.table.seats[1].away)
        async with at_home(start=OpenLobby(server.address)) as pilot:
            await click_text(pilot, "[ Back to my seat ]")
            after = (await at_live_table(pilot)).scene
            assert (after.seat, after.moves) == (before.seat, before.moves)


async def test_somebody_with_a_seat_is_shown_the_ways_back_and_no_tutorial(server):
    table = (await make_table(server, short_game("battle-of"))).table
    async with at_home(start=OpenLobby(server.address, table.id), first_launch=True) as pilot:
        await click_text(pilot, "[ Sit down ]")
        await at_live_table(pilot)
    async with at_home(start=OpenLobby(server.address, table.id), first_launch=True) as pilot:
        for button in ("[ Back to my seat ]", "[ Watch ]", "[ Ask for a seat ]", "[ Close ]"):
            await until_shown(pilot, button)
        await press(pilot, "escape")
        for button in ("[c Back to my seat]", "[a Ask for a seat]", "[w Watch]"):
            await until_shown(pilot, button)
    async with at_home(first_launch=True) as pilot:
        await click_text(pilot, "Continue")
        await until_shown(pilot, "Unfinished games")


async def test_the_lobby_shows_who_sits_at_a_table_however_many_rules_differ(server):
    request = short_game("red-cliffs", bots=0)
    rules = request.rules.red_cliffs
    rules.target_alone = rules.target_pairs = rules.target_trios = rules.max_turns = 8
    table = (await make_table(server, request)).table
    async with (
        friend_at(server, table.id, "Barnaby"),
        at_home(start=OpenLobby(server.address)) as pilot,
    ):
        await until_shown(pilot, "Barnaby")


async def test_a_host_who_quit_is_led_to_host_again_and_to_the_seat(tmp_path):
    launcher = LocalLauncher(tmp_path)
    async with at_home(launcher=launcher) as pilot:
        await press(pilot, "h", "enter")
        await on_page(pilot, LobbyScreen)
        table = (await make_table(launcher.hosted, short_game("battle-of"))).table
        await click_text(pilot, "Sit down]")
        await at_live_table(pilot)
    async with at_home(launcher=LocalLauncher(tmp_path)) as pilot:
        for text in ("Continue", "Continue]", "[ Host again ]", "Start hosting]", "[ Back to my"):
            await click_text(pilot, text)
        assert (await at_live_table(pilot)).session.table.id == table.id


async def test_the_host_gathers_a_table(server):
    async with at_home(start=OpenLobby(server.address)) as pilot:
        await click_text(pilot, "New table]")
        await click_text(pilot, "Set the table]")
        room = await on_page(pilot, WaitingRoom)

        def seats():
            return [seat.bot_level or seat.name for seat in room.session.table.seats]

        async with friend_at(server, room.session.table.id, seat=3) as bo:
            await press(pilot, "down", "down", "enter")
            await until(pilot, lambda: seats() == ["", "", "Ann", "Bo"])
            await press(pilot, "up", "right", "b")
            await until(pilot, lambda: seats() == ["", "hard", "Ann", "Bo"])
            await click_text(pilot, "Remove]")
            await until(pilot, lambda: seats() == ["", "", "Ann", "Bo"])
            await press(pilot, "left", "left", "f")
            await until(pilot, lambda: seats() == ["easy", "easy", "Ann", "Bo"])
            await press(pilot, "t", *"sq", "enter")
            await until(pilot, lambda: "sq" in [getattr(news, "text", "") for news in bo.news])
            await click_text(pilot, "Start]")
            assert (await at_live_table(pilot)).scene.seat == 2


async def test_a_guest_cannot_arrange_the_table_and_leaving_frees_the_seat(server):
    made = await make_table(server, CreateTableRequest(game="red-cliffs", seats=3))
    async with (
        friend_at(server, made.table.id, host_token=made.host_token) as bo,
        at_home(start=OpenLobby(server.address)) as pilot,
    ):
        await click_text(pilot, "Sit down]")
        await until_shown(pilot, "1 more player")
        assert "Fill with bots" not in screen_text(pilot.app)
        await press(pilot, "q")
        await on_page(pilot, LobbyScreen)
        await until(pilot, lambda: [seat.name for seat in bo.table.seats] == ["Bo", "", ""])
        assert not saved_seats()


async def test_a_host_sees_the_address_and_is_warned_before_stopping_on_others(tmp_path):
    launcher = LocalLauncher(tmp_path)
    async with at_home(launcher=launcher) as pilot:
        await press(pilot, "h", "down", "down", *"pw", "enter")
        await until_shown(pilot, "battletable join 192.0.2.7:20808")
        assert launcher.hosted.config.password == "pw"
        for key in ("ctrl+q", "ctrl+c", "escape"):
            await press(pilot, key)
            await until_shown(pilot, "stops the server for")
            await press(pilot, "enter")
            await on_page(pilot, LobbyScreen)
        assert launcher.hosted
        await press(pilot, "escape")
        await click_text(pilot, "Stop the server")
        await on_page(pilot, HomeScreen)
        assert not launcher.hosted
