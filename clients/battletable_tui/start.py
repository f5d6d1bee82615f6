"""Where the TUI opens."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from battletable.v1.lobby_service_pb2 import CreateTableRequest
    from battletable_client.channel import Access
    from battletable_games.records.record import Record


@dataclass(frozen=True)
class OpenHome:
    pass


@dataclass(frozen=True)
class OpenGame:
    """A game on the private server. The request's bots leave one seat empty."""

    request: CreateTableRequest


@dataclass(frozen=True)
class OpenLobby:
    """A server's lobby, or one of its tables; with no address, the list of servers."""

    address: str | None = None
    table_id: str | None = None
    access: Access | None = None


@dataclass(frozen=True)
class OpenReplay:
    record: Record


Start: TypeAlias = OpenHome | OpenGame | OpenLobby | OpenReplay
