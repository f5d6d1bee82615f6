"""The roster and who is here: absence, cover, and the bots that seats want."""

import logging
from collections.abc import Iterator
from math import inf

from battletable_server import tokens
from battletable_server.bot_pool import Wake
from battletable_server.errors import Reason, Refused
from battletable_server.limits import Allowance
from battletable_server.table.match import Actor
from battletable_server.table.presence import Listener, Presence
from battletable_server.table.roster import Roster
from battletable_server.table.venue import Charter, Venue

log = logging.getLogger(__name__)


class Seating:
    def __init__(
        self, charter: Charter, roster: Roster, venue: Venue, wake: Wake, now: float
    ) -> None:
        self.roster = roster
        self._charter, self._venue, self._wake = charter, venue, wake
        self._timing = venue.config.timing
        self.seats = [self.new_presence(now) for _ in roster.seats]
        self.spectators: list[Listener] = []
        #: Since when no client has been connected; bots that the server seated do not count.
        self.deserted_since: float | None = now
        #: The game's people have been away so long that it has given up its bots.
        self.parked = False
        #: When the table last stopped waiting for people to come back.
        self.resumed_at = -inf
        # A game that was read back from the journal wants no bots until a person returns.
        self._all_away_since: float | None = -inf if roster.started else None
        self._grace_until = inf
        self._programs_back_by = now + self._timing.reconnect_grace if roster.started else -inf

    def new_presence(self, now: float) -> Presence:
        return Presence(now, Allowance(self._venue.config.limits.chat_lines_per_minute, now))

    @property
    def present(self) -> list[int]:
        return [seat for seat, presence in enumerate(self.seats) if presence.client]

    @property
    def waits_for_people(self) -> bool:
        return any(presence.excused_since is not None for presence in self.seats)

    def is_alone(self, seat: int) -> bool:
        return self.roster.people == (seat,)

    def own_host_only(self, seat: int) -> bool:
        """An outside host must not see a person's hand, nor learn a private table's id."""
        return self._charter.settings.private or seat not in self.roster.levels

    def listeners(self) -> Iterator[Listener]:
        for presence in self.seats:
            yield from filter(None, (presence.client, presence.bot))
        yield from self.spectators

    def identify(self, token: str) -> tuple[int, Actor]:
        lock = tokens.lock_of(token)
        if (seat := self.roster.seat_of(lock)) is not None:
            return seat, Actor.CLIENT
        for seat, presence in enumerate(self.seats):
            lease = presence.lease
            if lease and tokens.same_lock(lease.lock, lock) and not lease.host.gone:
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
        return tokens.same_lock(self.roster.host_lock, tokens.lock_of(token))

    def require_host(self, token: str) -> None:
        if not self.is_host_token(token) and self.identify(token) != (
            self.roster.host_seat,
            Actor.CLIENT,
        ):
            raise Refused(
                Reason.NOT_HOST,
                "Only the table's host may do this. Ask them, or send CreateTable's `host_token`.",
            )

    def attach(self, seat: int, actor: Actor, listener: Listener) -> None:
        presence = self.seats[seat]
        if actor is Actor.BOT:
            older, presence.bot = presence.bot, listener
        else:
            older, presence.client = presence.client, listener
        end_stream(older, "This seat was taken up from another connection.")

    def detach(self, listener: Listener, now: float) -> int | None:
        """Returns the seat that is now away. A stream that was replaced leaves none."""
        if listener in self.spectators:
            self.spectators.remove(listener)
        for seat, presence in enumerate(self.seats):
            if presence.bot is listener:
                presence.bot = None
            elif presence.client is listener:
                presence.client, presence.away_since = None, now
                return seat
        return None

    def cover(self, seat: int, cause: str) -> None:
        self.seats[seat].covered = True
        log.info("%s: a bot covers %s, who %s", self._charter.label, self.roster.names[seat], cause)

    def take_back(self, seat: int, now: float) -> None:
        presence = self.seats[seat]
        if presence.covered and presence.extended_to is None:
            presence.extended_to = now + min(
                self._timing.reclaim_grace, self._charter.settings.timers.decision
            )
        presence.covered = presence.returning = False
        # Somebody who plays without a Join stream is not to be covered again at once.
        presence.away_since = now

    def review(self, now: float, playing: bool) -> float:
        """Bring absence, cover and bots up to date. Returns when that is next needed."""
        if self.spectators or self.present:
            self.deserted_since = None
        elif self.deserted_since is None:
            self.deserted_since = now
        if not playing:
            self.parked = False
            for presence in self.seats:
                presence.covered, presence.excused_since = False, None
                self._dismiss_bot(presence)
            return inf
        due = min(self._review_excuses(now), self._review_cover(now))
        for seat in range(len(self.seats)):
            self._review_bot(seat, now)
        return due

    def close(self, refusal: Refused | None) -> None:
        for listener in self.listeners():
            listener.outbox.close(refusal)
        self.spectators.clear()
        for presence in self.seats:
            presence.client = None
            self._dismiss_bot(presence)
        self._venue.bots.forget(self._wake)

    def _review_excuses(self, now: float) -> float:
        """A game stops its clocks while all its people are away, as after a restart."""
        people = [self.seats[seat] for seat in self.roster.people]
        if len(people) == 1:
            people[0].covered = False
        if people and not any(presence.client for presence in people):
            if self._all_away_since is None:
                self._all_away_since = now
            for presence in people:
                if presence.excused_since is None and not presence.covered:
                    presence.excused_since = now
            parks_at = self._all_away_since + self._timing.bot_hold
            self.parked = now >= parks_at
            return inf if self.parked else parks_at

        if self._all_away_since is not None:
            self._all_away_since, self.parked = None, False
            self._grace_until = now + self._timing.reconnect_grace
        for presence in self.seats:
            if presence.excused_since is not None and (
                presence.client or now >= self._grace_until or presence not in people
            ):
                presence.asked_at += now - max(presence.excused_since, presence.asked_at)
                presence.excused_since = None
                self.resumed_at = now
        return self._grace_until if self.waits_for_people else inf

    def _review_cover(self, now: float) -> float:
        due = inf
        for seat in self.roster.clients:
            presence = self.seats[seat]
            if presence.client or presence.covered or presence.excused_since is not None:
                continue
            covers_at = presence.away_since + self._charter.settings.timers.away
            if seat not in self.roster.people:
                # A program is not waited for, but it too needs time to find a restarted server.
                covers_at = max(covers_at, self._programs_back_by)
            if now >= covers_at:
                self.cover(seat, "is away")
            else:
                due = min(due, covers_at)
        return due

    def _review_bot(self, seat: int, now: float) -> None:
        presence = self.seats[seat]
        level = self.roster.levels.get(seat)
        if level is None and presence.covered:
            level = self._venue.config.cover_level
        if level is None or self.parked:
            self._dismiss_bot(presence)
            return
        if presence.bot_wanted_since is None:
            presence.bot_wanted_since = presence.bot_changed_at = now
        if presence.lease and presence.lease.host.gone:
            self._end_lease(presence)
            presence.bot_changed_at = now
        if presence.lease is None:
            presence.lease = self._venue.bots.lease(
                self._charter.id, level, self.own_host_only(seat), self._wake
            )
            if presence.lease:
                presence.bot_changed_at, presence.bot_late = now, False

    def _dismiss_bot(self, presence: Presence) -> None:
        presence.bot_wanted_since = None
        self._end_lease(presence)

    def _end_lease(self, presence: Presence) -> None:
        if presence.lease:
            self._venue.bots.release(presence.lease)
            end_stream(presence.bot, "The seat no longer wants this bot.")
            presence.lease = presence.bot = None


def end_stream(listener: Listener | None, why: str) -> None:
    if listener:
        listener.outbox.close(Refused(Reason.REPLACED, why))
