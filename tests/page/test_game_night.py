"""What a host and the guests do around a game, each on a phone of their own."""

import pytest
from playwright.async_api import expect

from battletable.v1.bot_service_pb2 import HostBotsRequest
from battletable.v1.table_pb2 import NamedLevel
from tests.page.guest import SETTLED, guest_of
from tests.tui.serving import friend_at, make_table, short_game

pytestmark = pytest.mark.long


def names(guest):
    return expect(guest.page.locator(".seat-list bdi"))


async def host(guest, server, game):
    await guest.page.goto(server.url)
    await guest.press(guest.page.get_by_label(game).get_by_role("button", name="Host"))
    await guest.type("Your name", "Ann")
    await guest.choose("Open the table")
    await guest.wait_for(".qr")
    link = await guest.page.locator(".link").text_content()
    assert link == guest.page.url
    return link.rpartition("/")[2]


async def test_the_host_arranges_a_waiting_table(server, phone):
    table_id = await host(phone, server, "Red Cliffs")
    await phone.choose("Change")
    await phone.page.get_by_label("Table", exact=True).select_option(label="4 players, teams of 2")
    await phone.type("Title", "Friday")
    await phone.choose("Save")
    await expect(phone.page.locator("h1")).to_have_text("Friday")
    async with friend_at(server, table_id), friend_at(server, table_id, "Cy"):
        await phone.choose("Options for Seat 3", "Move here")
        await names(phone).to_have_text(["Bo", "Cy", "Ann"])
        await phone.choose("Options for Bo", "Swap seats", "Ann")
        await names(phone).to_have_text(["Ann", "Cy", "Bo"])
        await phone.choose("Options for Cy", "Remove from the table", "Remove")
        await names(phone).to_have_text(["Ann", "Bo"])
        await phone.choose("Fill with bots", "Add")
        await phone.sees("Everybody is here")
        await phone.choose("Options for Bot Ash", "Remove the bot")
        await phone.sees("Waiting for 1 more player")
        await phone.choose("Shuffle")
        await phone.sees("The host drew the seats by lot.")  # Until then, Bo's row may move.
        await phone.choose("Options for Bo", "Make host")
        await expect(phone.page.locator(".seat-list li", has_text="host")).to_contain_text("Bo")
        await phone.choose("Menu", "Give up my seat", "Give it up")
        await phone.sees("2 seats free")


async def test_an_evening(server, chromium, phone):
    ann = phone
    table_id = await host(ann, server, "The Battle Of…")
    await ann.choose("Fill with bots", "Add", "Start")
    await ann.next_prompt()
    async with guest_of(chromium) as bo, guest_of(chromium) as tablet:
        # A latecomer watches, and then takes the bot's seat.
        await bo.page.goto(server.url)
        await bo.choose("Watch", "Menu", "Take a seat")
        await bo.type("Your name", "Bo")
        await bo.choose("Ask for it")
        await ann.choose("Approve")
        await bo.wait_for(".hand")

        await bo.choose("Menu", "Pause")
        await expect(ann.page.locator(".result")).to_have_text("Bo paused the game")
        await ann.choose("Menu", "Move to another device")
        code = await ann.page.locator(".code").inner_text()
        await tablet.page.goto(server.url)
        await tablet.choose("Enter a code")
        await tablet.type("A seat's code, or a table's id", code.lower())
        await tablet.choose("Go", "Resume")
        await ann.choose("Play here")
        await ann.sees("Your seat here is no longer yours.")
        await ann.page.goto(f"{server.url}#/screen/{table_id}")

        await bo.choose("Menu", "Resign", "Resign")
        await tablet.sees("You win by resignation")
        await ann.sees("Ann wins by resignation")
        await bo.choose("Review")
        await tablet.choose("Rematch")
        await bo.sees("A rematch is gathering.")
        await expect(bo.page.locator("h1")).to_have_text("Review")
        await bo.choose("Go there")
        for guest in (bo, tablet, ann):
            await names(guest).to_have_text(["Ann", "Bo"])
        await expect(tablet.page.locator(".tally li").first).to_have_text("Ann 1 of 1")
        await tablet.choose("Menu", "Close the table", "Close it")
        await bo.sees("Table closed")


async def test_playing_on_from_a_replay_and_taking_a_move_back(server, phone):
    await phone.sit(server, (await make_table(server, short_game("battle-of"))).table.id)
    await phone.play()
    await phone.choose("Replay", "One turn on")
    await phone.sees("Replay · Turn 1")
    await phone.wait_for(SETTLED)
    units = phone.page.locator(".lanes.own .unseen")
    line = [text.split(", ")[1] for text in await units.all_text_contents()]
    await phone.choose("Menu", "Play on from here", "Play")
    await phone.sees("Practice · Turn 1")
    key = await phone.next_prompt()
    await expect(units).to_contain_text(line)
    await phone.send(await phone.pick(phone.good_option()))
    await phone.wait_for(f'{SETTLED}:not([data-prompt="{key}"])')
    await phone.choose("Menu", "Take back my move")
    await phone.wait_for(f'{SETTLED}[data-prompt^="1:"]')
    await phone.play()
    await phone.sees("A practice game counts in no standings.")


async def test_somebodys_own_level_is_offered_and_marked(server, phone):
    level = NamedLevel(name="Fox", games=["battle-of"])
    offers = server.link.bots.HostBots(HostBotsRequest(name="Cy", named_levels=[level], capacity=1))
    await offers.read()
    await host(phone, server, "The Battle Of…")
    await phone.choose("Fill with bots")
    await phone.page.get_by_label("Bots' level").select_option(label="Fox (Cy's own)")
    await phone.choose("Add")
    await phone.sees("Fox, somebody's own")
    offers.cancel()
