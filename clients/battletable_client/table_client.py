"""Follows one table, as a player or a spectator, and carries on after a lost connection."""

from collections.abc import AsyncGenerator, MutableSequence
from contextlib import aclosing
from typing import Any, TypeAlias

from battletable.v1 import table_service_pb2 as service
from battletable.v1.table_pb2 import ChatLine, Table
from battletable.v1.update_pb2 import Event, Prompt, Update
from battletable_client.connection import CALL_SECONDS, Connection, new_request_id
from battletable_client.errors import RefusedError
from battletable_client.player_keys import player_key
from battletable_client.retrying import (
    Reconnected,
    Reconnecting,
    is_outage,
    is_temporary,
    persistently,
    retried,
)
from battletable_client.table_calls import TableCalls

News: TypeAlias = (
    service.Seated | Table | Update | ChatLine | service.Rematch | Reconnecting | Reconnected
)
_NEWS_KINDS = ("seated", "table", "update", "chat", "rematch")


class TableClient(TableCalls):
    """What players and spectators share. Nothing is sent until `follow` is iterated."""

    def __init__(self, connection: Connection, table_id: str, token: str = "") -> None:
        super().__init__(connection, table_id, token)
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
        #: By number. One is used again if the server could not store its line, and was restarted.
        self._chat_texts: dict[int, str] = {}

    def follow(
        self, patience: float | None = None, *, keep_history: bool = True
    ) -> AsyncGenerator[News, None]:
        """All news until the result, with no event or chat line lost or repeated.

        A lost stream is resumed, for up to `patience` seconds or else for ever. After that the
        newest update may come again, with no events and the prompt's present time left. So it
        does around a pause: first without its prompt, and at the end with it. An update
        that is `rewound` has all the events that remain after a move was taken back.
        """
        self._keeps_history = keep_history
        return self._news(
            persistently(
                self._open,
                is_last=lambda message: message.update.HasField("result"),
                patience=patience,
                retry_first=is_temporary if self.token else is_outage,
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
                self.table, self.table_id = news, news.id
            case Update():
                self.update = news
                if news.rewound:
                    self.history = Update().events
                if self._keeps_history:
                    self.history.extend(news.events)
                if news.HasField("table"):
                    self.table, self.table_id = news.table, news.table.id
                    return [news.table, news]
            case service.Rematch():
                self.rematch = news
            case ChatLine():
                if self._chat_texts.get(news.number) == news.text:
                    return []
                self._chat_texts[news.number] = news.text
        return [news]


class Spectator(TableClient):
    def _open(self) -> AsyncGenerator[service.WatchResponse, None]:
        request = service.WatchRequest(table_id=self.table_id, after_revision=self.update.revision)
        return self.connection.stream(self.connection.tables.Watch, request)


class SeatClient(TableClient):
    """Takes a seat, or with a `token` resumes one.

    With a `seat_code`, `table_id` may be empty. With `ask_for_seat`, there is no news until the
    table's people have decided.
    """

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
        seat_code: str = "",
        ask_for_seat: bool = False,
    ) -> None:
        super().__init__(connection, table_id, token)
        self._first_request = service.JoinRequest(
            table_id=table_id,
            name=name,
            seat=seat,
            host_token=host_token,
            bot=bot,
            seat_code=seat_code,
            ask_for_seat=ask_for_seat,
            request_id=new_request_id(),
            player_key=player_key(connection.server.id, name),
        )

    async def answer(self, prompt: Prompt, option_id: int) -> None:
        """Return once the answer is in the server's journal, or raise a `ClientError`.

        Sending an answer twice is harmless, so it is sent again through an outage or a restart.
        """
        await retried(lambda: self._send(prompt, option_id), CALL_SECONDS, is_outage)

    def _open(self) -> AsyncGenerator[service.JoinResponse, None]:
        request = self._first_request
        if self.token and self.table_id:
            request = service.JoinRequest(
                table_id=self.table_id, token=self.token, after_revision=self.update.revision
            )
        return self.connection.stream(self.connection.tables.Join, request)

    async def _send(self, prompt: Prompt, option_id: int) -> None:
        tables = self.connection.tables
        method: Any = tables.Interrupt if prompt.interrupt else tables.Act
        kind = service.InterruptRequest if prompt.interrupt else service.ActRequest
        request = kind(token=self.token, prompt_id=prompt.id, option_id=option_id)
        reply: service.ActResponse = await self.connection.exchange(method, request)
        if reply.HasField("refusal"):
            raise RefusedError(reply.refusal.reason, reply.refusal.message)
