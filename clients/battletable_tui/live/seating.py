"""The flow of sitting at a table: the waiting room, the game, and any rematches."""

from functools import partial

from battletable.v1 import refusal_pb2
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_client.errors import ClientError, RefusedError
from battletable_client.table_client import SeatClient, Spectator, TableClient
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Explanation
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
_SENT_AWAY = (refusal_pb2.REFUSAL_REASON_REPLACED, refusal_pb2.REFUSAL_REASON_TABLE_CLOSED)
#: When the table goes from under a typist, keys are dropped for this long.
_REST_OF_A_LINE_SECONDS = 1.5


async def create_table(server: ServerSession, request: CreateTableRequest, name: str) -> SeatClient:
    """The host of a new table, not yet seated."""
    connection = server.connection
    created = await connection.create_table(request)
    return SeatClient(connection, created.table.id, name=name, host_token=created.host_token)


async def sit_at_table(
    app: BaseApp, server: ServerSession, client: TableClient, doing: str = "Going to the table"
) -> None:
    """Returns when the user leaves. Raises what ended the session, if it was not the user."""
    warn, session = partial(app.notify, severity="warning", timeout=15), None
    try:
        while True:
            session = TableSession(server, client, warn, session)
            await _attend(app, session, doing)
            if (rematch := client.rematch) is None or session.left:
                return
            doing = "Going to the rematch"
            if rematch.token:
                client = SeatClient(server.connection, rematch.table_id, token=rematch.token)
            else:
                client = Spectator(server.connection, rematch.table_id)
    finally:
        if session is not None and session.draft.is_open:
            app.set_timer(_REST_OF_A_LINE_SECONDS, app.stop_holding_keys)
        else:
            app.stop_holding_keys()


async def _attend(app: BaseApp, session: TableSession, doing: str) -> None:
    following = app.run_worker(session.follow())
    try:
        await waiting(app, doing, session.ready.wait())
        if session.fault is None:
            session.save_seat()
        if session.scene is None and not session.has_ended:
            await app.visit(WaitingRoom(session))
            if session.is_playing:
                app.call_attention()
        if (
            session.scene is not None
            and not session.left
            and (session.is_over or not session.fault)
        ):
            await app.visit(LiveTableScreen(session))
        if session.saving_record is not None and not session.saving_record.done():
            await waiting(app, "Saving the game", session.saving_record)
        if session.fault is not None and not session.is_over:
            await _tell_of_end(app, session, session.fault)
    finally:
        following.cancel()


async def _tell_of_end(app: BaseApp, session: TableSession, fault: ClientError) -> None:
    if not isinstance(fault, RefusedError):
        raise fault
    if fault.reason in _SEAT_IS_GONE:
        session.forget_seat()
    elif fault.reason == refusal_pb2.REFUSAL_REASON_REPLACED:
        app.run_worker(session.forget_seat_if_lost())
    if session.table.id and fault.reason in _SENT_AWAY:
        app.push_screen(Explanation("You have left the table", str(fault)))
    else:
        raise fault
