"""Commands that change who sits where."""

import logging
from dataclasses import replace

from battletable.v1.table_service_pb2 import Seated
from battletable_server.errors import Reason, Refused
from battletable_server.table.seating import end_stream
from battletable_server.table.settings import check_level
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
    table.change_roster(table.roster.with_move(seat, table.roster.empty_seat(wanted)))
    seats[seat], seats[wanted] = seats[wanted], seats[seat]
    if listener := seats[wanted].client:
        listener.outbox.send(seated=Seated(seat=wanted, token=token))
    table.settle(now)


def add_bots(table: Table, token: str, level: str, seat: int | None, now: float) -> None:
    table.seating.require_host(token)
    check_level(level, table.venue.config)
    _require_waiting(table, "add bots")
    if not table.roster.empty_seats:
        raise Refused(Reason.TABLE_FULL, "Every seat is taken. Start the game, or remove a bot.")
    first = table.roster.empty_seat(seat)
    seats = table.roster.empty_seats if seat is None else [first]
    table.venue.admit(table.charter.owner, 0, len(seats))
    table.change_roster(table.roster.with_bots((seat, level) for seat in seats))
    table.settle(now)


def remove_bot(table: Table, token: str, seat: int, now: float) -> None:
    table.seating.require_host(token)
    table.roster.check_seat(seat)
    _require_waiting(table, "remove bots")
    if seat not in table.roster.levels and (
        seat in table.roster.people or seat not in table.roster.clients
    ):
        raise Refused(Reason.NOT_NOW, f"Seat {seat} has no bot. Look at the table's seats.")
    table.change_roster(table.roster.without(seat, "", table.seating.present))
    end_stream(table.seating.seats[seat].client, "The host removed this bot from the table.")
    table.seating.seats[seat].client = None
    table.settle(now)


def start(table: Table, token: str, now: float) -> None:
    table.seating.require_host(token)
    _require_waiting(table, "start it")
    if empty := table.roster.empty_seats:
        raise Refused(
            Reason.NOT_NOW,
            f"These seats are empty: {', '.join(map(str, empty))}. Wait for players, or add bots.",
        )
    table.change_roster(replace(table.roster, started=True))
    table.settle(now)


def leave(table: Table, token: str, now: float) -> None:
    seating, roster = table.seating, table.roster
    if roster.host_seat is None and seating.is_host_token(token):
        table.change_roster(roster.with_next_host(seating.present))
    else:
        seat = seating.client_seat(token)
        table.change_roster(roster.without(seat, table.venue.config.cover_level, seating.present))
        log.info("%s: %s has left", table.charter.label, roster.names[seat])
        presence = seating.seats[seat]
        end_stream(presence.client, "This seat was given up.")
        presence.client, presence.covered, presence.returning = None, False, False
        table.abandoned = table.playing and not table.roster.clients
        table.shelved = False
    table.settle(now)


def _require_waiting(table: Table, what: str) -> None:
    if table.roster.started:
        state = "is over" if table.finished else "has started"
        raise Refused(Reason.NOT_NOW, f"The game {state}, so it is too late to {what}.")
