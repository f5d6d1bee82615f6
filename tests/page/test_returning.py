"""Whatever happens to the page or its connection, the player gets back to the seat."""

import contextlib
import random

import pytest
from playwright.async_api import Error, expect

from battletable_cli.harness.proxy import BreakableProxy
from battletable_games.registry import GAMES
from tests.page.browsers import HOST, serving_page
from tests.page.guest import SENDS, SETTLED, Guest, guest_of
from tests.tui.serving import friend_at, make_table, short_game


def hand(guest):
    return guest.page.locator(".hand .spot").evaluate_all("all => all.map((e) => e.dataset.spot)")


async def test_a_reload_back_and_a_second_tab_all_return_to_the_seat(server, phone):
    await phone.sit(server, (await make_table(server, short_game("red-cliffs"))).table.id)
    key, cards = await phone.next_prompt(), await hand(phone)
    await phone.choose("Chat")
    await phone.type("Say something", "half a li")
    await phone.page.reload()
    assert (await phone.next_prompt(), await hand(phone)) == (key, cards)
    await phone.choose("Chat")
    await expect(phone.page.locator("dialog input")).to_have_value("half a li")
    await phone.choose("Close", "Lobby")
    await phone.sees("Continue")
    await phone.page.go_back()
    assert (await phone.next_prompt(), await hand(phone)) == (key, cards)

    tab = Guest(await phone.page.context.new_page(), "touch")
    await tab.page.goto(phone.page.url)
    assert (await tab.next_prompt(), await hand(tab)) == (key, cards)
    await phone.choose("Play here")
    await tab.sees("Your seat is elsewhere")
    assert await phone.next_prompt() == key


@pytest.mark.long
async def test_a_frozen_tab_and_a_restarted_server_lose_no_pick(tmp_path, chromium):
    async with guest_of(chromium) as phone:
        async with serving_page(tmp_path) as server:
            await phone.sit(server, (await make_table(server, short_game("battle-of"))).table.id)
            await phone.next_prompt()
            button = await phone.pick(phone.good_option())
        await phone.sees("The connection is lost")
        device = await phone.page.context.new_cdp_session(phone.page)
        await device.send("Page.setWebLifecycleState", {"state": "frozen"})
        async with serving_page(tmp_path, web_port=server.web_port):
            await device.send("Page.setWebLifecycleState", {"state": "active"})
            await expect(phone.page.locator(".banner")).to_have_count(0)
            await phone.send(button)
            await phone.wait_for(".enemy .card:not(.back)")
            await phone.play()
            assert phone.update.HasField("result")


@pytest.mark.long
async def test_a_password_is_asked_for_once_and_users_text_stays_text(tmp_path, chromium):
    markup = "<img src onerror=oops()>"
    async with serving_page(tmp_path, password="open sesame") as server, guest_of(chromium) as ann:
        request = short_game("red-cliffs", bots=0, title=markup)
        request.rules.red_cliffs.event.name = markup
        table_id = (await make_table(server, request)).table.id
        await ann.page.goto(f"{server.url}#/table/{table_id}")
        for wrong in ("sesame", "sésame 密"):
            await ann.type("Password", wrong)
            await ann.choose("Enter")
            await ann.sees("That is not the password.")
        await ann.type("Password", "open sesame")
        await ann.choose("Enter")
        await ann.type("Your name", markup)
        await ann.choose("Sit down")
        await ann.type("Say something", f"{markup}\n")
        await expect(ann.page.get_by_label("Chat lines")).to_contain_text(f"{markup} {markup}")
        async with friend_at(server, table_id, name="B7"):
            await ann.wait_for(SETTLED)
            await ann.page.reload()
            await ann.choose("Menu", "Moves so far")
            await expect(ann.page.locator("dialog")).to_contain_text("B7 has")
            await ann.choose("Close", "Menu", "Rules")
            await expect(ann.page.locator("dialog .rulebook")).to_contain_text(markup)
            await expect(ann.page.locator("h1")).to_have_text(markup)
            assert not await ann.has("img")


#: A point on one of the things that can be pressed, chosen by a number from 0 to 1.
#: Left out is what would end the seat at this table, or open a window.
_SOMETHING = """([chance, selector]) => {
    const top = document.querySelector("dialog") ?? document;
    const all = [...top.querySelectorAll(selector)].filter((each) =>
        each.offsetParent && !/Give it up|Close it|Rematch|television/.test(each.textContent));
    const one = all[Math.floor(chance * all.length)];
    one?.scrollIntoView({ block: "center" });
    const box = one?.getBoundingClientRect();
    return box && [box.left + box.width / 2, box.top + box.height / 2];
}"""
_ANYTHING = "button:enabled, a, summary, input"


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_random_taps_reloads_and_drops_never_strand_the_page(server, phone, game, scaled):
    rng, page = random.Random(1), phone.page
    request = short_game(game, 2, private=True)
    async with BreakableProxy(server.web_port) as proxy:
        server.url = f"http://{HOST}:{proxy.address.partition(':')[2]}/"
        await phone.sit(server, (await make_table(server, request)).table.id)
        await phone.next_prompt()
        table = page.url
        for step in range(scaled(1000)):
            roll = rng.random()
            if roll < 0.02:
                with contextlib.suppress(Error):  # on a connection that was just cut
                    await page.reload()
            elif roll < 0.05:
                proxy.cut()
            elif step % 25 == 0:
                await page.goto(table)
            else:
                kinds = [_ANYTHING, _ANYTHING, ".fits, .choice, [aria-label=Close]", SENDS]
                if point := await page.evaluate(_SOMETHING, [rng.random(), rng.choice(kinds)]):
                    await page.touchscreen.tap(*point)
            await phone.wait_for("h1")
            assert not phone.errors, step
        await page.goto(table)
        await page.reload()
        # Unlike a plain wait, this says on failure what the page shows instead.
        await expect(page.locator(SETTLED)).to_be_visible()
        if await phone.has("text=Resume"):
            await phone.choose("Resume")
        await phone.play_by_sight()
        await phone.sees("Replay")
