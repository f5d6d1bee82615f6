"""One table: its life cycle, seats, chat and game, kept in step with each other and the journal.

Commands come from the modules beside this one. Each changes the table and then calls `refresh`.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from math import inf

from battletable.v1 import table_pb2
from battletable_server.errors import DamagedGame, Reason, Refused
from battletable_server.players.bot_pool import Wake
from battletable_server.table.chat import Chat
from battletable_server.table.description import describe_seats
from battletable_server.table.driver import GameDriver, GivenAnswer
from battletable_server.table.lifecycle import (
    ABANDONED,
    ARCHIVED,
    CLOSED,
    FINISHED,
    PLAYING,
    WAITING,
    Lifecycle,
)
from battletable_server.table.live_game import LiveGame
from battletable_server.table.options import TableOptions, describe_options
from battletable_server.table.roster import Roster, TallyLine
from battletable_server.table.seating import Seating
from battletable_server.table.services import StoredTable, TableServices

log = logging.getLogger(__name__)


class Table:
    def __init__(
        self,
        stored: StoredTable,
        services: TableServices,
        now: float,
        wake: Wake,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """`wake` asks for a call of `refresh`; `on_change` says that `message` is new."""
        self.info, self.services = stored.info, services
        self.life = Lifecycle(stored.state, services.config.timing, now)
        self.seating = Seating(stored, self.life, services, wake, now)
        self.chat = Chat(self.info, services, self.seating, now)
        self._result = stored.result
        self._fixed = describe_options(self.info.id, self.info.options)
        self.message = self._describe()
        self._on_change = on_change
        self._driver: GameDriver | None = None
        self._refresh_at = -inf

    @property
    def roster(self) -> Roster:
        return self.seating.roster

    @property
    def finished(self) -> bool:
        return self.life.state is FINISHED

    @property
    def closed(self) -> bool:
        return self.life.state is CLOSED

    @property
    def tally(self) -> tuple[TallyLine, ...]:
        return self._result.tally if self._result else self.roster.tally

    @property
    def archivable(self) -> bool:
        """A suspended game that nobody watches. It counts against no limit."""
        return self.life.suspended and not self.seating.spectators

    def driver(self, now: float) -> GameDriver:
        """The started game, which is read from the journal when it is first needed."""
        if self._driver is None:
            live = LiveGame(self.info.options, lambda: self.roster)
            live.replay(self.services.journal.steps(self.info.number))
            if self._result and self._result.resigned_seat is not None:
                live.resign(self._result.resigned_seat)
            if (live.winners is not None) != self.finished:
                raise DamagedGame("its steps and its result do not agree")
            self._driver = GameDriver(
                self.info, self.services, self.seating, live, self._refresh_soon, now
            )
            self._driver.updates.table = self.message
        return self._driver

    def change_roster(
        self, roster: Roster, now: float, also: Callable[[], None] = lambda: None
    ) -> None:
        """Store a roster with whatever `also` stores. A full one may start the game."""
        if not (roster.started or roster.empty_seats or self.info.options.manual_start):
            roster = replace(roster, started=True)
        with self.services.journal.transaction():
            self.services.journal.save_roster(self.info.number, roster)
            also()
        before, self.seating.roster = self.roster, roster
        if (roster.started and self.life.state is WAITING) or (
            self.life.state is ABANDONED and roster.clients
        ):
            self.life.start(now)
        elif self.life.in_play and before.clients and not roster.clients:
            self.life.abandon(now)

    def change_options(self, options: TableOptions) -> None:
        """Take up options that have been stored."""
        self.info.options, self._fixed = options, describe_options(self.info.id, options)

    def settle(self, now: float) -> None:
        """Show a move that waits for its beat, before a command that it might make too late."""
        if self._driver and self.life.in_play:
            self._driver.show_held(now)
            self._after_step(self._driver, now)

    def resign(self, seat: int, now: float) -> None:
        driver = self.driver(now)
        driver.store_resignation(seat)
        self.chat.notice(f"{self.roster.names[seat]} resigned.")
        driver.updates.send_new(driver.live.resign(seat), now)
        self._after_step(driver, now)

    def rewind(self, steps: int, now: float) -> None:
        """Keep only so many steps. Bots start afresh, since they may remember the others."""
        former = tuple(
            each._replace(last_step=min(each.last_step, steps)) for each in self.roster.former
        )
        roster = replace(self.roster, former=former, practice=True)
        self.change_roster(
            roster, now, lambda: self.services.journal.drop_steps(self.info.number, steps)
        )
        for seat in self.seating.seats:
            seat.bot.dismiss()
        self._driver = None
        self.refresh(now)
        self.driver(now).updates.send_rewound(now)

    def recover(self, now: float) -> None:
        """The server has stood still. As after a restart, that costs nobody any time."""
        self.life.restart_waits(now)
        self.seating.recover(now)
        self.refresh(now)
        if self._driver and self.life.in_play and not self.life.paused:
            self._driver.ask_again(now)

    def answer(self, answer: GivenAnswer, now: float) -> bool:
        """Returns whether the answer is a new one."""
        seat, actor = self.seating.identify(answer.token)
        if self.life.state is WAITING:
            raise Refused(
                Reason.UNKNOWN_PROMPT,
                "The game has not started. Wait for an update that has a `prompt`.",
            )
        driver = self.driver(now)
        is_new = driver.answer(seat, actor, answer, now)
        self._after_step(driver, now)
        return is_new

    def due(self) -> float:
        """When `tick` next has something to do."""
        if self._driver is None or self.finished:
            return self._refresh_at
        return min(self._refresh_at, self._driver.due())

    def tick(self, now: float) -> None:
        """Do what is due, up to one step of the game, so that other tables get their turn."""
        if now >= self._refresh_at:
            self.refresh(now)
        elif self._driver and not self.finished:
            self._driver.tick(now)
            self._after_step(self._driver, now)

    def refresh(self, now: float) -> None:
        """Work out what follows from whatever changed, and tell every stream."""
        if self.closed:
            return
        seating = self.seating
        attended = bool(seating.spectators or seating.present)
        halted = bool(self.roster.paused_by) or seating.silent
        due = self.life.refresh(
            now, attended=attended, people_away=seating.people_away, halted=halted
        )
        due = min(due, seating.refresh(now))
        try:
            due = min(due, self._drop_absent(now), self._close_if_unused(now))
        except Refused:
            due = min(due, now + self.services.config.timing.storage_retry)
        if self.closed:
            return
        self._refresh_at = due
        self._publish(now)
        if self.life.in_play and not self.life.suspended:
            driver = self.driver(now)
            if driver.live.steps == 0:
                driver.tick(now)
                if driver.live.steps:
                    names = ", ".join(self.roster.names)
                    log.info("%s: the game starts, with %s", self.info.label, names)
            elif self.roster.practice:
                driver.updates.send_first(now)

    def announce(self, sentence: str, now: float) -> None:
        """Refresh, and tell the log and every stream what has happened."""
        self.refresh(now)
        log.info("%s: %s", self.info.label, sentence)
        if not self.closed:
            self.chat.notice(sentence)

    def archive(self, now: float) -> None:
        """Leave memory, if the game may. It comes back when it is asked for."""
        if self.archivable:
            # One person's game is kept for good.
            self.services.journal.set_archived(self.info.number, True, len(self.roster.people) > 1)
            log.info("%s: the paused game is kept on disk", self.info.label)
            self.close(None)

    def unarchive(self, now: float) -> None:
        if self.life.state is ARCHIVED:
            self.services.journal.set_archived(self.info.number, False)
            self.life.unarchive(now)

    def clear(self, cause: str) -> None:
        """Close the table, and delete it unless its game is finished."""
        if not self.finished:
            self.services.journal.delete_table(self.info.number)
        log.info("%s: cleared, because %s", self.info.label, cause)
        self.close(Refused(Reason.TABLE_CLOSED, f"The table was cleared, because {cause}."))

    def close(self, refusal: Refused | None) -> None:
        self.life.close()
        self._driver, self._refresh_at = None, inf
        self.seating.close(refusal)

    def _refresh_soon(self) -> None:
        self._refresh_at = -inf

    def _after_step(self, driver: GameDriver, now: float) -> None:
        limits = self.services.config.limits
        if self.finished:
            return
        if driver.live.winners is not None:
            self._result = driver.result
            winners = [self.roster.names[seat] for seat in driver.live.winners]
            log.info("%s: the game is won by %s", self.info.label, ", ".join(winners) or "none")
            self.life.finish(now)
            self._driver = None
            self.seating.close(None)
            self.refresh(now)
        elif driver.live.steps >= limits.steps_per_game:
            cause = f"the game went on too long (limit steps_per_game={limits.steps_per_game})"
            try:
                self.clear(cause)
            except Refused as refusal:
                self.close(refusal)
        elif now >= self._refresh_at:
            self.refresh(now)

    def _drop_absent(self, now: float) -> float:
        """Outside a game, people who are here are not held up by one who is not."""
        seating, timing = self.seating, self.services.config.timing
        if self.life.in_play or not any(seat in self.roster.people for seat in seating.present):
            return inf
        if self.finished or self.roster.gathered:
            host, since = self.roster.host_seat, self.life.entered_at
            hold = timing.host_hold if self.finished else timing.seat_hold
            if host in seating.present or (host is None and seating.spectators):
                return inf
            left_at = since if host is None else seating.seats[host].away_since
            if now < (passes_at := max(left_at, since) + hold):
                return passes_at
            self.change_roster(self.roster.with_next_host(seating.present), now)
            return inf
        due = inf
        for seat in set(self.roster.clients).difference(seating.present):
            if now < (freed_at := seating.seats[seat].away_since + timing.seat_hold):
                due = min(due, freed_at)
                continue
            name = self.roster.names[seat]
            self.change_roster(self.roster.without(seat, seating.present), now)
            log.info("%s: %s was away too long, and lost the seat", self.info.label, name)
        return due

    def _close_if_unused(self, now: float) -> float:
        roster, state = self.roster, self.life.state
        if state is WAITING and not (roster.clients or roster.has_host):
            self.clear("everybody left")
        solo = self.life.in_play and len(roster.people) == 1
        if now < (expires_at := self.life.expires_at(solo and self.info.options.private)):
            return expires_at
        if state in (FINISHED, ARCHIVED):
            self.close(None)
        elif self.life.paused:
            self.archive(now)
        elif state is PLAYING and all(seat.bot.lease for seat in self.seating.seats):
            # Bots alone may finish their game unwatched.
            return now + self.services.config.timing.unattended_playing
        else:
            self.clear("nobody was there")
        return inf

    def _describe(self) -> table_pb2.Table:
        message = table_pb2.Table()
        message.CopyFrom(self._fixed)
        describe_seats(self.info.options, self.seating, message)
        message.storage_fault = self.services.journal.fault
        for name, games, wins in self.tally:
            message.tally.add(name=name, games=games, wins=wins)
        return message

    def _publish(self, now: float) -> None:
        self.seating.end_lapsed_requests()
        message = self._describe()
        if message == self.message:
            return
        before, self.message = self.message, message
        if self._driver:
            self._driver.updates.table = message
        for listener in self.seating.listeners():
            if listener.caught_up:
                listener.outbox.send(table=message)
        self._on_change()
        if self.life.in_play:
            self._tell_of_pauses(before, message, now)

    def _tell_of_pauses(self, before: table_pb2.Table, after: table_pb2.Table, now: float) -> None:
        pause_changed = (before.paused, before.paused_by) != (after.paused, after.paused_by)
        if self._driver and (pause_changed or (before.storage_fault and not after.storage_fault)):
            self._driver.ask_again(now)
        # Notices reach the clients that know nothing of these fields.
        if self.life.fell_silent and after.paused and not before.paused:
            self.chat.notice("The game is paused, since nobody is playing. Move or chat to go on.")
        if after.storage_fault != before.storage_fault and not self.life.suspended:
            self.chat.notice(after.storage_fault or "The server can store games again.")
