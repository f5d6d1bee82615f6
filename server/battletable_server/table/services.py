"""What a table is given by the server around it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from battletable.v1.table_pb2 import ChatLine
from battletable_games.steps import Step
from battletable_server.config import Config
from battletable_server.players.bot_pool import BotPool
from battletable_server.table.lifecycle import TableState
from battletable_server.table.live_game import Actor
from battletable_server.table.options import TableOptions
from battletable_server.table.roster import Roster


@dataclass(frozen=True)
class TableInfo:
    """What is fixed when a table is made."""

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


def table_label(number: int, table_id: str, private: bool) -> str:
    """How logs name a table. A private table's id is a secret."""
    return f"Private table #{number}" if private else f"Table {table_id}"


class Store(Protocol):
    """The journal. A write that fails raises a STORAGE refusal, and has changed nothing."""

    def save_roster(self, table: int, roster: Roster) -> None: ...

    def add_step(
        self, table: int, number: int, step: Step, actor: Actor, winners: Sequence[int] | None
    ) -> None: ...

    def add_chat(self, table: int, line: ChatLine, keep: int) -> None: ...

    def set_archived(self, table: int, archived: bool) -> None: ...

    def delete_table(self, table: int) -> None: ...

    def steps(self, table: int) -> list[tuple[Step, Actor]]: ...

    def chat(self, table: int) -> list[ChatLine]: ...


@dataclass(frozen=True)
class TableServices:
    config: Config
    journal: Store
    bots: BotPool
    #: Refuses if an owner may not have so many more tables, and so many more bot seats.
    check_room: Callable[[str, int, int], None]
