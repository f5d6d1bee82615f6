"""A table before its game: its keys, its news, and a line that is being typed as it starts."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.binding import Binding

from battletable.v1.table_pb2 import ChatLine
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.start import OpenLobby
from battletable_tui.table.prompt_line import PromptLine
from tests.tui.harness import at_home, click_text, press, until, until_shown
from tests.tui.serving import at_live_table, friend_at, make_table, on_page, short_game


@asynccontextmanager
async def with_bo(server, *, seats=3, **settings):
    """Bo is the host, on seat 0, and the user sits on seat 1."""
    request = short_game("red-cliffs", seats, bots=0, manual_start=True, **settings)
    made = await make_table(server, request)
    async with (
        friend_at(server, made.table.id, host_token=made.host_token) as bo,
        at_home(start=OpenLobby(server.address, made.table.id)) as pilot,
    ):
        await click_text(pilot, "[ Sit down ]")
        yield pilot, await on_page(pilot, WaitingRoom), bo


def said(friend):
    return [news.text for news in friend.news if isinstance(news, ChatLine) and not news.notice]


def type_at_once(app, text):
    for character in text:
        app.post_message(events.Key({" ": "space"}.get(character, character), character))


async def test_a_line_typed_while_the_game_starts_arrives_whole_and_makes_no_move(server):
    async with with_bo(server, starting_seat=1) as (pilot, room, bo):
        typed = "m123 "
        type_at_once(pilot.app, f"t{typed}")
        starting = asyncio.create_task(bo.start_with_bots())
        while not (room.closed.is_set() and getattr(pilot.app.screen, "board", None)):
            if len(typed) < 150:
                typed += (key := "m1d2qn"[len(typed) % 6])
                type_at_once(pilot.app, key)
            await asyncio.sleep(0.005)
        await starting
        table = pilot.app.screen
        prompt = table.scene.prompt
        await press(pilot, "m", "enter")
        await bo.sees(lambda: said(bo))
        assert said(bo) == [f"{typed}m"]
        assert (await at_live_table(pilot)).scene.prompt is prompt is not None


async def test_a_line_typed_in_one_burst_at_the_table_picks_no_card(server):
    async with with_bo(server, starting_seat=1) as (pilot, _, bo):
        await bo.start_with_bots()
        await at_live_table(pilot)
        type_at_once(pilot.app, "t123m")
        await press(pilot, "enter")
        await bo.sees(lambda: said(bo))
        assert said(bo) == ["123m"]


@pytest.mark.parametrize("row", [0, 1])
async def test_every_key_of_a_guest_acts_or_says_why_not(server, row):
    async with with_bo(server) as (pilot, room, _):
        await press(pilot, *["down"] * row)
        keys = [binding.key for binding in Binding.make_bindings(WaitingRoom.BINDINGS)]
        for key in [*(key for key in keys if key not in ("q", "escape", "t")), "enter"]:
            await press(pilot, key)
            if pilot.app.screen is room:
                assert room.query_one(PromptLine).has_class("-fault"), key
            else:
                await press(pilot, "escape")


async def test_arrivals_are_logged_and_ring_the_bell(server, monkeypatch):
    async with with_bo(server) as (pilot, room, _):
        rung = []
        monkeypatch.setattr(pilot.app, "bell", lambda: rung.append(True))
        room._caught_up_at = 0
        async with friend_at(server, room.session.table.id, "Cy"):
            await until(pilot, lambda: rung)
        await press(pilot, "l")
        await until_shown(pilot, "Cy sat down")
