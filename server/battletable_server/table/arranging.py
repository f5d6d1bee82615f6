"""Commands that change who sits where, and the host's other commands."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from battletable.v1.lobby_service_pb2 import ChangeTableRequest
from battletable.v1.table_service_pb2 import Seated
from battletable_server.errors import Reason, Refused
from battletable_server.table.lifecycle import WAITING
from battletable_server.table.options import changed_options, check_level
from battletable_server.table.roster import Occupant
from battletable_server.table.table import Table

#: Past any game's last step: whoever leaves a finished game has played all of it.
_EVERY_STEP = 2**31


def choose_seat(table: Table, token: str, wanted: int, now: float) -> None:
    seat = table.seating.client_seat(token)
    _require_waiting(table, "change seats")
    if wanted == seat:
        return
    table.roster.check_seat(wanted)
    if not table.roster.empty_seats:
        raise Refused(Reason.SEAT_TAKEN, f"Seat {wanted} is taken, and so is every other.")
    _swap(table, seat, table.roster.empty_seat(wanted), now)
    table.refresh(now)


def swap_seats(table: Table, token: str, seat: int, other: int, now: float) -> None:
    table.seating.require_host(token)
    table.roster.check_seat(seat)
    table.roster.check_seat(other)
    _require_waiting(table, "swap seats")
    names = [name for each in (seat, other) if (name := table.roster.names[each])]
    if names and seat != other:
        _swap(table, seat, other, now)
        table.announce(f"The host moved {' and '.join(names)}.", now)


def shuffle_seats(table: Table, token: str, now: float) -> None:
    table.seating.require_host(token)
    _require_waiting(table, "shuffle the seats")
    seats = len(table.roster.seats)
    _reorder(table, random.SystemRandom().sample(range(seats), seats), now)
    table.announce("The host drew the seats by lot.", now)


def change_table(table: Table, token: str, request: ChangeTableRequest, now: float) -> None:
    table.seating.require_host(token)
    changed = {field.name for field, _ in request.ListFields()} - {"token"}
    if changed - {"spectators_talk"}:
        _require_waiting(table, "change its settings")
    if table.roster.practice and changed & {"seats", "team_size", "rules"}:
        raise Refused(Reason.NOT_NOW, "The table's position settles its seats and rules.")
    options = changed_options(table.info.options, request, table.services.config)
    order = _resized(table, options.setup.shape.seats)
    _reorder(
        table, order, now, lambda: table.services.journal.save_options(table.info.number, options)
    )
    table.change_options(options)
    if changed == {"spectators_talk"}:
        table.announce(f"Spectators may {'now' if options.spectators_talk else 'not'} chat.", now)
    else:
        table.announce("The host changed the table's settings.", now)


def add_bots(table: Table, token: str, level: str, seat: int | None, now: float) -> None:
    table.seating.require_host(token)
    check_level(level, table.info.options.game, table.services.config, table.services.bots)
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
    table.change_roster(table.roster.without(seat, table.seating.present), now)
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
        table.refresh(now)
    else:
        _give_up(table, seating.client_seat(token), "This seat was given up.", "left", now)


def remove_player(table: Table, token: str, seat: int, now: float) -> None:
    table.seating.require_host(token)
    if not table.roster.occupant(seat).token_hash:
        raise Refused(Reason.NOT_NOW, f"Seat {seat} has one of the server's bots, not a player.")
    if seat == table.roster.host_seat:
        raise Refused(Reason.NOT_NOW, "That is the host's own seat. Leave the table instead.")
    _give_up(table, seat, "The host removed you from the table.", "was removed by the host", now)


def pass_host(table: Table, token: str, seat: int, now: float) -> None:
    table.seating.require_host(token)
    if not table.roster.occupant(seat).person:
        raise Refused(Reason.NOT_NOW, f"Seat {seat} has a bot, and only a person can be the host.")
    table.change_roster(replace(table.roster, host_seat=seat, host_token_hash=""), now)
    table.announce(f"{table.roster.names[seat]} is now the host.", now)


def close_table(table: Table, token: str, now: float) -> None:
    table.seating.require_host(token)
    table.settle(now)
    table.clear("its host closed it")


def _give_up(table: Table, seat: int, why: str, deed: str, now: float) -> None:
    name, present, level = (
        table.roster.names[seat],
        table.seating.present,
        table.services.config.cover_level,
    )
    table.unarchive(now)
    if table.life.in_play:
        roster = table.roster.without(seat, present, table.driver(now).stored_steps).with_bots(
            [(seat, level)]
        )
        notice = f"{name} {deed}, and {roster.names[seat]} plays on."
    else:
        roster, notice = table.roster.without(seat, present, _EVERY_STEP), f"{name} {deed}."
        if table.finished:
            roster = roster.with_seat(seat, Occupant(name, level=level))
    table.change_roster(roster, now)
    table.seating.seats[seat].vacate(why, now)
    table.announce(notice, now)


def _swap(table: Table, seat: int, other: int, now: float) -> None:
    order = list(range(len(table.roster.seats)))
    order[seat], order[other] = other, seat
    _reorder(table, order, now)


def _resized(table: Table, seats: int) -> list[int | None]:
    """An order in which those whose seats are dropped have moved to empty ones."""
    taken = [seat for seat, who in enumerate(table.roster.seats) if who]
    if len(taken) > seats:
        raise Refused(
            Reason.NOT_NOW, f"{len(taken)} players do not fit in {seats} seats. Remove some first."
        )
    dropped = (seat for seat in taken if seat >= seats)
    return [seat if seat in taken else next(dropped, None) for seat in range(seats)]


def _reorder(
    table: Table, order: Sequence[int | None], now: float, also: Callable[[], None] = lambda: None
) -> None:
    seating = table.seating
    table.change_roster(table.roster.in_order(order), now, also)
    seating.seats = [seating.new_seat(now) if old is None else seating.seats[old] for old in order]
    for seat, old in enumerate(order):
        if seat != old and (listener := seating.seats[seat].client):
            listener.outbox.send(seated=Seated(seat=seat, token=listener.token))


def _require_waiting(table: Table, what: str) -> None:
    if table.life.state is not WAITING:
        state = "is over" if table.finished else "has started"
        raise Refused(Reason.NOT_NOW, f"The game {state}, so it is too late to {what}.")
