"""The tokens of this user's seats, kept so that a restarted client can resume them.

Each seat has a file of its own, so clients that run side by side cannot overwrite each other's.
"""

import hashlib
import json
import os
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from battletable_client.folders import seat_files, seats_folder
from battletable_games.plain_text import clean_text

if TYPE_CHECKING:
    from battletable_client.table_client import SeatClient

_Text = Annotated[str, AfterValidator(clean_text)]


class SavedSeat(BaseModel, frozen=True):
    """All but `saved` is stored as JSON, under these names."""

    version: Literal[1]
    server_id: _Text
    server_name: _Text
    address: _Text
    table_id: _Text
    game: _Text
    name: _Text
    #: Tells one game from another in a list, as in "4 seats, normal bots". May be empty.
    company: _Text = ""
    token: _Text = Field(repr=False)
    #: The server is this user's private one, and has to be started before the seat is resumed.
    private_server: bool
    tls: bool
    tls_ca: Path | None
    #: When the file was written.
    saved: datetime = Field(exclude=True)

    def forget(self) -> None:
        _path_for(self.token).unlink(missing_ok=True)


def save_seat(player: "SeatClient", *, private_server: bool = False) -> SavedSeat:
    """Keep a seated player's token, once their table is known. Raises `OSError`."""
    connection, seats = player.connection, player.table.seats
    tls_ca = connection.access.tls_ca
    levels = sorted({seat.bot_level for seat in seats if seat.bot_level})
    seat = SavedSeat(
        version=1,
        server_id=connection.server.id,
        server_name=connection.server.name,
        address=str(connection.address),
        table_id=player.table_id,
        game=player.table.game,
        name=next((seat.name for seat in seats if seat.number == player.seat), ""),
        company=", ".join([f"{len(seats)} seats", *(f"{level} bots" for level in levels)]),
        token=player.token,
        private_server=private_server,
        tls=connection.access.encrypted,
        tls_ca=tls_ca and tls_ca.resolve(),
        saved=datetime.now(UTC),
    )
    path = _path_for(player.token)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # mkstemp makes a file that only this user can read, before the token is in it.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".new")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            json.dump(seat.model_dump(), file, indent=2, default=str)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return _read(path)


def saved_seats() -> list[SavedSeat]:
    """Newest first. A file that is damaged, or from a newer version, is left as it is."""
    seats = []
    for path in seat_files():
        try:
            seats.append(_read(path))
        except (OSError, ValueError, TypeError, RecursionError):
            continue
    return sorted(seats, key=lambda seat: seat.saved, reverse=True)


def _path_for(token: str) -> Path:
    # A server chooses its ids, so none of them goes into a file's name.
    return seats_folder() / f"{hashlib.sha256(token.encode()).hexdigest()[:20]}.json"


def _read(path: Path) -> SavedSeat:
    written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return SavedSeat.model_validate({**json.loads(path.read_bytes()), "saved": written})
