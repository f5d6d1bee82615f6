"""A real server with quick bots in the test's own loop, and other people to sit with."""

import asyncio
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1.refusal_pb2 import REFUSAL_REASON_STALE_PROMPT
from battletable.v1.table_pb2 import PACE_FAST
from battletable.v1.update_pb2 import Update
from battletable_ai import choose
from battletable_bot.host import host_bots
from battletable_client.channel import Access
from battletable_client.errors import RefusedError
from battletable_client.table_client import SeatClient
from battletable_games.messages import read_decision, whole_update
from battletable_games.registry import GAMES
from battletable_server.config import Timing
from battletable_server.errors import StartError
from battletable_tui.launcher import Launched, LaunchError
from battletable_tui.live.screen import LiveTableScreen
from tests.support.running_server import BOT_KEY, running_server
from tests.support.tables import connected, running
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


class QuickSearchPool:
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
        async with await connected(server.address, access) as server.link:
            hosting = host_bots(server.link, QuickSearchPool(), name="", capacity=64, key=BOT_KEY)
            async with running(hosting):
                yield server


class LocalLauncher:
    """Starts such servers for the app, on loopback and on any free port."""

    def __init__(self, folder):
        self.folder = folder
        self._starting = self.hosted = None
        self._private, self._hosted = AsyncExitStack(), AsyncExitStack()

    async def start_private(self, server_id=None):
        """A start that the user gave up on goes on, and serves the next call."""
        if self._starting is None:
            starting = self._private.enter_async_context(serving(self.folder / "private"))
            self._starting = asyncio.create_task(starting)
        return Launched((await asyncio.shield(self._starting)).address)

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
        if self._starting is not None:
            await asyncio.wait([self._starting])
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


class Friend(SeatClient):
    """Somebody else at the table, who plays while `playing` is set."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.news = []
        self.playing = asyncio.Event()
        self._told = asyncio.Event()

    async def sees(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._told.clear()
                await self._told.wait()

    async def start_with_bots(self):
        await self.call(self.connection.lobby.AddBots, lobby.AddBotsRequest(level="greedy"))
        await self.call(self.connection.lobby.StartTable, lobby.StartTableRequest())

    async def attend(self):
        try:
            await self._follow_and_answer()
        except* RefusedError:  # the seat was given up, or taken back
            pass

    async def _follow_and_answer(self):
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
            try:
                await self.answer(prompt, await QuickSearchPool().decide("", self))
            except RefusedError as refusal:
                if refusal.reason != REFUSAL_REASON_STALE_PROMPT:  # a stand-in was quicker
                    raise


@asynccontextmanager
async def friend_at(server, table_id, name="Bo", **options):
    friend = Friend(server.link, table_id, name=name, **options)
    async with running(friend.attend()):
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
        if not _is_new(scene := table.board.scene, answered):  # it went while the app settled
            continue
        if scene.winners is not None:
            await until(pilot, lambda: table.session.record)
            return table
        answered = scene.prompt_id
        if make_move is None:
            table.board.choose(quick_move(scene.game, whole_update(scene)))
        else:
            await make_move(pilot, greedy_move(scene.game, whole_update(scene)))


def _is_new(scene, answered):
    return scene.winners is not None or scene.prompt_id not in (None, answered)
