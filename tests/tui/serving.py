"""A real server with quick bots in the test's own loop, and other people to sit with."""

import asyncio
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1.table_pb2 import PACE_FAST
from battletable.v1.table_service_pb2 import SayRequest
from battletable.v1.update_pb2 import Update
from battletable_ai import choose
from battletable_bot.host import host_bots
from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.connection import connect
from battletable_client.table_client import SeatClient
from battletable_games.messages import read_decision, whole_update
from battletable_games.registry import GAMES
from battletable_server.config import Timing
from battletable_server.errors import StartError
from battletable_tui.launcher import Launched, LaunchError
from battletable_tui.live.screen import LiveTableScreen
from tests.support.running_server import BOT_KEY, running_server
from tests.tui.harness import PATIENCE, until

NO_WAITS = Timing(beat=0.01, beats={}, reveal=0.01, round_end=0.01)


def greedy_move(game, update):
    return choose("greedy", read_decision(game, update), 1)


def quick_move(game, update):
    """Snapshots show the end of a lane battle, so there no bot's tuning has a say."""
    decision = read_decision(game, update)
    if game.id == "battle-of":
        return game.fallback_move(decision.view, decision.moves)
    return greedy_move(game, update)


class QuickThinkers:
    """Every level plays the same, with no process and no search."""

    async def decide(self, level, player):
        game, options = GAMES[player.table.game], player.update.prompt.options
        move = quick_move(game, player.whole_update())
        return next(option.id for option in options if game.read_move(option) == move)


@asynccontextmanager
async def serving(folder, **config):
    """The server also has `link`, a connection for the test's own calls."""
    async with running_server(folder, **{"name": "Den", "timing": NO_WAITS, **config}) as server:
        access = Access(config.get("password"))
        async with await connect([parse_address(server.address)], access) as server.link:
            hosting = host_bots(server.link, QuickThinkers(), name="", capacity=64, key=BOT_KEY)
            async with background(hosting):
                yield server


@asynccontextmanager
async def background(coroutine):
    task = asyncio.create_task(coroutine)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


class LocalLauncher:
    """Starts such servers for the app, on loopback and on any free port."""

    def __init__(self, folder):
        self.folder = folder
        self.private = self.hosted = None
        self._private, self._hosted = AsyncExitStack(), AsyncExitStack()

    async def start_private(self, server_id=None):
        if self.private is None:
            starting = self._private.enter_async_context(serving(self.folder / "private"))
            self.private = await asyncio.shield(starting)
        return Launched(self.private.address)

    async def start_hosting(self, name, port, password):
        starting = serving(self.folder / "hosted", name=name, password=password or "")
        try:
            self.hosted = await self._hosted.enter_async_context(starting)
        except StartError as error:
            raise LaunchError(error) from None
        return Launched(self.hosted.address, password, ("192.0.2.7:20808",))

    async def stop_hosting(self):
        self.hosted = None
        await self._hosted.aclose()

    async def stop(self):
        await self.stop_hosting()
        await self._private.aclose()


def short_game(game_id, seats=2, bots=1, **changes):
    request = lobby.CreateTableRequest(
        game=game_id,
        seats=seats,
        bots=["greedy"] * bots,
        **{"pace": PACE_FAST, "seed": 7, **changes},
    )
    if game_id == "red-cliffs":
        request.rules.red_cliffs.max_rounds = 1
    else:
        request.rules.battle_of.points_to_win = 1
    return request


async def make_table(server, request):
    return await server.link.call(server.link.lobby.CreateTable, request)


async def table_at(server, table_id):
    request = lobby.GetTableRequest(table_id=table_id)
    return (await server.link.call(server.link.lobby.GetTable, request)).table


class Friend(SeatClient):
    """Somebody else at the table, who plays while `playing` is set."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.news = []
        self.playing = asyncio.Event()
        self._told = asyncio.Event()

    async def say(self, text):
        request = SayRequest(token=self.token, text=text)
        await self.connection.call(self.connection.tables.Say, request)

    async def sees(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._told.clear()
                await self._told.wait()

    async def leave(self):
        request = lobby.LeaveTableRequest(token=self.token)
        await self.connection.call(self.connection.lobby.LeaveTable, request)

    async def start_with_bots(self):
        call, stub = self.connection.call, self.connection.lobby
        await call(stub.AddBots, lobby.AddBotsRequest(token=self.token, level="greedy"))
        await call(stub.StartTable, lobby.StartTableRequest(token=self.token))

    async def attend(self):
        async with asyncio.TaskGroup() as answers:
            for stream in (self.follow, self.stay):
                async with aclosing(stream()) as all_news:
                    async for news in all_news:
                        self.news.append(news)
                        self._told.set()
                        if isinstance(news, Update) and news.HasField("prompt"):
                            answers.create_task(self._answer(news.prompt))

    async def _answer(self, prompt):
        await self.playing.wait()
        if self.update.prompt.id == prompt.id:
            await self.answer(prompt, await QuickThinkers().decide("", self))


@asynccontextmanager
async def friend_at(server, table_id, name="Bo", **options):
    friend = Friend(server.link, table_id, name=name, **options)
    async with background(friend.attend()):
        await friend.sees(lambda: friend.token and friend.table.id)
        yield friend


async def on_page(pilot, kind):
    """Wait until a page of this kind is on top, and drawn."""

    def page():
        screen = pilot.app.screen
        return isinstance(screen, kind) and screen.is_mounted and screen.size.width and screen

    return await until(pilot, page)


async def at_live_table(pilot):
    table = await on_page(pilot, LiveTableScreen)
    await until(pilot, lambda: table.board and table.board.has_focus)
    return table


async def play_to_the_end(pilot, make_move=None):
    """Plays greedily through a board's driver, or else quickly and straight on the board."""
    table, answered = await at_live_table(pilot), None
    while True:
        await until(pilot, lambda answered=answered: _is_new(table.scene, answered))
        scene = table.scene
        if scene.winners is not None:
            await until(pilot, lambda: table.sitting.record)
            return table
        answered = scene.prompt_id
        if make_move is None:
            table.board.choose(quick_move(scene.game, whole_update(scene)))
        else:
            await make_move(pilot, greedy_move(scene.game, whole_update(scene)))


def _is_new(scene, answered):
    return scene.winners is not None or scene.prompt_id not in (None, answered)
