"""Reads and writes tables. Each write is committed by the time that it returns."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from google.protobuf.json_format import ParseError

from battletable.v1.table_pb2 import ChatLine
from battletable_games.errors import GameError
from battletable_games.game import AnyGame
from battletable_games.steps import Step
from battletable_server.errors import DamagedGame, Refused
from battletable_server.journal import columns
from battletable_server.journal.database import Database
from battletable_server.journal.folder import damaged_file
from battletable_server.journal.ratings import Standing, rated
from battletable_server.players.tokens import hash_of_secret
from battletable_server.table.credit import Actor, Player, Result
from battletable_server.table.lifecycle import ARCHIVED, FINISHED, first_state
from battletable_server.table.options import TableOptions
from battletable_server.table.roster import Roster, TallyLine
from battletable_server.table.services import StoredTable, TableInfo

#: By the `status` column, whose third value is "open".
_STATES = {"finished": FINISHED, "shelved": ARCHIVED}
_NOTICE, _SPECTATOR = 1, 2
_UNREADABLE = (
    *(Refused, GameError, ParseError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError),
)


class Entry(NamedTuple):
    """Enough to name a table, even a damaged one."""

    number: int
    id: str
    private: bool


class StoredResult(NamedTuple):
    result: Result
    time: datetime


class Journal(Database):
    def __init__(self, folder: Path, games: Mapping[str, AnyGame]) -> None:
        """Raises `StartError`."""
        super().__init__(folder)
        self._games = games

    # Writing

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

    def save_options(self, table: int, options: TableOptions) -> None:
        stored = columns.write_options(options)
        self._write("UPDATE tables SET settings = ? WHERE number = ?", stored, table)

    def add_request(self, table: int, request: str) -> None:
        """Remember which table a request led to. It is a secret, so only its hash is stored."""
        self._write("INSERT OR REPLACE INTO requests VALUES (?, ?)", hash_of_secret(request), table)

    def add_step(self, table: int, number: int, step: Step, actor: Actor) -> None:
        self._write(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            *(table, number, step.seat, step.move, columns.write_draws(step.draws), int(actor)),
        )

    def drop_steps(self, table: int, keep: int) -> None:
        self._write("DELETE FROM steps WHERE table_number = ? AND number > ?", table, keep)

    def add_result(self, table: int, result: Result) -> None:
        winners, scores, tally = map(json.dumps, (result.winners, result.scores, result.tally))
        with self.transaction():
            self._set_status(table, "finished")
            self._write(
                "INSERT INTO results "
                "(table_number, winners, unix_time, scores, resigned_seat, tally) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                *(table, winners, int(time.time()), scores, result.resigned_seat, tally),
            )

    def rate(self, game: str, sides: Sequence[Sequence[Player | None]], winner: int | None) -> None:
        before = {
            player.id: standing
            for side in sides
            for player in filter(None, side)
            for standing in self._standings("game = ? AND player = ?", game, player.id)
        }
        with self.transaction():
            for player_id, standing in rated(before, sides, winner).items():
                self._write(
                    "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    *(game, player_id, *astuple(standing)),
                )

    def add_chat(self, table: int, line: ChatLine, keep: int) -> None:
        kind = _NOTICE if line.notice else _SPECTATOR if line.spectator else 0
        with self.transaction():
            self._write(
                "INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?)",
                *(table, line.number, line.seat, line.name, line.text, kind),
            )
            self._write(
                "DELETE FROM chat WHERE table_number = ? AND number <= ?", table, line.number - keep
            )

    def set_archived(self, table: int, archived: bool, expires: bool = False) -> None:
        self._set_status(
            table, "shelved" if archived else "open", int(time.time()) if expires else None
        )

    def delete_table(self, table: int) -> None:
        with self.transaction():
            for rows in ("steps", "chat", "results", "requests"):
                self._write(f"DELETE FROM {rows} WHERE table_number = ?", table)
            self._write("DELETE FROM tables WHERE number = ?", table)

    def _set_status(self, table: int, status: str, shelved_time: int | None = None) -> None:
        self._write(
            "UPDATE tables SET status = ?, shelved_time = ? WHERE number = ?",
            status,
            shelved_time,
            table,
        )

    # Reading. Whatever concerns one table raises `DamagedGame` if it cannot be read.

    def open_entries(self) -> list[Entry]:
        try:
            return self._entries("WHERE status = 'open' ORDER BY number")
        except Refused as refusal:
            raise damaged_file(self.path, refusal.__cause__) from None

    def find(self, table_id: str) -> Entry | None:
        return next(iter(self._entries("WHERE id = ?", table_id)), None)

    def find_request(self, request: str) -> Entry | None:
        condition = "WHERE number = (SELECT table_number FROM requests WHERE hash = ?)"
        return next(iter(self._entries(condition, hash_of_secret(request))), None)

    def expired_entries(self, seconds: float) -> list[Entry]:
        """The games that were archived so long ago, and not for good."""
        return self._entries("WHERE shelved_time < ?", time.time() - seconds)

    def standings(self, game: str, most: int) -> list[Standing]:
        return self._standings("game = ? ORDER BY mu DESC, name LIMIT ?", game, most)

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
        state = _STATES.get(status) or first_state(roster)
        result = self.result(entry.number).result if state is FINISHED else None
        return StoredTable(info, roster, state, result)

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
            ((winners, scores, resigned_seat, tally, unix_time),) = self._rows(
                "SELECT winners, scores, resigned_seat, tally, unix_time FROM results "
                "WHERE table_number = ?",
                table,
            )
            result = Result(
                tuple(map(int, json.loads(winners))),
                tuple(map(int, json.loads(scores))),
                None if resigned_seat is None else (0, 1).index(resigned_seat),
                tuple(
                    TallyLine(str(name), int(games), int(wins))
                    for name, games, wins in json.loads(tally)
                ),
            )
            return StoredResult(result, datetime.fromtimestamp(unix_time, UTC))

    def chat(self, table: int) -> list[ChatLine]:
        with _reading("chat"):
            rows = self._rows(
                "SELECT number, seat, name, text, kind FROM chat WHERE table_number = ? "
                "ORDER BY number",
                table,
            )
            return [
                ChatLine(
                    number=number,
                    seat=seat,
                    name=name,
                    text=text,
                    notice=kind == _NOTICE,
                    spectator=kind == _SPECTATOR,
                )
                for number, seat, name, text, kind in rows
            ]

    def _standings(self, condition: str, *values: object) -> list[Standing]:
        query = f"SELECT name, bot, games, wins, mu, sigma FROM standings WHERE {condition}"
        return [Standing(name, bool(bot), *rest) for name, bot, *rest in self._rows(query, *values)]

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._rows(f"SELECT number, id, private FROM tables {condition}", *values)
        return [Entry(number, table_id, bool(private)) for number, table_id, private in rows]


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise DamagedGame(f"its {what} cannot be read") from error
