"""Every screen, looked over. SNAPSHOT_PICTURES=FOLDER keeps pictures, of each size and theme."""

import itertools
import os
from pathlib import Path

import pytest

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.table_pb2 import PACE_FAST
from tests.page.guest import DESKTOP, PHONE, SETTLED, SMALL_PHONE, guest_of
from tests.tui.serving import friend_at, make_table, short_game

pytestmark = pytest.mark.long
AUDITED = [(DESKTOP, "light"), (SMALL_PHONE, "dark")]
NO_CLOCKS = {"decision": {}, "claim": {}}


@pytest.fixture
async def guest(server, chromium):
    """Has `check`, which looks the present screen over."""
    folder, faults = os.environ.get("SNAPSHOT_PICTURES"), []
    looks = itertools.product((DESKTOP, PHONE, SMALL_PHONE), ("light", "dark"))
    looks = list(looks) if folder else AUDITED
    async with guest_of(chromium, way="mouse", reduced_motion="reduce") as guest:

        async def check(name):
            for size, theme in looks:
                await guest.page.set_viewport_size({"width": size[0], "height": size[1]})
                await guest.page.emulate_media(color_scheme=theme)
                await guest.wait_for(f"[data-theme={theme}]")
                label = f"{size[0]}-{theme}-{name}"
                if (size, theme) in AUDITED:
                    faults.extend(f"{label}: {fault}" for fault in await guest.faults_of_layout())
                if folder:
                    await guest.page.screenshot(path=Path(folder, f"{label}.png"))

        guest.check = check
        yield guest
    assert not faults, "\n".join(faults)


async def test_the_lobby_and_the_waiting_room(server, guest):
    made = await make_table(server, short_game("battle-of", bots=0, title="Best of three"))
    async with friend_at(server, made.table.id):
        await guest.page.goto(server.url)
        await guest.sees("Best of three")
        await guest.check("lobby")
        await guest.choose("Join")
        await guest.sees("You are invited")
        await guest.check("door")
    await guest.choose("Lobby", "Preferences")
    await guest.check("preferences")
    await guest.choose("Close", "Host")
    await guest.type("Your name", "Ann")
    await guest.page.get_by_label("Table", exact=True).select_option(label="4 players, teams of 2")
    await guest.press("summary")
    await guest.check("new-table")
    await guest.choose("Open the table")
    await guest.wait_for(".qr")
    table_id = guest.page.url.rpartition("/")[2]
    async with friend_at(server, table_id):
        await guest.sees("Waiting for 2 more players")
        await guest.check("waiting")
        await guest.choose("Options for Bo")
        await guest.check("seat-menu")
        await guest.page.goto(f"{server.url}#/screen/{table_id}")
        await guest.wait_for(".gathering .qr")
        await guest.check("television-waiting")


async def test_the_lessons_and_the_rules(server, guest):
    for game in ("red-cliffs", "battle-of"):
        await guest.page.goto(f"{server.url}#/learn/{game}")
        await guest.wait_for(".rows li")
        await guest.check(f"lessons-{game}")
        await guest.press("[aria-current=step]")
        await guest.wait_for(SETTLED)
        await guest.check(f"lesson-text-{game}")
        while not await guest.has("[data-prompt]"):
            await guest.choose("Continue")
            await guest.page.wait_for_timeout(500)
        await guest.wait_for(SETTLED)
        await guest.check(f"lesson-task-{game}")
        await guest.page.goto(f"{server.url}#/rules/{game}")
        await guest.press("text=The numbered rules")
        await guest.check(f"rules-{game}")


async def test_red_cliffs_with_nine_seats_and_a_large_hand(server, guest):
    request = short_game("red-cliffs", 9, 8, team_size=3, timers=NO_CLOCKS, starting_seat=0)
    for number in range(9):
        abilities = [
            {"kind": "KIND_HAND_LIMIT", "amount": 3},
            {"kind": "KIND_EXTRA_DEAL", "amount": 3},
            {"kind": "KIND_EXTRA_DRAW", "amount": 3},
        ]
        request.rules.red_cliffs.commands.add(name=f"Granary {number}", abilities=abilities)
    await guest.sit(server, (await make_table(server, request)).table.id)
    await guest.play(
        until=lambda update: update.red_cliffs.turn > 9 and not update.prompt.interrupt
    )
    await guest.pick(guest.good_option())
    assert len(guest.update.red_cliffs.hand) > 8
    await guest.check("nine-seats")
    await guest.page.goto(guest.page.url.replace("/table/", "/screen/"))
    await guest.wait_for(SETTLED)
    await guest.check("television")


async def test_red_cliffs_to_its_review(server, guest):
    request = short_game("red-cliffs", 4, 2, hints=True, timers={"claim": {"seconds": 60}})
    table_id = (await make_table(server, request)).table.id
    async with friend_at(server, table_id) as friend:
        friend.playing.set()
        await guest.sit(server, table_id)
        await guest.play(until=lambda update: update.prompt.interrupt)
        await guest.check("peng")
        await guest.play(until=lambda update: not update.prompt.interrupt)
        await guest.tap(".hand .spot")
        await guest.check("red-cliffs")
        await guest.choose("Hint")
        await guest.wait_for(".rated")
        await guest.check("hint")
        await guest.choose("Close", "Explain")
        await guest.press(".seat")
        await guest.wait_for("dialog")
        await guest.check("explanation")
        await guest.choose("Close", "Menu")
        await guest.check("menu")
        await guest.choose("Close")
        await guest.play()
        await guest.check("result")
    await guest.choose("Review")
    await guest.wait_for(".box:has(.graph):not(:has(.spinner))")
    await guest.check("review")


async def test_an_attack_and_a_defence(server, guest):
    request = CreateTableRequest(game="battle-of", seats=2, bots=["greedy"], pace=PACE_FAST, seed=1)
    await guest.sit(server, (await make_table(server, request)).table.id)
    for name, kind in (("defence", "rout"), ("attack", "attack")):
        await guest.play(
            lambda update, kind=kind: any(o.battle_of.HasField(kind) for o in update.prompt.options)
        )
        await guest.pick(guest.good_option())
        await guest.check(name)


async def test_the_battle_to_its_replay(server, guest):
    request = CreateTableRequest(game="battle-of", seats=2, bots=["greedy"], pace=PACE_FAST)
    request.rules.battle_of.points_to_win = 3
    await guest.sit(server, (await make_table(server, request)).table.id)
    await guest.next_prompt()
    await guest.tap(".hand .spot")
    await guest.check("deployment")
    await guest.play()
    await guest.choose("Lobby", "Standings")
    await guest.sees("Ann")
    await guest.check("standings")
    await guest.choose("Lobby", "Past games")
    await guest.sees("Ann")
    await guest.check("past-games")
    await guest.choose("Replay", "One turn on", "One turn on", "Whose view", "Show every hand")
    await guest.wait_for(".army .chips")
    await guest.check("replay")
