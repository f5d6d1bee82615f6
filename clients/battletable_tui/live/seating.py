"""The flow of sitting at a table: the waiting room, the game, and any rematches."""

from functools import partial

from battletable.v1 import refusal_pb2
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_client.errors import RefusedError
from battletable_client.table_client import SeatClient, Spectator, TableClient
from battletable_tui.base_app import BaseApp
from battletable_tui.flows import waiting
from battletable_tui.live.screen import LiveTableScreen
from battletable_tui.live.server_session import ServerSession
from battletable_tui.live.table_session import TableSession
from battletable_tui.live.waiting_room import WaitingRoom

_SEAT_IS_GONE = (
    refusal_pb2.REFUSAL_REASON_BAD_TOKEN,
    refusal_pb2.REFUSAL_REASON_UNKNOWN_TABLE,
    refusal_pb2.REFUSAL_REASON_TABLE_CLOSED,
)


async def create_table(server: ServerSession, request: CreateTableRequest, name: str) -> SeatClient:
    """The host of a new table, not yet seated."""
    connection = server.connection
    created = await connection.call(connection.lobby.CreateTable, request)
    return SeatClient(connection, created.table.id, name=name, host_token=created.host_token)


async def sit_at_table(app: BaseApp, server: ServerSession, client: TableClient) -> None:
    """Returns when the user leaves. Raises what ended the session, if it was not the user."""
    while True:
        session = TableSession(server, client, partial(app.notify, severity="warning", timeout=15))
        following = app.run_worker(session.follow())
        try:
            await _show_pages(app, session)
        finally:
            following.cancel()
        if (rematch := client.rematch) is None:
            return
        if rematch.token:
            client = SeatClient(server.connection, rematch.table_id, token=rematch.token)
        else:
            client = Spectator(server.connection, rematch.table_id)


async def _show_pages(app: BaseApp, session: TableSession) -> None:
    await waiting(app, "Going to the table", session.ready.wait())
    _check(session)
    session.save_seat()
    if session.scene is None:
        await app.visit(WaitingRoom(session))
        _check(session)
    if session.scene is not None and not session.left:
        await app.visit(LiveTableScreen(session))
        _check(session)
    if session.saving_record is not None and not session.saving_record.done():
        await waiting(app, "Saving the game", session.saving_record)


def _check(session: TableSession) -> None:
    fault = session.fault
    if fault is None or session.is_over:
        return
    if isinstance(fault, RefusedError) and fault.reason in _SEAT_IS_GONE:
        session.forget_seat()
    raise fault
