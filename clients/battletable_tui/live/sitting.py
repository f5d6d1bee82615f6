"""Follows one place at a table, and turns its news into scenes."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from battletable.v1 import lobby_service_pb2, refusal_pb2, table_pb2, table_service_pb2
from battletable.v1.update_pb2 import Prompt, Update
from battletable_client.errors import ClientError, IncompatibleError, RefusedError
from battletable_client.folders import records_folder
from battletable_client.retrying import Reconnected, Reconnecting
from battletable_client.saved_seats import save_seat, saved_seats
from battletable_client.table_client import News, SeatClient, TableClient
from battletable_games.errors import GameError
from battletable_games.messages import read_scene, read_seats
from battletable_games.records.record import Record
from battletable_games.records.store import save_record
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from battletable_games.scene import AnyScene, ScenePrompt
from battletable_tui.live.reading import cover_notes, known_game, noted, outage_words
from battletable_tui.live.venue import Venue
from battletable_tui.table.source import MoveRefusedError

TIME_RAN_OUT = "Time ran out before you answered."
#: The prompt was a moment on its way, so its deadline is that much later here than on the server.
_CLOCK_SLACK = 0.5


class Said(NamedTuple):
    line: table_pb2.ChatLine
    #: How many events came before it, which is its place in the log.
    after: int


class Sitting:
    """The `Source` of a live table. `changed` is called after each piece of news."""

    def __init__(self, venue: Venue, place: TableClient, warn: Callable[[str], object]) -> None:
        self.venue = venue
        self.place = place
        self._warn = warn
        self.lobby = venue.connection.lobby
        self._tables = venue.connection.tables
        self.changed: Callable[[], object] = lambda: None
        #: Set once there is something to show, or a `fault`.
        self.ready = asyncio.Event()
        self.scene: AnyScene | None = None
        self.chat: list[Said] = []
        #: Says that the connection is being made again; empty while it is up.
        self.outage = ""
        #: What ended the news for good.
        self.fault: ClientError | None = None
        self.rematch: table_service_pb2.Rematch | None = None
        #: The user chose to go, so the end of the stream is no fault.
        self.left = False
        #: Fetches and saves the record, once the game is over.
        self.keeping: asyncio.Task[None] | None = None
        self.record: Record | None = None
        self._scenes: asyncio.Queue[AnyScene] = asyncio.Queue()
        self._prompt = Prompt()
        self._answered_id = 0

    @property
    def table(self) -> table_pb2.Table:
        return self.place.table

    @property
    def own_seat(self) -> table_pb2.Seat | None:
        return next((seat for seat in self.table.seats if seat.number == self.place.seat), None)

    @property
    def is_host(self) -> bool:
        return self.own_seat is not None and self.own_seat.host

    @property
    def is_alone(self) -> bool:
        """Whether this is the table's only person."""
        people = sum(seat.occupant == table_pb2.OCCUPANT_PERSON for seat in self.table.seats)
        return self.own_seat is not None and people == 1

    @property
    def is_over(self) -> bool:
        return self.scene is not None and self.scene.winners is not None

    async def follow(self) -> None:
        try:
            await self._take_all(self.place.follow())
            self.keeping = asyncio.create_task(self._keep_record())
            await self._take_all(self.place.stay())
        except ClientError as fault:
            self.fault = None if self.left else fault
        except GameError as fault:
            self.fault = IncompatibleError(f"This version cannot show the table: {fault}")
        self.ready.set()
        self.changed()

    async def scenes(self) -> AsyncIterator[AnyScene]:
        while True:
            yield await self._scenes.get()

    async def answer(self, prompt: ScenePrompt, move: int) -> None:
        if not isinstance(self.place, SeatClient) or self._prompt.id != prompt.id:
            return
        self._answered_id = prompt.id
        try:
            await self.place.answer(self._prompt, self._prompt.options[prompt.moves.index(move)].id)
        except ClientError as error:
            stale = refusal_pb2.REFUSAL_REASON_STALE_PROMPT
            late = isinstance(error, RefusedError) and error.reason == stale
            raise MoveRefusedError("Too late: the game has moved on." if late else error) from None

    async def skip_wait(self) -> None:
        with suppress(ClientError):  # at worst, the wait is not skipped
            await self.call(self._tables.SkipWait, table_service_pb2.SkipWaitRequest())

    async def say(self, text: str) -> None:
        await self.call(self._tables.Say, table_service_pb2.SayRequest(text=text))

    async def reclaim(self) -> None:
        await self.call(self._tables.Reclaim, table_service_pb2.ReclaimRequest())

    async def leave(self) -> None:
        self.left = True
        try:
            await self.call(self.lobby.LeaveTable, lobby_service_pb2.LeaveTableRequest())
        except BaseException:
            self.left = False
            raise
        self.forget_seat()

    def save_seat(self) -> None:
        try:
            if isinstance(self.place, SeatClient) and not self.is_over:
                save_seat(self.place, private_server=self.venue.private)
        except OSError as error:
            self._warn(f"Your seat is not saved, so a restart would lose it. {error}")

    def forget_seat(self) -> None:
        for saved in saved_seats():
            if saved.token == self.place.token:
                with suppress(OSError):
                    saved.forget()

    async def call(self, method: Any, request: Any) -> None:
        """Make a call in this seat's name."""
        request.token = self.place.token
        await self.venue.connection.call(method, request)

    async def _keep_record(self) -> None:
        """Until that has worked the seat stays saved, so that going back to it tries again."""
        try:
            text = await self.venue.connection.record_text(self.table.id)
            self.record = await asyncio.to_thread(parse_record, text, GAMES)
            if self.place.seat is not None:
                save_record(self.record, records_folder())
            self.forget_seat()
        except (ClientError, GameError, OSError) as error:
            self._warn(f"The game was not saved. {error}")
        self.changed()

    async def _take_all(self, stream: AsyncGenerator[News, None]) -> None:
        async with aclosing(stream):
            async for news in stream:
                self._take(news)
                self.changed()

    def _take(self, news: News) -> None:
        match news:
            case Update():
                self._prompt = news.prompt
                before = self.scene
                if before is not None and self._ran_out(before.prompt, news):
                    before = noted(before, [TIME_RAN_OUT])
                self._stage(read_scene(known_game(self.table.game), news, self.table, before))
            case table_pb2.Table():
                if self.scene is not None and not self.is_over:
                    if (seats := read_seats(news)) != self.scene.seats:
                        scene = noted(self.scene, cover_notes(self.scene, seats))
                        self._stage(replace(scene, seats=seats, hints=news.hints))
                elif _is_gathering(news):
                    self.ready.set()
            case table_pb2.ChatLine():
                self.chat.append(Said(news, len(self.scene.history) if self.scene else 0))
            case table_service_pb2.Rematch():
                self.rematch = news
            case Reconnecting(cause):
                self.outage = outage_words(cause)
            case Reconnected():
                self.outage = ""

    def _ran_out(self, prompt: ScenePrompt | None, update: Update) -> bool:
        if (
            prompt is None
            or prompt.deadline is None
            or prompt.id in (update.prompt.id, self._answered_id)
        ):
            return False
        return time.monotonic() > prompt.deadline - _CLOCK_SLACK

    def _stage(self, scene: AnyScene) -> None:
        self.scene = scene
        self._scenes.put_nowait(scene)
        self.ready.set()


def _is_gathering(table: table_pb2.Table) -> bool:
    """Whether the table is waiting, and not about to start by itself."""
    has_room = any(seat.occupant == table_pb2.OCCUPANT_EMPTY for seat in table.seats)
    return table.status == table_pb2.TABLE_STATUS_WAITING and (has_room or table.manual_start)
