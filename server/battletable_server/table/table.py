"""A table through its life: waiting, playing, finished, and gone from memory.

Commands come from the modules beside this one. Each changes the table and then calls `settle`.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from math import inf

from battletable.v1 import table_pb2
from battletable_server.bot_pool import Wake
from battletable_server.errors import DamagedGame, Reason, Refused
from battletable_server.table.chat import Chat
from battletable_server.table.description import describe_seats
from battletable_server.table.match import Match
from battletable_server.table.play import Answer, Play
from battletable_server.table.roster import Roster
from battletable_server.table.seating import Seating
from battletable_server.table.settings import describe_settings
from battletable_server.table.venue import Charter, Venue

log = logging.getLogger(__name__)


class Table:
    def __init__(
        self,
        charter: Charter,
        roster: Roster,
        venue: Venue,
        now: float,
        *,
        finished: bool = False,
        shelved: bool = False,
        wake: Wake = lambda: None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """`wake` asks for a call of `settle`; `on_change` says that `message` is new."""
        self.charter, self.venue = charter, venue
        self.seating = Seating(charter, roster, venue, wake, now)
        self.chat = Chat(charter, venue, self.seating)
        self.finished = finished
        #: One person's paused game, which is in memory only because somebody asked about it.
        self.shelved = shelved
        #: Every client has given up its seat.
        self.abandoned = False
        self.closed = False
        self._fixed = describe_settings(charter.id, charter.settings)
        self.message = self._describe()
        self._on_change = on_change
        self._play: Play | None = None
        self._ended_at = now
        self._settle_at = -inf

    @property
    def roster(self) -> Roster:
        return self.seating.roster

    @property
    def playing(self) -> bool:
        return self.roster.started and not self.finished

    @property
    def dormant(self) -> bool:
        """One person's paused game that nobody watches. It counts against no limit."""
        paused = self.shelved or self.seating.parked
        return paused and len(self.roster.people) == 1 and not self.seating.spectators

    def play(self, now: float) -> Play:
        """The started game, which is read from the journal when it is first needed."""
        if self._play is None:
            match = Match(self.charter.settings, self.roster.names)
            match.replay(self.venue.journal.steps(self.charter.number))
            if match.state.is_over() != self.finished:
                raise DamagedGame("its steps and its result do not agree")
            self._play = Play(self.charter, self.venue, self.seating, match, self._unsettle, now)
            self._play.updates.table = self.message
        return self._play

    def change_roster(self, roster: Roster) -> None:
        """Store and take up a roster. One that fills the table may start the game."""
        if not (roster.started or roster.empty_seats or self.charter.settings.manual_start):
            roster = replace(roster, started=True)
        self.venue.journal.save_roster(self.charter.number, roster)
        self.seating.roster = roster

    def answer(self, answer: Answer, now: float) -> bool:
        """Returns whether the answer is a new one."""
        seat, actor = self.seating.identify(answer.token)
        if not self.roster.started:
            raise Refused(
                Reason.UNKNOWN_PROMPT,
                "The game has not started. Wait for an update that has a `prompt`.",
            )
        play = self.play(now)
        is_new = play.answer(seat, actor, answer, now)
        self._after_step(play, now)
        return is_new

    def due(self) -> float:
        """When `tick` next has something to do."""
        if self._play is None or self.finished:
            return self._settle_at
        return min(self._settle_at, self._play.due())

    def tick(self, now: float) -> None:
        """Do what is due, up to one step of the game, so that other tables get their turn."""
        if now >= self._settle_at:
            self.settle(now)
        elif self._play and not self.finished:
            self._play.tick(now)
            self._after_step(self._play, now)

    def settle(self, now: float) -> None:
        """Draw the consequences of whatever changed, and tell every stream."""
        if self.closed:
            return
        due = self.seating.review(now, self.playing)
        try:
            due = min(due, self._drop_absent(now), self._close_if_unused(now))
        except Refused:
            due = min(due, now + self.venue.config.timing.storage_retry)
        if self.closed:
            return
        self._settle_at = due
        self._publish()
        if self.playing and not self.seating.parked:
            play = self.play(now)
            if play.match.steps == 0:
                play.tick(now)
                if play.match.steps:
                    names = ", ".join(self.roster.names)
                    log.info("%s: the game starts, with %s", self.charter.label, names)

    def shelve(self, now: float) -> None:
        """Leave memory, if the game is dormant. It comes back when it is asked for."""
        if self.dormant:
            self.venue.journal.set_shelved(self.charter.number, True)
            log.info("%s: the paused game is kept on disk", self.charter.label)
            self.close(None)

    def close(self, refusal: Refused | None) -> None:
        self.closed = True
        self._play, self._settle_at = None, inf
        self.seating.close(refusal)

    def _unsettle(self) -> None:
        self._settle_at = -inf

    def _after_step(self, play: Play, now: float) -> None:
        limits = self.venue.config.limits
        if self.finished:
            return
        if play.match.state.is_over():
            winners = [self.roster.names[seat] for seat in play.match.state.winners()]
            log.info("%s: the game is won by %s", self.charter.label, ", ".join(winners) or "none")
            self.finished, self._play, self._ended_at = True, None, now
            self.seating.close(None)
            self.settle(now)
        elif play.match.steps >= limits.steps_per_game:
            cause = f"the game went on too long (limit steps_per_game={limits.steps_per_game})"
            try:
                self._clear(cause)
            except Refused as refusal:
                self.close(refusal)
        elif now >= self._settle_at:
            self.settle(now)

    def _drop_absent(self, now: float) -> float:
        """Outside a game, people who are here are not held up by one who is not."""
        seating, timing = self.seating, self.venue.config.timing
        if self.playing or not any(seat in self.roster.people for seat in seating.present):
            return inf
        if self.finished:
            host = self.roster.host_seat
            if host in seating.present or (host is None and seating.spectators):
                return inf
            left_at = self._ended_at if host is None else seating.seats[host].away_since
            if now < (passes_at := max(left_at, self._ended_at) + timing.host_hold):
                return passes_at
            self.change_roster(self.roster.with_next_host(seating.present))
            return inf
        due = inf
        for seat in set(self.roster.clients).difference(seating.present):
            if now < (freed_at := seating.seats[seat].away_since + timing.seat_hold):
                due = min(due, freed_at)
                continue
            name = self.roster.names[seat]
            self.change_roster(self.roster.without(seat, "", seating.present))
            log.info("%s: %s was away too long, and lost the seat", self.charter.label, name)
        return due

    def _close_if_unused(self, now: float) -> float:
        roster, timing = self.roster, self.venue.config.timing
        if not (roster.started or roster.clients or roster.has_host):
            self._clear("everybody left")
        since = self.seating.deserted_since
        if since is None or self.closed:
            return inf
        kept = self.playing and len(roster.people) == 1
        # A private game is in no listing, so nothing is gained by holding it in memory.
        unlisted = kept and self.charter.settings.private and self.seating.parked
        if self.finished or self.shelved or self.abandoned or unlisted:
            wait = timing.linger
        else:
            wait = timing.deserted_playing if roster.started else timing.deserted_waiting
        if now < since + wait:
            return since + wait
        if self.finished or self.shelved:
            self.close(None)
        elif kept:
            self.shelve(now)
        elif roster.started and not (roster.people or self.abandoned) and self._bots_are_playing():
            return now + wait
        else:
            self._clear("nobody was there")
        return inf

    def _bots_are_playing(self) -> bool:
        return all(presence.lease for presence in self.seating.seats)

    def _clear(self, cause: str) -> None:
        self.venue.journal.delete_table(self.charter.number)
        log.info("%s: cleared, because %s", self.charter.label, cause)
        self.close(Refused(Reason.TABLE_CLOSED, f"The table was cleared, because {cause}."))

    def _describe(self) -> table_pb2.Table:
        message = table_pb2.Table()
        message.CopyFrom(self._fixed)
        describe_seats(self.charter.settings, self.seating, self.finished, message)
        return message

    def _publish(self) -> None:
        message = self._describe()
        if message == self.message:
            return
        self.message = message
        if self._play:
            self._play.updates.table = message
        for listener in self.seating.listeners():
            if listener.greeted:
                listener.outbox.send(table=message)
        self._on_change()
