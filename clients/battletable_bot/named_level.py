"""A user's own bot as a level that a server offers, game after game, with a process a seat."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from battletable.v1.bot_service_pb2 import HostBotsRequest, SeatOffer
from battletable.v1.table_pb2 import NamedLevel
from battletable.v1.update_pb2 import Update
from battletable_ai.arena.entrants import ForfeitError
from battletable_ai.arena.lineup import STAND_IN
from battletable_ai.bots import choose
from battletable_bot.bot_process import BotFile
from battletable_bot.host import play_offers
from battletable_bot.idle_bots import put_back, stop_idle, take_process, try_loading
from battletable_bot.own_function import split_function_name
from battletable_bot.seat import play_seat
from battletable_client.connection import Connection
from battletable_client.errors import ClientError
from battletable_client.table_client import SeatClient
from battletable_games.errors import SetupError
from battletable_games.messages import read_decision
from battletable_games.registry import find_game

log = logging.getLogger(__name__)

# A server waits 30 s for a bot, and the stand-in needs some of that.
_SECONDS_TO_ANSWER = 25


def load_level(text: str) -> BotFile:
    """From `FILE.py` or `FILE.py:NAME`. Raises `SetupError` if that holds no bot."""
    file = BotFile(*split_function_name(text), _SECONDS_TO_ANSWER)
    try_loading(file)
    return file


@dataclass(frozen=True)
class LevelHost:
    file: BotFile
    level: NamedLevel
    #: Gets what the bot prints. This and `failed` are called from other threads.
    printed: Callable[[str], object]
    #: Gets a failure's reason and traceback, which may show the bot's hand.
    failed: Callable[[str], object]

    async def run(
        self, connection: Connection, name: str, capacity: int, accepted: Callable[[], object]
    ) -> None:
        """Until it is cancelled, or the server refuses it for good. `accepted` is repeated."""
        request = HostBotsRequest(name=name, named_levels=[self.level], capacity=capacity)
        try:
            await play_offers(connection, request, partial(self._play, connection), accepted)
        finally:
            stop_idle()

    async def _play(self, connection: Connection, offer: SeatOffer) -> None:
        player = SeatClient(connection, offer.table_id, token=offer.token, bot=True)
        with closing(_Seat(self)) as seat:
            try:
                await play_seat(player, seat.decide)
            except ClientError as error:
                log.debug("A bot left its seat: %s", error)
                return
            await seat.game_over(player)
        won = player.seat in player.update.result.winning_seats
        log.info("%s %s a game.", self.level.name, "won" if won else "did not win")


class _Seat:
    """One thread makes its calls in turn, since a prompt can close while the bot thinks on."""

    def __init__(self, host: LevelHost) -> None:
        self._host = host
        self._process = take_process(host.file)
        self._thread = ThreadPoolExecutor(1)
        self._calls: list[Future[Any]] = []
        self._playing = True
        self._call(self._process.sit, secrets.randbits(64))

    async def decide(self, player: SeatClient) -> int:
        update = player.whole_update()
        option_id: int | None = await asyncio.wrap_future(
            self._call(self._process.ask, player.seat, update)
        )
        return _stand_in_option(update) if option_id is None else option_id

    async def game_over(self, player: SeatClient) -> None:
        update = player.whole_update()
        await asyncio.wrap_future(self._call(self._process.game_over, player.seat, update))

    def close(self) -> None:
        self._playing = False
        self._thread.shutdown(wait=False, cancel_futures=True)
        if all(call.done() for call in self._calls):
            put_back(self._process)
        else:
            self._process.stop()

    def _call(self, method: Callable[..., Any], *arguments: object) -> Future[Any]:
        """Its result is None once the bot has failed."""
        self._calls = [call for call in self._calls if not call.done()]
        self._calls.append(self._thread.submit(self._try, method, *arguments))
        return self._calls[-1]

    def _try(self, method: Callable[..., Any], *arguments: object) -> Any:
        result, failure = None, ""
        try:
            if self._playing:
                result = method(*arguments)
        except ForfeitError as error:
            failure = f"{error}\n{error.trace}".strip()
        except SetupError as error:  # The file has changed since it was first loaded.
            failure = str(error)
        if output := self._process.take_output():
            self._host.printed(output)
        if failure and self._playing:
            self._playing = False
            self._host.failed(failure)
        return result


def _stand_in_option(update: Update) -> int:
    decision = read_decision(find_game(update.table.game), update)
    return update.prompt.options[decision.moves.index(choose(STAND_IN, decision, 0))].id
