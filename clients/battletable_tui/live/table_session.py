"""Turns a `TableClient`'s news into scenes. The table, the prompt and the seat are the client's."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import NamedTuple

from battletable.v1 import refusal_pb2, table_pb2
from battletable.v1.update_pb2 import Update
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
from battletable_tui.live.notes import arrival_notes, cover_notes, known_game, noted, outage_words
from battletable_tui.live.server_session import ServerSession
from battletable_tui.look.text import clip
from battletable_tui.table.source import MoveRefusedError

TIME_RAN_OUT = "Time ran out before you answered."
#: A prompt takes a moment to arrive, so its deadline is a little later here than on the server.
_CLOCK_SLACK = 0.5


class ChatEntry(NamedTuple):
    line: table_pb2.ChatLine
    #: How many events came before it, which says where it stands in the log.
    after: int


class ChatDraft(NamedTuple):
    """The line that was being typed when one page gave way to the next."""

    text: str = ""
    cursor: int = 0
    is_open: bool = False


class TableSession:
    """The `Source` of a live table. `changed` is called after each piece of news."""

    def __init__(
        self,
        server: ServerSession,
        client: TableClient,
        warn: Callable[[str], object],
        before: "TableSession | None" = None,
    ) -> None:
        """`before` is the session of the game that this is a rematch of."""
        self.server = server
        self.client = client
        self._warn = warn
        self.changed: Callable[[], object] = lambda: None
        #: Set once there is something to show, or a `fault`.
        self.ready = asyncio.Event()
        #: The newest. It holds the game's history, so the client is asked to keep none.
        self.scene: AnyScene | None = None
        self.chat: list[ChatEntry] = []
        self.draft: ChatDraft = before.draft if before else ChatDraft()
        #: The record of the game before, and the user's seat in it.
        self.last_game: tuple[Record, int | None] | None = None
        if before is not None and before.record is not None:
            self.last_game = before.record, before.client.seat
        #: Says that the connection is being made again; empty while it is up.
        self.outage = ""
        #: The error that ended the session.
        self.fault: ClientError | None = None
        #: The stream is over for good.
        self.has_ended = False
        #: The user chose to go, so the end of the stream is no fault.
        self.left = False
        self._going = asyncio.Lock()
        #: Fetches and saves the record, once the game is over.
        self.saving_record: asyncio.Task[None] | None = None
        self.record: Record | None = None
        self._scenes: asyncio.Queue[AnyScene] = asyncio.Queue()
        self._answered_id = 0
        #: The prompt that was open when a bot stepped in. Unlike a clock, this is sure.
        self._covered_id: int | None = None
        self._last_table = table_pb2.Table()

    @property
    def table(self) -> table_pb2.Table:
        return self.client.table

    @property
    def own_seat(self) -> table_pb2.Seat | None:
        return next((seat for seat in self.table.seats if seat.number == self.client.seat), None)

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

    @property
    def is_playing(self) -> bool:
        return self.scene is not None and self.scene.winners is None

    @property
    def host_name(self) -> str:
        """Empty if the host has no seat."""
        return next((clip(seat.name, 20).plain for seat in self.table.seats if seat.host), "")

    @property
    def requests(self) -> list[table_pb2.SeatRequest]:
        """Those that this user may answer."""
        seats = {seat.number for seat in self.table.seats if self.may_offer(seat)}
        return [request for request in self.table.seat_requests if request.seat in seats]

    @property
    def trouble(self) -> str:
        """What keeps the table from going on, if anything."""
        fault = self.table.storage_fault
        return self.outage or (fault and f"The game waits until the server can store it. {fault}")

    def may_offer(self, seat: table_pb2.Seat) -> bool:
        """As the protocol says of OfferSeat."""
        if self.own_seat is None or seat.number == self.client.seat:
            return self.own_seat is not None
        host_is_here = any(s.host and not (s.away or s.covered) for s in self.table.seats)
        unattended = bool(seat.bot_level) or seat.away or seat.covered
        return unattended and (self.is_host or not host_is_here)

    def is_own(self, line: table_pb2.ChatLine) -> bool:
        return not (line.notice or line.spectator) and line.seat == self.client.seat

    async def follow(self) -> None:
        fault: ClientError | None = None
        try:
            await self._take_all(self.client.follow(keep_history=False))
            self.saving_record = asyncio.create_task(self._save_record())
            await self._take_all(self.client.stay())
        except ClientError as error:
            fault = error
        except GameError as error:
            fault = IncompatibleError(f"This version cannot show the table: {error}")
        async with self._going:  # the stream may end before the reply to leaving arrives
            self.fault = None if self.left else fault
        self.has_ended = True
        self.ready.set()
        self.changed()

    async def scenes(self) -> AsyncIterator[AnyScene]:
        while True:
            yield await self._scenes.get()

    async def answer(self, prompt: ScenePrompt, move: int) -> None:
        sent = self.client.update.prompt
        if not isinstance(self.client, SeatClient) or sent.id != prompt.id:
            return
        self._answered_id = prompt.id
        try:
            await self.client.answer(sent, sent.options[prompt.moves.index(move)].id)
        except ClientError as error:
            stale = refusal_pb2.REFUSAL_REASON_STALE_PROMPT
            late = isinstance(error, RefusedError) and error.reason == stale
            raise MoveRefusedError("Too late: the game has moved on." if late else error) from None

    async def skip_wait(self) -> None:
        with suppress(ClientError):  # at worst, the wait is not skipped
            await self.client.skip_wait()

    async def leave(self) -> None:
        await self._go(self.client.leave())

    async def close_table(self) -> None:
        await self._go(self.client.close_table())

    async def _go(self, going: Awaitable[object]) -> None:
        async with self._going:
            await going
            self.left = True
            self.forget_seat()

    def save_seat(self) -> None:
        try:
            if isinstance(self.client, SeatClient) and not self.is_over:
                save_seat(self.client, private_server=self.server.private)
        except OSError as error:
            self._warn(f"Your seat is not saved, so a restart would lose it. {error}")

    def forget_seat(self) -> None:
        for saved in saved_seats():
            if saved.token == self.client.token:
                with suppress(OSError):
                    saved.forget()

    async def forget_seat_if_lost(self) -> None:
        """Another window would have the same token, and another device a new one."""
        try:
            await self.client.reclaim()
        except ClientError as error:
            bad_token = refusal_pb2.REFUSAL_REASON_BAD_TOKEN
            if isinstance(error, RefusedError) and error.reason == bad_token:
                self.forget_seat()

    async def _save_record(self) -> None:
        """Until that has worked the seat stays saved, so that going back to it tries again."""
        try:
            text = await self.client.connection.record_text(self.table.id)
            self.record = await asyncio.to_thread(parse_record, text, GAMES)
            if self.client.seat is not None:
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
            case Update(rewound=True):
                self._rewind(read_scene(known_game(self.table.game), news, self.table))
            case Update():
                before = self.scene
                if before is not None and self._ran_out(before.prompt, news):
                    before = noted(before, [TIME_RAN_OUT])
                self._publish(read_scene(known_game(self.table.game), news, self.table, before))
            case table_pb2.Table():
                if self.scene is not None and not self.is_over:
                    if (seats := read_seats(news)) != self.scene.seats:
                        own = self.scene.seat
                        if own is not None and seats[own].covered > self.scene.seats[own].covered:
                            self._covered_id = self.scene.prompt_id
                        scene = noted(self.scene, cover_notes(self.scene, seats))
                        self._publish(replace(scene, seats=seats, hints=news.hints))
                elif _awaits_players(news) or (news.paused and self.client.seat is None):
                    for note in arrival_notes(self._last_table, news):
                        self._take(table_pb2.ChatLine(notice=True, text=note))
                    self._last_table = news
                    self.ready.set()
            case table_pb2.ChatLine():
                self.chat.append(ChatEntry(news, len(self.scene.history) if self.scene else 0))
            case Reconnecting(cause):
                self.outage = outage_words(cause)
            case Reconnected():
                self.outage = ""

    def _rewind(self, scene: AnyScene) -> None:
        self._answered_id, kept = 0, len(scene.history)
        self.chat = [ChatEntry(line, min(after, kept)) for line, after in self.chat]
        # The prompt may have the id of the one on show, and must count as new all the same.
        self._publish(replace(scene, fresh=0, prompt=None))
        self._publish(replace(scene, fresh=0))

    def _ran_out(self, prompt: ScenePrompt | None, update: Update) -> bool:
        if (
            prompt is None
            or prompt.deadline is None
            or self.table.paused
            or prompt.id in (update.prompt.id, self._answered_id)
        ):
            return False
        return prompt.id == self._covered_id or time.monotonic() > prompt.deadline - _CLOCK_SLACK

    def _publish(self, scene: AnyScene) -> None:
        self.scene = scene
        self._scenes.put_nowait(scene)
        self.ready.set()


def _awaits_players(table: table_pb2.Table) -> bool:
    """Whether the table is waiting, and not about to start by itself."""
    has_room = any(seat.occupant == table_pb2.OCCUPANT_EMPTY for seat in table.seats)
    return table.status == table_pb2.TABLE_STATUS_WAITING and (has_room or table.manual_start)
