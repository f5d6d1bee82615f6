"""From the lobby to a table: sitting down, going back to a seat, taking one over, or watching."""

from battletable.v1.lobby_service_pb2 import GetTableRequest
from battletable.v1.refusal_pb2 import REFUSAL_REASON_UNKNOWN_TABLE
from battletable.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_WAITING, Seat, Table
from battletable_client.errors import RefusedError
from battletable_client.saved_seats import SavedSeat, saved_seats
from battletable_client.table_client import SeatClient, Spectator
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.list_question import ListQuestion
from battletable_tui.dialogs import Question, TextQuestion
from battletable_tui.flows import ask, waiting
from battletable_tui.live.details import free_seats, seat_row, table_name, table_sheet
from battletable_tui.live.notes import known_game
from battletable_tui.live.resuming import resume_at
from battletable_tui.live.seating import sit_at_table
from battletable_tui.live.server_session import ServerSession


def ways_in(server: ServerSession, table: Table) -> dict[str, str]:
    """What the user can do at this table, the likeliest first, and its label."""
    saved, ways = _own_seat(server, table), {}
    if saved is not None and _is_empty(saved, table):
        ways["resume"] = "Back to my seat"
    if table.status == TABLE_STATUS_WAITING and free_seats(table):
        ways["sit"] = "Sit down"
    if saved is not None:  # the seat may be open in another window, or on a dead connection
        ways["resume"] = "Back to my seat"
    ways["watch"] = "Watch"
    if "sit" not in ways and table.status != TABLE_STATUS_FINISHED:
        ways["ask"] = "Ask for a seat"
    return ways


async def enter(app: BaseApp, server: ServerSession, table: Table, way: str) -> None:
    known_game(table.game)
    if way == "sit":
        await sit_at_table(
            app, server, SeatClient(server.connection, table.id, name=app.player_name)
        )
    elif way == "watch":
        await sit_at_table(app, server, Spectator(server.connection, table.id))
    elif way == "ask":
        await _ask_for_seat(app, server, table)
    elif (saved := _own_seat(server, table)) is not None:
        await resume_at(app, server, saved)


async def _ask_for_seat(app: BaseApp, server: ServerSession, table: Table) -> None:
    def rank(seat: Seat) -> tuple[bool, ...]:
        return seat.name != app.player_name, not seat.bot_level, not seat.away

    seats = sorted(table.seats, key=rank)
    rows = [seat_row(table, seat, 54).plain for seat in seats]
    seat = seats[await ask(app, ListQuestion("Ask for which seat?", rows))]
    asker = SeatClient(
        server.connection, table.id, name=app.player_name, seat=seat.number, ask_for_seat=True
    )
    await sit_at_table(app, server, asker, "Waiting for the host to give you the seat")


async def use_code(app: BaseApp, server: ServerSession) -> None:
    text = "Somebody at the table gets the code with g. Type it here."
    code = await ask(app, TextQuestion("Seat code", text, longest=40))
    text = "Is it your own seat, which you are moving to this device? Or do you take it over?"
    question = Question("Whose seat?", text, own="My own", new=f"Play as {app.player_name}")
    name = app.player_name if await ask(app, question) == "new" else ""
    await sit_at_table(app, server, SeatClient(server.connection, "", name=name, seat_code=code))


async def go_to_table(app: BaseApp, server: ServerSession, table_id: str) -> None:
    table = await waiting(app, "Looking for the table", _get_table(server, table_id))
    question = Question(table_name(table), table_sheet(table), **ways_in(server, table), no="Close")
    if (way := await ask(app, question)) != "no":
        await enter(app, server, table, way)


async def offer_empty_seat(app: BaseApp, server: ServerSession) -> None:
    """After a restart: offer the newest seat on this server that is waiting for the user."""
    for saved in _seats_at(server):
        try:
            table = await _get_table(server, saved.table_id)
        except RefusedError as refusal:
            if refusal.reason == REFUSAL_REASON_UNKNOWN_TABLE:
                saved.forget()
            continue
        if table.status != TABLE_STATUS_FINISHED and _is_empty(saved, table):
            text = f"You have a seat at {table_name(table)}, as {saved.name}."
            question = Question("Welcome back", text, resume="Back to my seat", no="Not now")
            if await ask(app, question) == "resume":
                await resume_at(app, server, saved)
            return


async def _get_table(server: ServerSession, table_id: str) -> Table:
    connection = server.connection
    found = await connection.call(connection.lobby.GetTable, GetTableRequest(table_id=table_id))
    return found.table


def _seats_at(server: ServerSession) -> list[SavedSeat]:
    return [saved for saved in saved_seats() if saved.server_id == server.connection.server.id]


def _own_seat(server: ServerSession, table: Table) -> SavedSeat | None:
    seats = [saved for saved in _seats_at(server) if saved.table_id == table.id]
    return max(seats, key=lambda saved: _is_empty(saved, table), default=None)


def _is_empty(saved: SavedSeat, table: Table) -> bool:
    return any(seat.away and seat.name == saved.name for seat in table.seats)
