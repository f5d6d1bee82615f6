"""The tokens of this user's seats, kept so that a restarted client can resume them.

Each seat has a file of its own, so clients that run side by side cannot overwrite each other's.
"""

import hashlib
import json
import os
import tempfile
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from battletable_client.folders import state_folder
from battletable_games.plain_text import clean_text

if TYPE_CHECKING:
    from battletable_client.table_client import SeatClient

_VERSION = 1
_TEXT_FIELDS = ("server_id", "server_name", "address", "table_id", "game", "name", "token")


@dataclass(frozen=True)
class SavedSeat:
    server_id: str
    server_name: str
    address: str
    table_id: str
    game: str
    name: str
    token: str = field(repr=False)
    #: The server is this user's private one, and has to be started before the seat is resumed.
    private_server: bool
    tls: bool
    tls_ca: Path | None
    saved: datetime
    #: Tells one game from another in a list, as in "4 seats, normal bots". May be empty.
    company: str = ""

    def forget(self) -> None:
        _path_for(self.token).unlink(missing_ok=True)


def save_seat(player: "SeatClient", *, private_server: bool = False) -> SavedSeat:
    """Keep a seated player's token, once their table is known. Raises `OSError`."""
    connection, seats = player.connection, player.table.seats
    tls_ca = connection.access.tls_ca
    levels = sorted({seat.bot_level for seat in seats if seat.bot_level})
    content = {
        "version": _VERSION,
        "server_id": connection.server.id,
        "server_name": connection.server.name,
        "address": str(connection.address),
        "table_id": player.table_id,
        "game": player.table.game,
        "name": next((seat.name for seat in seats if seat.number == player.seat), ""),
        "company": ", ".join([f"{len(seats)} seats", *(f"{level} bots" for level in levels)]),
        "token": player.token,
        "private_server": private_server,
        "tls": connection.access.encrypted,
        "tls_ca": tls_ca and str(tls_ca.resolve()),
    }
    path = _path_for(player.token)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # mkstemp makes a file that only this user can read, before the token is in it.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".new")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            json.dump(content, file, indent=2)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return _read(path)


def saved_seats() -> list[SavedSeat]:
    """Newest first. A file that is damaged, or from a newer version, is left as it is."""
    seats = []
    for path in (state_folder() / "seats").glob("*.json"):
        try:
            seats.append(_read(path))
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            continue
    return sorted(seats, key=lambda seat: seat.saved, reverse=True)


def _path_for(token: str) -> Path:
    # A server chooses its ids, so none of them goes into a file's name.
    return state_folder() / "seats" / f"{hashlib.sha256(token.encode()).hexdigest()[:20]}.json"


def _read(path: Path) -> SavedSeat:
    content = json.loads(path.read_bytes())
    if content["version"] != _VERSION or any(type(content[key]) is not str for key in _TEXT_FIELDS):
        raise ValueError("not a saved seat of this version")
    return SavedSeat(
        **{key: clean_text(content[key]) for key in _TEXT_FIELDS},
        private_server=bool(content["private_server"]),
        tls=bool(content["tls"]),
        tls_ca=Path(content["tls_ca"]) if content["tls_ca"] else None,
        company=clean_text(str(content.get("company", "")), 100),
        saved=datetime.fromtimestamp(path.stat().st_mtime, UTC),
    )
