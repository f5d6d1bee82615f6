"""The errand of sitting at a table: the waiting room, the game, and any rematches."""

from functools import partial
from typing import TYPE_CHECKING

from battletable.v1 import refusal_pb2
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_client.errors import RefusedError
from battletable_client.table_client import SeatClient, Spectator, TableClient
from battletable_tui.errands import waiting
from battletable_tui.live.screen import LiveTableScreen
from battletable_tui.live.sitting import Sitting
from battletable_tui.live.venue import Venue
from battletable_tui.live.waiting_room import WaitingRoom

if TYPE_CHECKING:
    from battletable_tui.app import BattleTableApp

_SEAT_IS_GONE = (
    refusal_pb2.REFUSAL_REASON_BAD_TOKEN,
    refusal_pb2.REFUSAL_REASON_UNKNOWN_TABLE,
    refusal_pb2.REFUSAL_REASON_TABLE_CLOSED,
)


async def create_table(venue: Venue, request: CreateTableRequest, name: str) -> SeatClient:
    """The host of a new table, not yet seated."""
    connection = venue.connection
    created = await connection.call(connection.lobby.CreateTable, request)
    return SeatClient(connection, created.table.id, name=name, host_token=created.host_token)


async def attend(app: "BattleTableApp", venue: Venue, place: TableClient) -> None:
    """Returns when the user leaves. Raises what ended the sitting, if it was not the user."""
    while True:
        sitting = Sitting(venue, place, partial(app.notify, severity="warning", timeout=15))
        following = app.run_worker(sitting.follow())
        try:
            await _sit_through(app, sitting)
        finally:
            following.cancel()
        if (rematch := sitting.rematch) is None:
            return
        if rematch.token:
            place = SeatClient(venue.connection, rematch.table_id, token=rematch.token)
        else:
            place = Spectator(venue.connection, rematch.table_id)


async def _sit_through(app: "BattleTableApp", sitting: Sitting) -> None:
    await waiting(app, "Going to the table", sitting.ready.wait())
    _check(sitting)
    sitting.save_seat()
    if sitting.scene is None:
        await app.visit(WaitingRoom(sitting))
        _check(sitting)
    if sitting.scene is not None and not sitting.left:
        await app.visit(LiveTableScreen(sitting))
        _check(sitting)
    if sitting.keeping is not None and not sitting.keeping.done():
        await waiting(app, "Saving the game", sitting.keeping)


def _check(sitting: Sitting) -> None:
    fault = sitting.fault
    if fault is None or sitting.is_over:
        return
    if isinstance(fault, RefusedError) and fault.reason in _SEAT_IS_GONE:
        sitting.forget_seat()
    raise fault
