"""Commands that change who sits where."""

import logging
from dataclasses import replace

from battletable.v1.table_service_pb2 import Seated
from battletable_server.errors import Reason, Refused
from battletable_server.table.lifecycle import WAITING
from battletable_server.table.options import check_level
from battletable_server.table.table import Table

log = logging.getLogger(__name__)


def choose_seat(table: Table, token: str, wanted: int, now: float) -> None:
    seat, seats = table.seating.client_seat(token), table.seating.seats
    _require_waiting(table, "change seats")
    if wanted == seat:
        return
    table.roster.check_seat(wanted)
    if not table.roster.empty_seats:
        raise Refused(Reason.SEAT_TAKEN, f"Seat {wanted} is taken, and so is every other.")
    table.change_roster(table.roster.with_move(seat, table.roster.empty_seat(wanted)), now)
    seats[seat], seats[wanted] = seats[wanted], seats[seat]
    if listener := seats[wanted].client:
        listener.outbox.send(seated=Seated(seat=wanted, token=token))
    table.refresh(now)


def add_bots(table: Table, token: str, level: str, seat: int | None, now: float) -> None:
    table.seating.require_host(token)
    check_level(level, table.services.config)
    _require_waiting(table, "add bots")
    if not table.roster.empty_seats:
        raise Refused(Reason.TABLE_FULL, "Every seat is taken. Start the game, or remove a bot.")
    first = table.roster.empty_seat(seat)
    seats = table.roster.empty_seats if seat is None else [first]
    table.services.check_room(table.info.owner, 0, len(seats))
    table.change_roster(table.roster.with_bots((seat, level) for seat in seats), now)
    table.refresh(now)


def remove_bot(table: Table, token: str, seat: int, now: float) -> None:
    table.seating.require_host(token)
    table.roster.check_seat(seat)
    _require_waiting(table, "remove bots")
    if seat not in table.roster.levels and (
        seat in table.roster.people or seat not in table.roster.clients
    ):
        raise Refused(Reason.NOT_NOW, f"Seat {seat} has no bot. Look at the table's seats.")
    table.change_roster(table.roster.without(seat, "", table.seating.present), now)
    table.seating.seats[seat].vacate("The host removed this bot from the table.", now)
    table.refresh(now)


def start(table: Table, token: str, now: float) -> None:
    table.seating.require_host(token)
    _require_waiting(table, "start it")
    if empty := table.roster.empty_seats:
        raise Refused(
            Reason.NOT_NOW,
            f"These seats are empty: {', '.join(map(str, empty))}. Wait for players, or add bots.",
        )
    table.change_roster(replace(table.roster, started=True), now)
    table.refresh(now)


def leave(table: Table, token: str, now: float) -> None:
    seating, roster = table.seating, table.roster
    if roster.host_seat is None and seating.is_host_token(token):
        table.change_roster(roster.with_next_host(seating.present), now)
    else:
        seat, level = seating.client_seat(token), table.services.config.cover_level
        table.unarchive(now)
        table.change_roster(roster.without(seat, level, seating.present), now)
        log.info("%s: %s has left", table.info.label, roster.names[seat])
        seating.seats[seat].vacate("This seat was given up.", now)
    table.refresh(now)


def _require_waiting(table: Table, what: str) -> None:
    if table.life.state is not WAITING:
        state = "is over" if table.finished else "has started"
        raise Refused(Reason.NOT_NOW, f"The game {state}, so it is too late to {what}.")
