"""Follows one table, as a player or a spectator, and carries on after a lost connection."""

from collections.abc import AsyncGenerator, MutableSequence
from contextlib import aclosing
from typing import Any, TypeAlias

from battletable.v1 import table_service_pb2 as service
from battletable.v1.lobby_service_pb2 import LeaveTableRequest
from battletable.v1.refusal_pb2 import REFUSAL_REASON_SERVER_STOPPING
from battletable.v1.table_pb2 import ChatLine, Table
from battletable.v1.update_pb2 import Event, Prompt, Update
from battletable_client.connection import CALL_SECONDS, Connection
from battletable_client.errors import ClientError, RefusedError, UnreachableError
from battletable_client.retrying import Backoff, Reconnected, Reconnecting, persistently

News: TypeAlias = (
    service.Seated | Table | Update | ChatLine | service.Rematch | Reconnecting | Reconnected
)
_NEWS_KINDS = ("seated", "table", "update", "chat", "rematch")


class TableClient:
    """What players and spectators share. Nothing is sent until `follow` is iterated."""

    def __init__(self, connection: Connection, table_id: str, token: str = "") -> None:
        self.connection = connection
        self.table_id = table_id
        #: Empty for a spectator, and for a player until they are seated.
        self.token = token
        #: None for a spectator.
        self.seat: int | None = None
        self.table = Table()
        #: The newest update; its revision is 0 before the game starts.
        self.update = Update()
        #: Every event so far, unless `follow` was told to keep none. A message's field copies
        #: them, where a list would keep each one's whole update alive.
        self.history: MutableSequence[Event] = Update().events
        #: Set once the host has called one.
        self.rematch: service.Rematch | None = None
        self._keeps_history = True
        self._last_chat_line = 0

    def follow(
        self, patience: float | None = None, *, keep_history: bool = True
    ) -> AsyncGenerator[News, None]:
        """All news until the result, with no event or chat line lost or repeated.

        A lost stream is resumed, for up to `patience` seconds or else for ever. After that the
        newest update may come again, with no events and the prompt's present time left.
        """
        self._keeps_history = keep_history
        # A first Join whose reply was lost may have taken a seat, so a second could take two.
        return self._news(
            persistently(
                self._open,
                is_last=lambda message: message.update.HasField("result"),
                patience=patience,
                retry_first=bool(self.token),
            )
        )

    def stay(self) -> AsyncGenerator[News, None]:
        """After the result: the table and its chat, until a rematch is called."""
        request = service.StayRequest(table_id=self.table_id, token=self.token)
        return self._news(
            persistently(
                lambda: self.connection.stream(self.connection.tables.Stay, request),
                is_last=lambda message: message.HasField("rematch"),
            )
        )

    def whole_update(self) -> Update:
        """The newest update, with the table and every event so far: all that this viewer knows."""
        whole = Update()
        whole.CopyFrom(self.update)
        whole.table.CopyFrom(self.table)
        del whole.events[:]
        whole.events.extend(self.history)
        return whole

    async def call(self, method: Any, request: Any) -> None:
        """Make a call with this seat's token. The server refuses a spectator."""
        request.token = self.token
        await self.connection.call(method, request)

    async def say(self, text: str) -> None:
        await self.call(self.connection.tables.Say, service.SayRequest(text=text))

    async def skip_wait(self) -> None:
        await self.call(self.connection.tables.SkipWait, service.SkipWaitRequest())

    async def reclaim(self) -> None:
        await self.call(self.connection.tables.Reclaim, service.ReclaimRequest())

    async def leave(self) -> None:
        await self.call(self.connection.lobby.LeaveTable, LeaveTableRequest())

    def _open(self) -> AsyncGenerator[Any, None]:
        raise NotImplementedError

    async def _news(self, stream: AsyncGenerator[Any, None]) -> AsyncGenerator[News, None]:
        async with aclosing(stream):
            async for message in stream:
                if isinstance(message, Reconnecting | Reconnected):
                    yield message
                elif (kind := message.WhichOneof("kind")) in _NEWS_KINDS:
                    for news in self._take_in(getattr(message, kind)):
                        yield news

    def _take_in(self, news: News) -> list[News]:
        match news:
            case service.Seated():
                self.seat, self.token = news.seat, news.token
            case Table():
                self.table = news
            case Update():
                self.update = news
                if self._keeps_history:
                    self.history.extend(news.events)
                if news.HasField("table"):
                    self.table = news.table
                    return [news.table, news]
            case service.Rematch():
                self.rematch = news
            case ChatLine():
                if news.number <= self._last_chat_line:
                    return []
                self._last_chat_line = news.number
        return [news]


class Spectator(TableClient):
    def _open(self) -> AsyncGenerator[service.WatchResponse, None]:
        request = service.WatchRequest(table_id=self.table_id, after_revision=self.update.revision)
        return self.connection.stream(self.connection.tables.Watch, request)


class SeatClient(TableClient):
    """Takes a seat, or with a `token` resumes one."""

    def __init__(
        self,
        connection: Connection,
        table_id: str,
        *,
        name: str = "",
        token: str = "",
        seat: int | None = None,
        host_token: str = "",
        bot: bool = False,
    ) -> None:
        super().__init__(connection, table_id, token)
        self._first_request = service.JoinRequest(
            table_id=table_id, name=name, seat=seat, host_token=host_token, bot=bot
        )

    async def answer(self, prompt: Prompt, option_id: int) -> None:
        """Return once the answer is in the server's journal, or raise a `ClientError`.

        Sending an answer twice is harmless, so it is sent again through an outage or a restart.
        """
        backoff = Backoff(CALL_SECONDS)
        while True:
            try:
                return await self._send(prompt, option_id)
            except UnreachableError as error:
                await backoff.wait_after(error)
            except RefusedError as error:
                if error.reason != REFUSAL_REASON_SERVER_STOPPING:
                    raise
                await backoff.wait_after(error)

    def _open(self) -> AsyncGenerator[service.JoinResponse, None]:
        request = self._first_request
        if self.token:
            request = service.JoinRequest(
                table_id=self.table_id, token=self.token, after_revision=self.update.revision
            )
        return self.connection.stream(self.connection.tables.Join, request)

    async def _send(self, prompt: Prompt, option_id: int) -> None:
        tables = self.connection.tables
        method: Any = tables.Interrupt if prompt.interrupt else tables.Act
        kind = service.InterruptRequest if prompt.interrupt else service.ActRequest
        request = kind(token=self.token, prompt_id=prompt.id, option_id=option_id)
        replies: list[Any] = [
            reply async for reply in self.connection.stream(method, iter([request]))
        ]
        if not replies:
            raise ClientError("The server did not reply to the answer.")
        if replies[0].HasField("refusal"):
            raise RefusedError(replies[0].refusal.reason, replies[0].refusal.message)
