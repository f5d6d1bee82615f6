"""What a table is given by the server around it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from battletable.v1.table_pb2 import ChatLine
from battletable_games.steps import Step
from battletable_server.config import Config
from battletable_server.players.bot_pool import BotPool
from battletable_server.players.seat_codes import SeatCodes
from battletable_server.table.credit import Actor, Player, Result
from battletable_server.table.lifecycle import TableState
from battletable_server.table.options import TableOptions
from battletable_server.table.roster import Roster


@dataclass
class TableInfo:
    """What is set when a table is made. Only its options can change."""

    #: Counts the journal's tables. Logs name a private table by it.
    number: int
    id: str
    #: The peer whose limits the table counts against.
    owner: str
    options: TableOptions

    @property
    def label(self) -> str:
        return table_label(self.number, self.id, self.options.private)


class StoredTable(NamedTuple):
    info: TableInfo
    roster: Roster
    state: TableState
    result: Result | None = None


def table_label(number: int, table_id: str, private: bool) -> str:
    """How logs name a table. A private table's id is a secret."""
    return f"Private table #{number}" if private else f"Table {table_id}"


class Store(Protocol):
    """The journal. A write that fails raises a STORAGE refusal, and has changed nothing."""

    #: Why writes fail just now, for clients to read. Empty while all is well.
    fault: str

    def transaction(self) -> AbstractContextManager[None]: ...

    def save_roster(self, table: int, roster: Roster) -> None: ...

    def save_options(self, table: int, options: TableOptions) -> None: ...

    def add_request(self, table: int, request: str) -> None: ...

    def add_step(self, table: int, number: int, step: Step, actor: Actor) -> None: ...

    def drop_steps(self, table: int, keep: int) -> None: ...

    def add_result(self, table: int, result: Result) -> None: ...

    def rate(
        self, game: str, sides: Sequence[Sequence[Player | None]], winner: int | None
    ) -> None: ...

    def add_chat(self, table: int, line: ChatLine, keep: int) -> None: ...

    def set_archived(self, table: int, archived: bool, expires: bool = False) -> None: ...

    def delete_table(self, table: int) -> None: ...

    def steps(self, table: int) -> list[tuple[Step, Actor]]: ...

    def chat(self, table: int) -> list[ChatLine]: ...


@dataclass(frozen=True)
class TableServices:
    config: Config
    journal: Store
    bots: BotPool
    codes: SeatCodes
    #: Refuses if an owner may not have so many more tables, and so many more bot seats.
    check_room: Callable[[str, int, int], None]
