"""Reads and writes tables. Each write is committed by the time that it returns."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf.json_format import ParseError

from battletable.v1.table_pb2 import ChatLine
from battletable_games.errors import GameError
from battletable_games.game import AnyGame
from battletable_games.steps import Step
from battletable_server.errors import DamagedGame, Reason, Refused
from battletable_server.journal import columns
from battletable_server.journal.folder import FILE_NAME, damaged_file, open_folder
from battletable_server.table.lifecycle import ARCHIVED, FINISHED, first_state
from battletable_server.table.live_game import Actor
from battletable_server.table.options import TableOptions
from battletable_server.table.roster import Roster
from battletable_server.table.services import StoredTable, TableInfo

log = logging.getLogger(__name__)

#: By the `status` column, whose third value is "open".
_STATES = {"finished": FINISHED, "shelved": ARCHIVED}
_UNREADABLE = (
    *(sqlite3.Error, GameError, ParseError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError),
)


class Entry(NamedTuple):
    """Enough to name a table, even a damaged one."""

    number: int
    id: str
    private: bool


class StoredResult(NamedTuple):
    #: Counts the results in the order that they came.
    number: int
    winners: tuple[int, ...]
    time: datetime


class Journal:
    def __init__(self, folder: Path, games: Mapping[str, AnyGame]) -> None:
        """Raises `StartError`."""
        with ExitStack() as closing:
            self._database, self.server_id = open_folder(folder, closing)
            self._closing = closing.pop_all()
        self._path, self._games = folder / FILE_NAME, games
        self._failing = False

    def close(self) -> None:
        self._closing.close()

    # Writing

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the writes within are stored, or none."""
        if self._database.in_transaction:
            yield
            return
        self._write("BEGIN IMMEDIATE")
        try:
            yield
            self._write("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self._database.rollback()

    def add_table(
        self, table_id: str, owner: str, options: TableOptions, roster: Roster
    ) -> TableInfo:
        stored = columns.write_options(options), columns.write_roster(roster)
        number = self._write(
            "INSERT INTO tables (id, owner, private, settings, roster) VALUES (?, ?, ?, ?, ?)",
            *(table_id, owner, options.private, *stored),
        ).lastrowid
        assert number is not None
        return TableInfo(number, table_id, owner, options)

    def save_roster(self, table: int, roster: Roster) -> None:
        stored = columns.write_roster(roster)
        self._write("UPDATE tables SET roster = ? WHERE number = ?", stored, table)

    def add_step(
        self, table: int, number: int, step: Step, actor: Actor, winners: Sequence[int] | None
    ) -> None:
        """`winners` comes with a game's last step."""
        if winners is None:
            self._write(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
                *(table, number, step.seat, step.move, columns.write_draws(step.draws), int(actor)),
            )
            return
        with self.transaction():
            self.add_step(table, number, step, actor, None)
            self._set_status(table, "finished")
            self._write(
                "INSERT INTO results (table_number, winners, unix_time) VALUES (?, ?, ?)",
                *(table, json.dumps(winners), int(time.time())),
            )

    def add_chat(self, table: int, line: ChatLine, keep: int) -> None:
        with self.transaction():
            self._write(
                "INSERT INTO chat VALUES (?, ?, ?, ?, ?)",
                *(table, line.number, line.seat, line.name, line.text),
            )
            self._write(
                "DELETE FROM chat WHERE table_number = ? AND number <= ?", table, line.number - keep
            )

    def set_archived(self, table: int, archived: bool) -> None:
        self._set_status(table, "shelved" if archived else "open")

    def delete_table(self, table: int) -> None:
        with self.transaction():
            self._write("DELETE FROM steps WHERE table_number = ?", table)
            self._write("DELETE FROM chat WHERE table_number = ?", table)
            self._write("DELETE FROM results WHERE table_number = ?", table)
            self._write("DELETE FROM tables WHERE number = ?", table)

    def _set_status(self, table: int, status: str) -> None:
        self._write("UPDATE tables SET status = ? WHERE number = ?", status, table)

    def _write(self, statement: str, *values: object) -> sqlite3.Cursor:
        try:
            cursor = self._database.execute(statement, values)
        except sqlite3.OperationalError as error:
            if not self._failing:
                log.error("Cannot write the journal %s: %s. Games wait", self._path, error)
            self._failing = True
            raise Refused(
                Reason.STORAGE,
                f"The server cannot write its journal ({error}), so nothing changed. Its disk may "
                "be full: tell whoever runs it, and try again.",
            ) from None
        if self._failing and not self._database.in_transaction:
            log.warning("The journal can be written again")
            self._failing = False
        return cursor

    # Reading. Whatever concerns one table raises `DamagedGame` if it cannot be read.

    def open_entries(self) -> list[Entry]:
        try:
            return self._entries("WHERE status = 'open' ORDER BY number")
        except sqlite3.Error as error:
            raise damaged_file(self._path, error) from None

    def find(self, table_id: str) -> Entry | None:
        return next(iter(self._entries("WHERE id = ?", table_id)), None)

    def finished_entries(self, before: int, most: int) -> list[tuple[int, Entry]]:
        """Public tables with their results' numbers, newest first."""
        rows = self._rows(
            "SELECT results.number, tables.number, id FROM results "
            "CROSS JOIN tables ON tables.number = table_number "
            "WHERE results.number < ? AND NOT private ORDER BY results.number DESC LIMIT ?",
            *(before, most),
        )
        return [(result, Entry(number, table_id, False)) for result, number, table_id in rows]

    def table(self, entry: Entry) -> StoredTable:
        with _reading("settings"):
            ((owner, settings_text, roster_text, status),) = self._rows(
                "SELECT owner, settings, roster, status FROM tables WHERE number = ?", entry.number
            )
            options = columns.read_options(settings_text, entry.private, self._games)
            roster = columns.read_roster(roster_text, options.setup.shape.seats)
        info = TableInfo(entry.number, entry.id, owner, options)
        return StoredTable(info, roster, _STATES.get(status) or first_state(roster))

    def steps(self, table: int) -> list[tuple[Step, Actor]]:
        with _reading("steps"):
            rows = self._rows(
                "SELECT number, seat, move, draws, actor FROM steps WHERE table_number = ? "
                "ORDER BY number",
                table,
            )
            steps = []
            for expected, (number, seat, move, draws, actor) in enumerate(rows, 1):
                if number != expected:
                    raise DamagedGame(f"its step {expected} is missing")
                step = Step(seat if seat is None else int(seat), move, columns.read_draws(draws))
                steps.append((step, Actor(actor)))
            return steps

    def result(self, table: int) -> StoredResult:
        with _reading("result"):
            ((number, winners, unix_time),) = self._rows(
                "SELECT number, winners, unix_time FROM results WHERE table_number = ?", table
            )
            finished = datetime.fromtimestamp(unix_time, UTC)
            return StoredResult(number, tuple(map(int, json.loads(winners))), finished)

    def chat(self, table: int) -> list[ChatLine]:
        with _reading("chat"):
            rows = self._rows(
                "SELECT number, seat, name, text FROM chat WHERE table_number = ? ORDER BY number",
                table,
            )
            return [
                ChatLine(number=number, seat=seat, name=name, text=text)
                for number, seat, name, text in rows
            ]

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._rows(f"SELECT number, id, private FROM tables {condition}", *values)
        return [Entry(number, table_id, bool(private)) for number, table_id, private in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.execute(query, values).fetchall()


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise DamagedGame(f"its {what} cannot be read") from error
