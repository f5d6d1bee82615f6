"""A whole evening: `battletable serve` with its own bots, three terminals and two programs."""

import asyncio
import re
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace

import pytest

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.table_pb2 import PACE_FAST
from battletable_games.messages import whole_update
from battletable_tui.live.waiting_room import WaitingRoom
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.lobby.standings import Standings
from battletable_tui.start import OpenLobby
from battletable_tui.table.source import MoveRefusedError
from tests.server.test_kills import KillableServer
from tests.support import tables
from tests.tui.harness import at_home, click_text, press, screen_text, until, until_shown
from tests.tui.serving import at_live_table, friend_at, on_page, play_to_the_end, quick_move

pytestmark = pytest.mark.long

PEOPLE = {"Ann", "Bo", "Cy", "Di", "Eve"}


@asynccontextmanager
async def terminal(name, *where):
    """An app in a task of its own, since Textual finds the current app by the task."""
    opened = asyncio.get_running_loop().create_future()

    async def run():
        async with at_home(name=name, start=OpenLobby(*where)) as pilot:
            opened.set_result(pilot)
            await asyncio.Event().wait()

    async with tables.running(run()):
        yield await opened


async def restart(server, *pilots):
    server.kill()
    for pilot in pilots:
        await until_shown(pilot, "Reconnecting")
    await server.start()
    for pilot in pilots:
        await until(pilot, lambda pilot=pilot: "Reconnecting" not in screen_text(pilot.app))


async def play_a_game(pilots, friends):
    for friend in friends:
        friend.playing.set()
    return (await asyncio.gather(*map(play_to_the_end, pilots)))[0].session.record


async def play_a_move(table, friends):
    """Until the user has moved and is on turn: a Peng window has no clock here to run out."""
    for friend in friends:
        friend.playing.set()
    answered, moved = None, False
    while True:
        await tables.until(lambda old=answered: table.scene.prompt_id not in (None, old))
        scene = table.scene
        if moved and not scene.prompt.interrupt:
            break
        answered = scene.prompt_id
        try:
            await table.session.answer(scene.prompt, quick_move(scene.game, whole_update(scene)))
            moved = True
        except MoveRefusedError:
            assert scene.prompt.interrupt  # a nearer seat's claim closed the window
    for friend in friends:
        friend.playing.clear()


def games_and_wins(records):
    """By name. A seat's result goes to whoever made most of its moves."""
    games, wins = Counter(), Counter()
    for record in records:
        for seat, last_player in enumerate(record.names):
            steps = [n for n, step in enumerate(record.steps) if step.seat == seat]
            movers = Counter([*(record.mover(n).name for n in steps)] or [last_player])
            [(name, _)] = movers.most_common(1)
            games[name] += 1
            wins[name] += seat in record.winners
    return {name: (games[name], wins[name]) for name in games}


async def test_an_evening(tmp_path):
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        server = stack.enter_context(KillableServer(tmp_path))
        await server.start()
        link = await enter(await tables.connected(server.address))
        den = SimpleNamespace(link=link)

        # Four gather in teams, with two bots.
        request = CreateTableRequest(
            game="red-cliffs",
            seats=6,
            team_size=2,
            bots=["greedy"] * 2,
            pace=PACE_FAST,
            manual_start=True,
            rules={"red_cliffs": {"max_rounds": 1}},
            timers={"decision": {"seconds": 15}, "claim": {}, "away": {"seconds": 60}},
        )
        made = await link.create_table(request)
        table_id = made.table.id
        cy = await enter(friend_at(den, table_id, "Cy", host_token=made.host_token))
        di = await enter(friend_at(den, table_id, "Di"))
        old_bo = await enter(friend_at(den, table_id, "Bo"))
        ann = await enter(terminal("Ann", server.address, table_id))
        await click_text(ann, "[ Sit down ]")
        room = await on_page(ann, WaitingRoom)
        await cy.pass_host(room.session.client.seat)
        await until_shown(ann, "Press s to start")
        await press(ann, "up", "m")  # the last seat, a bot's: Ann joins another team
        await until(ann, lambda: room.session.client.seat == 5)
        await press(ann, "s")
        table = await at_live_table(ann)
        await play_a_move(table, [cy, di, old_bo])

        # Bo changes device.
        bo = await enter(terminal("Bo", server.address))
        await on_page(bo, LobbyScreen)
        await press(bo, "k")
        await until_shown(bo, "Type it here")
        await press(bo, *(await old_bo.offer_seat()).code.lower(), "enter")
        await click_text(bo, "[ My own ]")
        bos_table = await at_live_table(bo)
        assert bos_table.scene.seat == old_bo.seat
        await until(ann, lambda: "Bo moved to another device" in str(table.log_lines()))

        # All fall silent, and the server is killed while the game is paused.
        await until_shown(ann, "The game is paused, since nobody was playing")
        clients = [cy, di, table.session.client, bos_table.session.client]
        position = [(each.update.revision, each.update.red_cliffs) for each in clients]
        await restart(server, ann, bo)
        assert position == [(each.update.revision, each.update.red_cliffs) for each in clients]

        # Ann pauses for a latecomer, who asks for a bot's seat.
        await press(ann, "w")
        await until_shown(bo, "Ann has paused the game")
        eve = await enter(terminal("Eve", server.address, table_id))
        await click_text(eve, "[ Ask for a seat ]")
        await until_shown(eve, "Ask for which seat?")
        await press(eve, "enter")
        await until_shown(ann, "Eve asks for")
        await press(ann, "g")
        await click_text(ann, "Answer Eve")
        await click_text(ann, "[ Give it ]")
        await at_live_table(eve)
        await press(bo, "w")

        # Two games, with the waiting room between them.
        pilots = [ann, bo, eve]
        first = await play_a_game(pilots, [cy, di])
        await press(ann, "r")
        for pilot in pilots:
            await on_page(pilot, WaitingRoom)
        await tables.until(lambda: cy.rematch and di.rematch)
        friends = [
            await enter(friend_at(den, each.rematch.table_id, token=each.rematch.token))
            for each in (cy, di)
        ]
        await until_shown(ann, "Every seat is taken. Press s")
        await press(ann, "s")
        second = await play_a_game(pilots, friends)
        assert second.names == first.names
        assert set(second.names) > PEOPLE

        # The tally and the standings outlast another kill.
        expected, session = games_and_wins([first, second]), ann.app.screen.session
        server.kill()
        await until(ann, lambda: session.outage)
        await server.start()
        await until(ann, lambda: not session.outage)
        # The old link may still be waiting for its next try, though Ann's is back.
        link = await enter(await tables.connected(server.address))
        tally = (await tables.table_now(link, session.table.id)).tally
        assert {line.name: (line.games, line.wins) for line in tally} == expected
        await until_shown(ann, f"Wins so far: {tally[0].name} {tally[0].wins}")
        standings = await link.standings("red-cliffs")
        people = {each.name: (each.games, each.wins) for each in standings if not each.bot}
        assert people == {name: expected[name] for name in PEOPLE}
        assert sum(each.games for each in standings) == 12
        await press(ann, "q")
        await on_page(ann, LobbyScreen)
        await press(ann, "s")
        await on_page(ann, Standings)
        for name, (games, wins) in people.items():
            assert re.search(rf"{name} +{games} +{wins} +\d+\?", screen_text(ann.app))
