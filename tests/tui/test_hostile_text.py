"""Names, titles, chat and card names stay text in every widget and toast."""

import pytest
from rich.cells import cell_len

from battletable.v1.table_pb2 import ChatLine
from battletable_client.address import Address
from battletable_client.discovery import FoundServer
from battletable_tui.home.screen import HomeScreen
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.lobby.screen import LobbyScreen
from tests.tui.harness import LARGE, SMALL, at_home, press, strips, until_shown
from tests.tui.serving import (
    at_live_table,
    friend_at,
    make_table,
    on_page,
    play_to_the_end,
    serving,
    short_game,
)

MARKUP = "[/]赤[@click=app.quit]x"
#: A server of ours refuses this, so it is slipped in behind the client library.
ESCAPE = "\x1b[2J[/]\u202e"


async def assert_is_text(pilot, text="[/]赤"):
    await until_shown(pilot, text)
    for strip in strips(pilot.app):
        assert cell_len(strip.text) == pilot.app.size.width
        assert not {"\x1b", "\u202e"} & set(strip.text)
        assert not any(segment.style and "@click" in segment.style.meta for segment in strip)


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_on_every_page_of_a_game_night(tmp_path, size):
    async with serving(tmp_path, name=MARKUP) as server, at_home(size, name=f"{MARKUP}2") as pilot:
        request = short_game("red-cliffs", seats=3, bots=0, title=MARKUP, manual_start=True)
        request.rules.red_cliffs.event.name = MARKUP
        made = await make_table(server, request)
        await press(pilot, "j")
        await until_shown(pilot, "turned off")
        address = Address("127.0.0.1", server.port)
        found = FoundServer(server.id, ESCAPE + MARKUP, "", False, False, (address,))
        pilot.app.screen.show_servers([found])
        await assert_is_text(pilot)
        await press(pilot, "enter")
        await on_page(pilot, LobbyScreen)
        async with friend_at(server, made.table.id, MARKUP, host_token=made.host_token) as friend:
            await until_shown(pilot, "2 free")
            await assert_is_text(pilot)
            await press(pilot, "i", *made.table.id, "enter")
            await assert_is_text(pilot, "[ Sit down ]")
            await press(pilot, "enter")
            room = await on_page(pilot, WaitingRoom)
            await friend.say(MARKUP)
            await assert_is_text(pilot, f": {MARKUP}")
            await friend.start_with_bots()
            table = await at_live_table(pilot)
            room.session._take(ChatLine(number=9, name=ESCAPE, text=f"{ESCAPE}{MARKUP}!"))
            room.session.changed()
            await assert_is_text(pilot, "x!")
            pilot.app.notify(f"{ESCAPE}{MARKUP}?", title=ESCAPE + MARKUP, markup=True)
            await assert_is_text(pilot, f"{MARKUP}?")
            table.show_fault(f"{ESCAPE}{MARKUP}.")
            await assert_is_text(pilot, f"{MARKUP}.")
            pilot.app.clear_notifications()
            await press(pilot, "l")
            await assert_is_text(pilot, "Close")
            await press(pilot, "escape", "?", "end")
            await assert_is_text(pilot, "Close")
            await press(pilot, "escape", "q", "enter")
            await on_page(pilot, LobbyScreen)
            await press(pilot, "escape", "escape")
            await on_page(pilot, HomeScreen)
            await press(pilot, "c")
            await assert_is_text(pilot)
            await press(pilot, "enter")
            friend.playing.set()
            await play_to_the_end(pilot)
            await assert_is_text(pilot, "Stay, and [/]赤")
            await press(pilot, "q")
            await on_page(pilot, HomeScreen)
            await press(pilot, "r")
            await assert_is_text(pilot)
