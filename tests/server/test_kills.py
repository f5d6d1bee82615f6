"""A server that is killed at any moment loses no acknowledged move, and applies none twice."""

import asyncio
import random
import shutil
from collections import Counter
from contextlib import ExitStack, closing, suppress

import grpc
import psutil
import pytest

from battletable.v1 import table_service_pb2 as tables
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from battletable_games.state import Pause
from battletable_server.journal.journal import Journal
from battletable_server.table.live_game import LiveGame
from tests.server.test_records import events_of
from tests.server.wire import connected, reason_of, table_request
from tests.support import commands

NO_CLOCKS = {"decision": {}, "claim": {}, "away": {"seconds": 3600}}
FLAGS = ("--limit=calls_per_minute=1000000", "--limit=records_per_minute=1000000")


async def through_outages(attempt):
    while True:
        try:
            return await attempt()
        except grpc.aio.AioRpcError as error:
            assert reason_of(error) is None, error
            await asyncio.sleep(0.05)


class KillableServer(ExitStack):
    """`battletable serve`, which comes back on the same port."""

    def __init__(self, folder):
        super().__init__()
        self.data_dir, self.address = folder / "data", "127.0.0.1:0"

    async def start(self):
        port = self.address.rpartition(":")[2]
        serving = commands.served(self.data_dir.parent, *FLAGS, "--port", port)
        self._served = await asyncio.to_thread(self.enter_context, serving)
        self.address = self._served.address

    def kill(self):
        for process in (self._served.process, *self._served.descendants()):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.close()


class Survivor:
    """A seat that resumes after each kill, and notes what the server has promised it."""

    def __init__(self, night, game, table_id, seat):
        self.night, self.game, self.table_id = night, game, table_id
        self.number, self.token = seat.number, seat.token
        self.revision, self.events, self.prompts, self.accepted = 0, [], {}, {}

    async def follow(self):
        request = tables.JoinRequest(
            table_id=self.table_id, token=self.token, after_revision=self.revision
        )
        async for message in self.night.wire.tables.Join(request):
            if message.HasField("update"):
                update = message.update
                assert update.revision >= self.revision, "something that was shown is lost"
                self.revision = update.revision
                self.events += update.events
                if update.HasField("prompt"):
                    await self.answer(update.prompt)

    async def answer(self, prompt):
        if prompt.id in self.prompts:
            assert prompt.options == self.prompts[prompt.id].options
            return
        self.prompts[prompt.id] = prompt
        option = self.night.rng.choice(prompt.options)
        await self.night.maybe_kill(prompt)
        outcome = await through_outages(
            lambda: self.night.wire.answer(self.token, prompt.id, option.id, prompt.interrupt)
        )
        if outcome == "accepted":
            self.accepted[prompt.id] = self.game.format_move(self.game.read_move(option))
        else:
            assert outcome == "STALE_PROMPT" and prompt.interrupt


class Night:
    """Tables that play game after game until the server has been killed often enough."""

    def __init__(self, server, wire, kills):
        self.server, self.wire, self.kills_left = server, wire, kills
        self.rng = random.Random(kills)
        self.killed = Counter()
        self.games = 0
        self.seating = asyncio.Lock()
        self._moves_to_go, self._now = 10, asyncio.Event()
        self._killed = asyncio.Event()
        self._in_window = True

    async def maybe_kill(self, prompt):
        """Every other kill comes while a seat is thinking about a Peng."""
        self._moves_to_go -= 1
        is_claim = any(option.red_cliffs.HasField("no_peng") for option in prompt.options)
        if self.kills_left and self._moves_to_go <= 0 and (is_claim or not self._in_window):
            self._now.set()
            if self._in_window:
                await self._killed.wait()

    async def kill_again_and_again(self):
        while self.kills_left:
            await self._now.wait()
            # A Join whose reply is lost would leave a seat that nobody has the token of.
            async with self.seating:
                await asyncio.sleep(self.rng.random() * 0.02)
                self.server.kill()
                self._killed.set()
                self.killed[self.stored_phase()] += 1
                await self.server.start()
            self.kills_left -= 1
            self._moves_to_go, self._in_window = self.rng.randrange(5, 60), not self._in_window
            self._now.clear()
            self._killed.clear()

    def stored_phase(self):
        """Whether the kill left some table inside a Peng window."""
        copy = self.server.data_dir.with_name("copy")
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.server.data_dir, copy)
        with closing(Journal(copy, GAMES)) as journal:
            for entry in journal.open_entries():
                stored = journal.table(entry)
                live = LiveGame(stored.info.options, lambda roster=stored.roster: roster)
                live.replay(journal.steps(entry.number))
                if live.state.pause() is Pause.CLAIMS:
                    return "in a Peng window"
        return "elsewhere"

    async def play(self, game_id, seats, bots):
        while self.kills_left:
            request = table_request(game_id, seats, timers=NO_CLOCKS, bots=bots)
            async with self.seating:
                await through_outages(self.wire.status)
                table_id = (await self.wire.lobby.CreateTable(request)).table.id
                joined = [await self.wire.join(table_id) for _ in range(seats - len(bots))]
            players = [Survivor(self, GAMES[game_id], table_id, seat) for seat in joined]
            await asyncio.gather(*(through_outages(player.follow) for player in players))
            await self.check(table_id, players)
            self.games += 1

    async def check(self, table_id, players):
        record = parse_record(await through_outages(lambda: self.wire.record(table_id)), GAMES)
        for player in players:
            recorded = [step.move for step in record.steps if step.seat == player.number]
            assert recorded == list(player.accepted.values())
            assert player.events == events_of(record, player.number)


@pytest.mark.parametrize(
    "kills", [4, pytest.param(100, marks=[pytest.mark.long, pytest.mark.timeout(3600)])]
)
async def test_kills_lose_no_move_and_every_game_finishes(tmp_path, kills, scaled):
    kills = scaled(kills)
    with KillableServer(tmp_path) as server:
        await server.start()
        async with connected(server.address) as wire:
            night = Night(server, wire, kills)
            async with asyncio.TaskGroup() as group:
                group.create_task(night.kill_again_and_again())
                group.create_task(night.play("red-cliffs", 6, []))
                group.create_task(night.play("red-cliffs", 4, ["greedy"]))
                group.create_task(night.play("battle-of", 2, []))

            assert (await wire.status()).playing_tables == 0
    print(f"{night.games} games; kills: {dict(night.killed)}")
    assert night.killed.total() == kills
    assert night.killed["in a Peng window"] >= kills // 2 - 1
