"""A table's chat. Its latest lines are stored, so that their numbers go on after a restart."""

from collections import deque
from functools import cached_property

from battletable.v1.table_pb2 import ChatLine
from battletable_server.errors import Reason, Refused
from battletable_server.table.seat_state import Listener
from battletable_server.table.seating import Seating
from battletable_server.table.services import TableInfo, TableServices

KEPT_LINES = 50


class Chat:
    def __init__(self, info: TableInfo, services: TableServices, seating: Seating) -> None:
        self._table, self._services, self._seating = info.number, services, seating

    @cached_property
    def _lines(self) -> deque[ChatLine]:
        return deque(self._services.journal.chat(self._table), KEPT_LINES)

    def say(self, token: str, text: str, now: float) -> None:
        seat, limits = self._seating.client_seat(token), self._services.config.limits
        text = limits.plain_text(text, "chat line", "chat_length")
        if not text:
            raise Refused(Reason.BAD_ARGUMENT, "The chat line is empty. Put some `text` in it.")
        if not self._seating.seats[seat].chat.spend(now):
            raise limits.reached(
                "chat_lines_per_minute", "This seat has said too much", "Wait a moment."
            )
        number = self._lines[-1].number + 1 if self._lines else 1
        line = ChatLine(number=number, seat=seat, name=self._seating.roster.names[seat], text=text)
        self._services.journal.add_chat(self._table, line, KEPT_LINES)
        self._lines.append(line)
        for listener in self._seating.listeners():
            listener.outbox.send(chat=line)

    def repeat_to(self, listener: Listener) -> None:
        for line in self._lines:
            listener.outbox.send(chat=line)
