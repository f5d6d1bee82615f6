"""The roster and who is here. Decides when a seat is excused, is covered, or wants a bot."""

import logging
from collections.abc import Callable, Iterator
from itertools import count
from math import inf
from typing import NamedTuple

from battletable.v1.table_service_pb2 import JoinRequest
from battletable_server.errors import Reason, Refused
from battletable_server.limits import Allowance
from battletable_server.players import tokens
from battletable_server.players.bot_pool import Wake
from battletable_server.table.credit import Actor
from battletable_server.table.lifecycle import Lifecycle
from battletable_server.table.roster import Occupant
from battletable_server.table.seat_state import (
    AWAY,
    EXCUSED,
    PRESENT,
    Listener,
    LiveSeat,
    SeatBot,
)
from battletable_server.table.services import StoredTable, TableServices

log = logging.getLogger(__name__)


class SeatRequest(NamedTuple):
    """A Join that waits to be given an occupant's seat."""

    listener: Listener
    join: JoinRequest
    occupant: Occupant


class Seating:
    def __init__(
        self, stored: StoredTable, life: Lifecycle, services: TableServices, wake: Wake, now: float
    ) -> None:
        self.roster, self.life = stored.roster, life
        self._info, self._services, self._wake = stored.info, services, wake
        self._timing = services.config.timing
        self.seats = [self.new_seat(now) for _ in self.roster.seats]
        self.spectators: list[Listener] = []
        self.requests: dict[int, SeatRequest] = {}
        self._request_ids = count(1)
        #: Nobody counts as away before they could have found a restarted server.
        awaited = life.in_play or self.roster.people
        self._back_by = now + self._timing.reconnect_grace if awaited else -inf

    def new_seat(self, now: float) -> LiveSeat:
        chat = Allowance(self._services.config.limits.chat_lines_per_minute, now)
        return LiveSeat(SeatBot(self._services.bots, self._info.id, self._wake), chat, now)

    @property
    def present(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.client]

    @property
    def people_away(self) -> bool:
        people = self.roster.people
        return bool(people) and not any(self.seats[seat].client for seat in people)

    @property
    def silent(self) -> bool:
        """No person is really playing. One who is alone with bots may take any time."""
        people = self.roster.people
        playing = any(self.seats[seat].state is PRESENT for seat in people)
        return len(people) > 1 and (self.life.fell_silent or not playing)

    @property
    def waits_for_people(self) -> bool:
        return any(seat.state is EXCUSED for seat in self.seats)

    @property
    def resumed_at(self) -> float:
        """When the table last stopped waiting for people to come back."""
        return max([seat.resumed_at for seat in self.seats])

    def is_alone(self, seat: int) -> bool:
        return self.roster.people == (seat,)

    def own_host_only(self, seat: int) -> bool:
        """An outside host must not see a person's hand, nor learn a private table's id."""
        if self.has_named_level(seat):
            return False  # The table's host chose it.
        return self._info.options.private or seat not in self.roster.levels

    def has_named_level(self, seat: int) -> bool:
        level = self.roster.levels.get(seat)
        return level is not None and level not in self._services.config.bot_levels

    def has_stand_in(self, seat: int) -> bool:
        """The own host plays for a named level whose bot host has gone, or was late."""
        lease = self.seats[seat].bot.lease
        return lease is not None and lease.level != self.roster.levels.get(seat, lease.level)

    def listeners(self) -> Iterator[Listener]:
        for seat in self.seats:
            yield from filter(None, (seat.client, seat.bot.listener))
        yield from self.spectators

    def identify(self, token: str) -> tuple[int, Actor]:
        token_hash = tokens.hash_of(token)
        if (seat := self.roster.seat_of(token_hash)) is not None:
            return seat, Actor.CLIENT
        for seat, live_seat in enumerate(self.seats):
            lease = live_seat.bot.lease
            if lease and tokens.same_hash(lease.token_hash, token_hash) and not lease.host.gone:
                return seat, Actor.BOT
        if self.is_host_token(token):
            raise Refused(
                Reason.BAD_TOKEN,
                "That is the `host_token`, which holds no seat. Send the token from Join's "
                "`seated` message.",
            )
        raise tokens.bad_token(token)

    def client_seat(self, token: str) -> int:
        seat, actor = self.identify(token)
        if actor is Actor.BOT:
            raise Refused(Reason.BAD_TOKEN, "A token offered to a bot host only plays its seat.")
        return seat

    def is_host_token(self, token: str) -> bool:
        return tokens.same_hash(self.roster.host_token_hash, tokens.hash_of(token))

    def require_host(self, token: str) -> None:
        if not self.is_host_token(token) and self.identify(token) != (
            self.roster.host_seat,
            Actor.CLIENT,
        ):
            raise Refused(
                Reason.NOT_HOST,
                "Only the table's host may do this. Ask them, or send CreateTable's `host_token`.",
            )

    def hear(self, seat: int, now: float) -> None:
        """A client did something that others can see. A person's deed shows that they are here."""
        if seat in self.roster.people:
            if self.silent:
                self.take_back(seat, now)
            self.life.end_silence()
            for live_seat in self.seats:
                live_seat.witness()

    def add_request(self, request: SeatRequest) -> None:
        self.requests[next(self._request_ids)] = request

    def end_requests(self, ends: Callable[[SeatRequest], bool], refusal: Refused | None) -> None:
        for number, request in list(self.requests.items()):
            if ends(request):
                del self.requests[number]
                request.listener.outbox.close(refusal)

    def end_lapsed_requests(self) -> None:
        if self.requests:
            gone = Refused(
                Reason.SEAT_TAKEN, "That seat was freed, or has changed hands. Look at the table."
            )
            self.end_requests(lambda request: request.occupant not in self.roster.seats, gone)

    def recover(self, now: float) -> None:
        """After a stall, clients that have given up on the server get time to find it again."""
        self._back_by = now + self._timing.reconnect_grace
        for seat in self.seats:
            seat.restart_absence(now)
            seat.bot.restart_wait(now)

    def detach(self, listener: Listener, now: float) -> int | None:
        """Returns the seat that is now away. A stream that was replaced leaves none."""
        if listener in self.spectators:
            self.spectators.remove(listener)
        self.end_requests(lambda request: request.listener is listener, None)
        for number, seat in enumerate(self.seats):
            if seat.bot.listener is listener:
                seat.bot.disconnect()
            elif seat.client is listener:
                seat.disconnect(now)
                return number
        return None

    def cover(self, seat: int, cause: str) -> None:
        self.seats[seat].cover()
        log.info("%s: a bot covers %s, who %s", self._info.label, self.roster.names[seat], cause)

    def take_back(self, seat: int, now: float) -> None:
        grace = min(self._timing.reclaim_grace, self._info.options.timers.decision)
        self.seats[seat].take_back(grace, now)

    def refresh(self, now: float) -> float:
        """Bring excuses, cover and bots up to date. Returns when that is next needed."""
        if not self.life.in_play:
            return inf
        due = self._refresh_excuses(now)
        if not self.life.paused:
            due = min(due, self._refresh_cover(now))
        for number, seat in enumerate(self.seats):
            cover = self._services.config.cover_level if seat.covered else None
            level = self.roster.levels.get(number, cover)
            if level is None or self.life.suspended:
                seat.bot.dismiss()
            else:
                seat.bot.want(level, self.own_host_only(number), now)
        return due

    def close(self, refusal: Refused | None) -> None:
        for listener in self.listeners():
            listener.outbox.close(refusal)
        self.spectators.clear()
        over = Refused(
            Reason.NOT_NOW, "The game has ended, or is put away until its people are back."
        )
        self.end_requests(lambda request: True, refusal or over)
        for seat in self.seats:
            seat.close()
        self._services.bots.forget(self._wake)

    def _refresh_excuses(self, now: float) -> float:
        """When a game goes on after a pause or a restart, people have time to return."""
        people = [self.seats[seat] for seat in self.roster.people]
        if len(people) == 1:
            people[0].end_cover()
        if self.life.paused or now < self._back_by:
            for seat in people:
                seat.excuse(now)
        if self.life.paused:
            return inf
        back_by = self.life.entered_at + self._timing.reconnect_grace
        if now >= back_by:
            for seat in people:
                seat.end_excuse(now)
        return back_by if self.waits_for_people else inf

    def _refresh_cover(self, now: float) -> float:
        due = inf
        for seat in self.roster.clients:
            if self.seats[seat].state is not AWAY:
                continue
            wait = self._info.options.timers.away
            if self.seats[seat].may_sleep:
                wait = max(wait, self._timing.sleep_grace)
            covers_at = max(self.seats[seat].away_since + wait, self._back_by)
            if now >= covers_at:
                self.cover(seat, "is away")
            else:
                due = min(due, covers_at)
        return due
