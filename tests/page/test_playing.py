"""Lessons and whole games, by a finger on a phone and by the keyboard of a desktop."""

import asyncio
import itertools
import random
import re
from functools import partial

import pytest
from playwright.async_api import expect

from battletable_games.registry import GAMES
from battletable_tui.start import OpenLobby
from tests.page.browsers import launched
from tests.page.guest import DESKTOP, SENDS, SETTLED, SMALL_PHONE, guest_of
from tests.page.taps import spot
from tests.tui.harness import at_home, click_text, until_shown
from tests.tui.serving import friend_at, make_table, play_to_the_end, short_game

NO_CLOCKS = {"decision": {}, "claim": {}}
#: A fraction of the work of an emulated finger, which still fails on a button that is covered.
_QUICK_TAP = """async (selector) => {
    const target = document.querySelector(selector);
    if (!target) throw new Error(`${selector} is not there`);
    target.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = target.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2).closest("button");
    if (hit !== target) throw new Error(`${selector} is covered`);
    hit.click();
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (document.querySelector("[data-busy=true]"));
}"""
both_ways = pytest.mark.parametrize(
    ("size", "way"), [(DESKTOP, "keyboard"), (SMALL_PHONE, "touch")]
)


async def test_a_guest_follows_a_link_and_plays_a_battle_by_touch(server, phone):
    await phone.sit(server, (await make_table(server, short_game("battle-of"))).table.id.lower())
    assert not await phone.page.evaluate("isSecureContext")
    assert "deploy" in await phone.play()
    (winner,) = phone.update.result.winning_seats
    await phone.sees("You win" if winner == 0 else "wins")
    assert not await phone.faults_of_layout()


async def test_a_wrong_tap_says_why_and_a_wrong_move_is_not_played(server, phone):
    await phone.page.goto(f"{server.url}#/learn/red-cliffs/1")
    await phone.choose("Continue")
    await phone.next_prompt()
    for card in ("R4", "G5", "B1"):
        await phone.tap(spot(f"hand:{card}"))
    await expect(phone.page.locator(".objection")).to_contain_text("need a 3, a 6")
    await expect(phone.page.locator(".hand .fits")).to_have_attribute("data-spot", "hand:B6")
    await phone.hold(spot("hand:B6"))
    await expect(phone.page.locator("dialog h2")).to_contain_text("6")
    await phone.choose("Close")
    await expect(phone.page.locator(".hand .picked")).to_have_count(2)
    await phone.tap("[data-control=back]")
    for card in ("R8", "B8", "G8"):
        await phone.tap(spot(f"hand:{card}"))
    await phone.send(SENDS)
    await phone.sees("That is a set too, and it comes next.")
    await expect(phone.page.locator(".hand .spot")).to_have_count(7)


@pytest.mark.long
@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
async def test_cards_fly_to_their_places_unless_less_motion_is_wanted(server, chromium, motion):
    async with guest_of(chromium, reduced_motion=motion) as guest:
        await guest.page.goto(f"{server.url}#/learn/red-cliffs/1")
        await guest.choose("Continue", "Show me")
        await guest.page.evaluate(
            """flown = [];
            new MutationObserver((changes) => flown.push(...changes.flatMap(({ addedNodes }) =>
                [...addedNodes].map((card) => card.dataset.card))))
            .observe(document.body, { childList: true })"""
        )
        await guest.send(SENDS)
        await guest.sees("Make trips")
        flown = set(await guest.page.evaluate("flown"))
        assert flown == (set() if motion == "reduce" else {"R4", "G5", "B6"})


async def test_typing_is_never_a_move_but_the_same_keys_are_short_cuts(server, chromium):
    table = (await make_table(server, short_game("battle-of", bots=0))).table
    async with guest_of(chromium, DESKTOP, "keyboard") as guest:
        keyboard = guest.page.keyboard
        await guest.sit(server, table.id)
        await guest.type("Say something", "room ")
        async with friend_at(server, table.id):
            await guest.next_prompt()
            await keyboard.type("1234\n")
            await expect(guest.page.get_by_label("Chat lines")).to_contain_text("Ann room 1234")
            assert not await guest.has(".picked")
            await keyboard.press("Escape")
            await keyboard.type("1234")
            await guest.wait_for(f"{SETTLED} {SENDS}")
            await keyboard.press("Enter")
            await expect(guest.page.locator(".hand .spot")).to_have_count(3)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@both_ways
async def test_the_whole_tutorial(server, chromium, game, size, way):
    async with guest_of(chromium, size, way) as guest:
        await guest.page.goto(f"{server.url}#/learn/{game}")
        await guest.press("[aria-current=step]")
        onward = ".buttons .primary:enabled:not([data-control])"
        while not await guest.has("text=Play a real game"):
            await guest.wait_for(f"{SETTLED}[data-prompt], {onward}")
            place = await guest.page.locator(".controls").inner_text()
            if await guest.has(onward):
                await guest.press(onward)
            else:
                await guest.choose("Show me")
                await guest.send(f"{SETTLED} .primary[data-option]")
            await expect(guest.page.locator(".controls")).not_to_have_text(place)
            await guest.wait_for(f"{SETTLED}[data-prompt], {onward}")
        await guest.choose("Go back")
        await guest.wait_for(".narrow .done")
        assert not await guest.has("[aria-current=step]")


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@both_ways
async def test_a_whole_game_with_a_terminal_at_the_table(server, chromium, game, size, way):
    cliffs = game == "red-cliffs"
    request = short_game(game, 2 + cliffs, int(cliffs), timers=NO_CLOCKS)
    request.rules.MergeFrom(
        type(request.rules)(
            **({"red_cliffs": {"max_rounds": 2}} if cliffs else {"battle_of": {"points_to_win": 4}})
        )
    )
    table_id = (await make_table(server, request)).table.id
    async with guest_of(chromium, size, way) as guest:
        await guest.page.add_init_script("buzzes = []; navigator.vibrate = (b) => buzzes.push(b)")
        await guest.sit(server, table_id)
        await guest.sees("Waiting for 1 more player")
        async with at_home(start=OpenLobby(server.address, table_id), name="Bo") as pilot:
            await until_shown(pilot, "Sit down ]")
            await click_text(pilot, "Sit down ]")
            kinds, terminal = await asyncio.gather(guest.play(), play_to_the_end(pilot))
            assert tuple(guest.update.result.winning_seats) == terminal.scene.winners
        assert await guest.page.evaluate("buzzes.some((buzz) => buzz.length > 1)") == cliffs
    events = [event.text for event in guest.update.events]
    assert "peng" in kinds if cliffs else any(text.startswith("Ann defends") for text in events)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_every_option_can_be_reached_by_taps(server, phone, game, scaled):
    checked = 0
    phone.tap = partial(phone.page.evaluate, _QUICK_TAP)
    await phone.page.emulate_media(reduced_motion="reduce")
    for seed in itertools.count():
        request, rng, key = short_game(game, seed=seed), random.Random(seed), None
        if game == "battle-of":
            request.rules.battle_of.points_to_win = 5
        await phone.sit(server, (await make_table(server, request)).table.id)
        while key := await phone.next_prompt(key):
            options = list(phone.update.prompt.options)
            rng.shuffle(options)
            for option in options:
                button = await phone.pick(option)
                assert await phone.has(button), option
                checked += 1
            if checked >= scaled(1000):
                return
            await phone.send(button)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_a_game_in_firefox(server, game):
    table_id = (await make_table(server, short_game(game))).table.id
    async with launched("firefox") as firefox, guest_of(firefox, DESKTOP, "mouse") as guest:
        await guest.sit(server, table_id)
        await guest.play_by_sight()
        await expect(guest.page.locator(".result h2")).to_have_text(re.compile("wins?$"))
