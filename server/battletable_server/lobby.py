"""All the tables: making them within the limits, finding them, and listing them."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from math import inf
from typing import TypeVar, TypeVarTuple

from battletable.v1 import lobby_service_pb2 as pb
from battletable.v1.table_pb2 import TABLE_STATUS_FINISHED
from battletable.v1.table_service_pb2 import JoinRequest
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused, quoted, set_aside, stopping
from battletable_server.journal.journal import Entry, Journal
from battletable_server.new_table import read_new_table
from battletable_server.players import tokens
from battletable_server.players.bot_pool import BotPool
from battletable_server.players.outbox import Outbox
from battletable_server.players.peers import Peer
from battletable_server.players.seat_codes import SeatCodes, bad_code
from battletable_server.records import read_record
from battletable_server.stalls import StallClock
from battletable_server.table.credit import Actor
from battletable_server.table.handover import code_request
from battletable_server.table.lifecycle import (
    ARCHIVED,
    CLOSED,
    FINISHED,
    first_state,
)
from battletable_server.table.options import TableOptions, check_level
from battletable_server.table.roster import Roster
from battletable_server.table.services import StoredTable, TableServices, table_label
from battletable_server.table.table import Table
from battletable_server.table_task import TableTask, report_fault

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")
#: Changes within this many seconds reach the lobby's watchers as one list.
_LISTING_DELAY = 0.1


class Lobby:
    def __init__(self, config: Config, journal: Journal) -> None:
        self.config, self.journal, self.bots = config, journal, BotPool()
        self.watchers: set[Outbox] = set()
        self._codes = SeatCodes(config.limits)
        self._services = TableServices(config, journal, self.bots, self._codes, self._check_room)
        self._loop = asyncio.get_running_loop()
        self._tasks: dict[str, TableTask] = {}
        self._set_aside: set[str] = set()
        self._listing_timer: asyncio.TimerHandle | None = None
        self._stopped = False
        self._clock = StallClock(config.timing.stall)
        self._stalls, self._expire_at = 0, -inf
        self._upkeep_timer: asyncio.Handle = self._loop.call_soon(self._keep_up)
        journal.fault_watchers.append(self._refresh_tables)

    async def restore(self) -> None:
        """Bring back every table that was open. A damaged one is set aside."""
        for entry in self.journal.open_entries():
            try:
                await self._load(entry).ask(_check_game)
            except Refused:
                continue
        if self._tasks:
            log.info("Tables brought back from the journal: %d", len(self._tasks))

    async def stop(self) -> None:
        self._stopped = True
        self._upkeep_timer.cancel()
        if self._listing_timer:
            self._listing_timer.cancel()
        await asyncio.gather(*(task.stop(stopping()) for task in self._tasks.values()))

    def tables(self) -> Iterator[Table]:
        """Those that are waiting or in play."""
        for task in self._tasks.values():
            if task.table.life.state not in (ARCHIVED, FINISHED, CLOSED):
                yield task.table

    def listing(self) -> pb.ListTablesResponse:
        public = (table for table in self.tables() if not table.info.options.private)
        oldest_first = sorted(public, key=lambda table: table.info.number)
        return pb.ListTablesResponse(tables=[table.message for table in oldest_first])

    def find(self, table_id: str, peer: Peer) -> TableTask:
        """A table in memory, or else one that is read back from the disk."""
        if self._stopped:
            raise stopping()
        if task := self._tasks.get(table_id) or self._tasks.get(tokens.plain_id(table_id)):
            return task
        entry = self.entry(table_id)
        peer.count_record(self._loop.time())
        return self._load(entry)

    def ask(
        self, peer: Peer, command: Callable[[Table, str, *Args, float], T], token: str, *args: *Args
    ) -> "asyncio.Future[T]":
        """Have the token's table run `command(table, token, *args, now)`."""
        task = self.find_by_token(token, peer)
        return task.ask(lambda table, now: command(table, token, *args, now))

    def find_by_token(self, token: str, peer: Peer) -> TableTask:
        try:
            return self.find(tokens.table_of(token), peer)
        except Refused as refusal:
            if refusal.reason is Reason.UNKNOWN_TABLE:
                raise tokens.bad_token(token) from None
            raise

    def entry(self, table_id: str) -> Entry:
        entry = self.journal.find(tokens.plain_id(table_id))
        if entry is None:
            cause = f"There is no table {quoted(table_id)}"
            if not table_id:
                cause = "`table_id` is empty, and is needed also when resuming"
            raise Refused(Reason.UNKNOWN_TABLE, f"{cause}. Check the id, or list the tables.")
        if entry.id in self._set_aside:
            raise set_aside()
        return entry

    def create(self, request: pb.CreateTableRequest, peer: Peer) -> tuple[TableTask, str]:
        """The new table, and its host's token."""
        request_key = f"table {request.request_id}"
        if request.request_id and (entry := self.journal.find_request(request_key)):
            return self.find(entry.id, peer), tokens.requested_token(
                entry.id, "host", request.request_id
            )
        if request.HasField("position"):
            peer.count_record(self._loop.time())
        options, roster, steps = read_new_table(
            request, self.config, lambda table_id: read_record(self.journal, self.entry(table_id))
        )
        for level in request.bots:
            check_level(level, options.game, self.config, self.bots)
        table_id = self.new_id(options.private)
        host_token = tokens.requested_token(table_id, "host", request.request_id)
        roster = replace(roster, host_token_hash=tokens.hash_of(host_token))

        def store_the_rest(table: int) -> None:
            for number, step in enumerate(steps, 1):
                self.journal.add_step(table, number, step, Actor.CLIENT)
            if request.request_id:
                self.journal.add_request(table, request_key)

        return self.open_table(table_id, peer.address, options, roster, store_the_rest), host_token

    def table_to_join(self, request: JoinRequest, peer: Peer) -> str:
        if request.token or not request.seat_code:
            return request.table_id
        if request.request_id and (entry := self.journal.find_request(code_request(request))):
            return entry.id
        table_id = self._codes.table_of(request.seat_code, peer, self._loop.time())
        if tokens.plain_id(request.table_id) not in ("", table_id):
            raise bad_code("is for another table")
        return table_id

    def new_id(self, private: bool) -> str:
        """A finished game keeps its id for good, so ids get longer when short ones run out."""
        length = tokens.PRIVATE_ID_LENGTH if private else tokens.PUBLIC_ID_LENGTH
        drawn = (tokens.new_table_id(length + tries // 3) for tries in count())
        return next(table_id for table_id in drawn if self.journal.find(table_id) is None)

    def open_table(
        self,
        table_id: str,
        owner: str,
        options: TableOptions,
        roster: Roster,
        also: Callable[[int], None],
    ) -> TableTask:
        if self._stopped:
            raise stopping()
        self._check_room(owner, 1, len(roster.levels))
        with self.journal.transaction():
            info = self.journal.add_table(table_id, owner, options, roster)
            also(info.number)
        log.info("%s: made for %s, %d seats", info.label, options.game.id, len(roster.seats))
        self._make_room(owner)
        return self._start(StoredTable(info, roster, first_state(roster)))

    def _keep_up(self) -> None:
        self._upkeep_timer = self._loop.call_later(self.config.timing.stall / 3, self._keep_up)
        now = self._clock.now()
        if self._stalls != self._clock.stalls:
            self._stalls = self._clock.stalls
            self._refresh_tables()
        self.journal.check()
        if now >= self._expire_at:
            self._expire_at = now + 3600
            with suppress(Refused):
                self._delete_expired()

    def _delete_expired(self) -> None:
        weeks = self.config.limits.paused_weeks
        for entry in self.journal.expired_entries(weeks * 7 * 24 * 3600):
            if entry.id not in self._tasks:
                self.journal.delete_table(entry.number)
                log.info("%s: cleared (limit paused_weeks=%d)", table_label(*entry), weeks)

    def _refresh_tables(self) -> None:
        for task in self._tasks.values():
            task.tell(Table.refresh)

    def _check_room(self, owner: str, tables: int, bot_seats: int) -> None:
        if tables:
            self._check_limit("tables", owner, tables, lambda table: not table.archivable)
        if bot_seats:
            self._check_limit("bot_seats", owner, bot_seats, _bot_seats)

    def _make_room(self, owner: str) -> None:
        """Archivable games count against no limit, because the oldest goes to disk when need be."""
        limits, tables = self.config.limits, list(self.tables())
        owned = [table for table in tables if table.info.owner == owner]
        for group, most in ((owned, limits.tables_per_peer), (tables, limits.tables)):
            if len(group) >= most:
                archivable = (table for table in group if table.archivable)
                for table in islice(archivable, len(group) + 1 - most):
                    self._tasks[table.info.id].tell(Table.archive)

    def _check_limit(
        self, limit: str, owner: str, more: int, used_by: Callable[[Table], int]
    ) -> None:
        limits, in_all, by_owner = self.config.limits, more, more
        what = limit.replace("_", " ")
        for table in self.tables():
            in_all += (used := used_by(table))
            by_owner += used if table.info.owner == owner else 0
        if by_owner > getattr(limits, f"{limit}_per_peer"):
            raise limits.reached(
                f"{limit}_per_peer",
                f"This machine would have too many {what}",
                "Finish or leave some of its games first.",
            )
        if in_all > getattr(limits, limit):
            raise limits.reached(limit, f"The server would have too many {what}", "Try later.")

    def _load(self, entry: Entry) -> TableTask:
        try:
            return self._start(self.journal.table(entry))
        except Exception as error:
            report_fault(table_label(*entry), error)
            self._set_aside.add(entry.id)
            raise set_aside() from None

    def _start(self, stored: StoredTable) -> TableTask:
        listed = not (stored.info.options.private or stored.state is FINISHED)
        on_change = self._list_soon if listed else lambda: None
        task = TableTask(stored, self._services, self._clock, on_change, self._forget)
        self._tasks[stored.info.id] = task
        on_change()
        return task

    def _forget(self, task: TableTask) -> None:
        table = task.table
        del self._tasks[table.info.id]
        if task.faulty:
            self._set_aside.add(table.info.id)
        if not (table.info.options.private or table.message.status == TABLE_STATUS_FINISHED):
            self._list_soon()

    def _list_soon(self) -> None:
        if self.watchers and self._listing_timer is None and not self._stopped:
            # A long list is sent less often, so that its cost stays a small share of the server's.
            delay = _LISTING_DELAY * max(1, len(self._tasks) / 50)
            self._listing_timer = self._loop.call_later(delay, self._send_listing)

    def _send_listing(self) -> None:
        self._listing_timer = None
        message = pb.WatchTablesResponse(list=self.listing()).SerializeToString()
        for watcher in self.watchers:
            watcher.replace(message)


def _check_game(table: Table, now: float) -> None:
    if table.roster.started:
        table.driver(now)


def _bot_seats(table: Table) -> int:
    return 0 if table.life.suspended else len(table.roster.levels)
