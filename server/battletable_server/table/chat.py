"""A table's chat. Its latest lines are stored, so that their numbers go on after a restart."""

from collections import deque
from contextlib import suppress
from functools import cached_property

from battletable.v1.table_pb2 import ChatLine
from battletable_server.errors import Reason, Refused
from battletable_server.limits import Allowance
from battletable_server.table.seat_state import Listener
from battletable_server.table.seating import Seating
from battletable_server.table.services import TableInfo, TableServices

KEPT_LINES = 50


class Chat:
    def __init__(
        self, info: TableInfo, services: TableServices, seating: Seating, now: float
    ) -> None:
        self._info, self._services, self._seating = info, services, seating
        self._limits = services.config.limits
        self._spectators = Allowance(self._limits.chat_lines_per_minute, now)

    @cached_property
    def _lines(self) -> deque[ChatLine]:
        return deque(self._services.journal.chat(self._info.number), KEPT_LINES)

    def say(self, seat: int, text: str, now: float) -> None:
        line = ChatLine(seat=seat, name=self._seating.roster.names[seat])
        self._say(line, text, self._seating.seats[seat].chat, "This seat has", now)

    def say_as_spectator(self, name: str, text: str, now: float) -> None:
        if not self._info.options.spectators_talk:
            raise Refused(
                Reason.BAD_TOKEN,
                "No token, and spectators cannot chat at this table. Its host can allow that.",
            )
        name = self._limits.plain_text(name, "name", "name_length") or "Somebody"
        line = ChatLine(name=f"{name} (watching)", spectator=True)
        self._say(line, text, self._spectators, "The spectators have", now)

    def notice(self, text: str) -> None:
        """Tells of what has already happened, so it is sent even if it cannot be stored."""
        line = ChatLine(number=self._next_number(), name="Table", text=text, notice=True)
        if not self._services.journal.fault:
            with suppress(Refused):
                self._services.journal.add_chat(self._info.number, line, KEPT_LINES)
        self._send(line)

    def repeat_to(self, listener: Listener) -> None:
        for line in self._lines:
            listener.outbox.send(chat=line)

    def _say(self, line: ChatLine, text: str, allowance: Allowance, who: str, now: float) -> None:
        line.text = self._limits.plain_text(text, "chat line", "chat_length")
        if not line.text:
            raise Refused(Reason.BAD_ARGUMENT, "The chat line is empty. Put some `text` in it.")
        if not allowance.spend(now):
            raise self._limits.reached(
                "chat_lines_per_minute", f"{who} said too much", "Wait a moment."
            )
        line.number = self._next_number()
        self._services.journal.add_chat(self._info.number, line, KEPT_LINES)
        self._send(line)

    def _next_number(self) -> int:
        return self._lines[-1].number + 1 if self._lines else 1

    def _send(self, line: ChatLine) -> None:
        self._lines.append(line)
        for listener in self._seating.listeners():
            if listener.caught_up:
                listener.outbox.send(chat=line)
