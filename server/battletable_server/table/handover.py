"""Commands with which a seat changes hands: by a code, or by a request that somebody approves."""

from collections.abc import Callable
from dataclasses import replace

from battletable.v1.table_service_pb2 import JoinRequest
from battletable_server.errors import Reason, Refused
from battletable_server.players.seat_codes import Offer, bad_code, plain_code
from battletable_server.table import arrivals
from battletable_server.table.roster import Occupant, Roster
from battletable_server.table.seat_state import PRESENT, Listener
from battletable_server.table.seating import SeatRequest
from battletable_server.table.table import Table


def offer_seat(table: Table, token: str, wanted: int | None, now: float) -> str:
    seat = _own_seat(table, token) if wanted is None else wanted
    if seat is None:
        raise Refused(Reason.BAD_ARGUMENT, "The host has no seat to offer. Name a `seat`.")
    is_own = _require_say_over(table, token, seat)
    if table.finished:
        raise Refused(Reason.NOT_NOW, "The game is over, so its seats do not change hands.")
    if not is_own:
        _require_unused(table, seat)
    return table.services.codes.issue(
        Offer(table.info.id, table.roster.occupant(seat), is_own, now)
    )


def code_request(request: JoinRequest) -> str:
    """What leads a repeat to the table, once its code is spent."""
    return f"seat {plain_code(request.seat_code)} {request.request_id}"


def join(table: Table, request: JoinRequest, listener: Listener, now: float) -> None:
    """Any Join, also one for a seat that is taken."""
    if not request.token and (request.seat_code or request.ask_for_seat):
        arrivals.check_revision(listener)
        listener.token = arrivals.token_for(table, request)
        if not arrivals.has_seat(table, listener.token):
            if request.seat_code:
                return _use_code(table, request, listener, now)
            if not (request.HasField("seat") and request.seat in table.roster.empty_seats):
                return _ask(table, request, listener, now)
    return arrivals.join(table, request, listener, now)


def decide(table: Table, token: str, request_id: int, approve: bool, now: float) -> None:
    _own_seat(table, token)
    request = table.seating.requests.get(request_id)
    if request is None:
        raise Refused(Reason.NOT_NOW, "That request was withdrawn, or has been decided.")
    seat = table.roster.seats.index(request.occupant)
    is_own = _require_say_over(table, token, seat)
    if not approve:
        declined = Refused(Reason.SEAT_TAKEN, "The table declined your request for the seat.")
        table.seating.end_requests(lambda other: other is request, declined)
        table.refresh(now)
        return
    if not is_own:
        _require_unused(table, seat)
    notice = _hand_over(table, seat, request.join, request.listener, now)
    del table.seating.requests[request_id]
    _sit_down(table, request.listener, notice, now)


def _use_code(table: Table, request: JoinRequest, listener: Listener, now: float) -> None:
    offer, seats = table.services.codes.find(request.seat_code, now), table.roster.seats
    if offer.table_id != table.info.id or offer.occupant not in seats:
        raise bad_code("has lapsed, because its seat has changed hands")
    seat = seats.index(offer.occupant)
    if not offer.by_occupant and table.seating.seats[seat].state is PRESENT:
        raise bad_code("has lapsed, because the seat's player is back")

    def store_request() -> None:
        if request.request_id:
            table.services.journal.add_request(table.info.number, code_request(request))

    notice = _hand_over(table, seat, request, listener, now, store_request)
    offer.used = True
    _sit_down(table, listener, notice, now)


def _ask(table: Table, request: JoinRequest, listener: Listener, now: float) -> None:
    seating, limits = table.seating, table.services.config.limits
    if not request.HasField("seat"):
        raise Refused(Reason.BAD_ARGUMENT, "`ask_for_seat` needs the `seat` that you ask for.")
    occupant = table.roster.occupant(request.seat)
    _check_knows_no_other_hand(
        table.roster, request.seat, arrivals.newcomer(table, request, listener.token)
    )
    if not (table.roster.has_host or table.roster.people or occupant.token_hash):
        raise Refused(Reason.NOT_NOW, "This table has nobody who could give you the seat.")
    repeated = Refused(Reason.REPLACED, "The request was sent again on another connection.")
    seating.end_requests(lambda other: other.listener.token == listener.token, repeated)
    if len(seating.requests) >= limits.seat_requests_per_table:
        raise limits.reached(
            "seat_requests_per_table", "Too many are asking for seats here", "Try later."
        )
    seating.add_request(SeatRequest(listener, request, occupant))
    listener.outbox.send(heartbeat={})
    table.refresh(now)


def _hand_over(
    table: Table,
    seat: int,
    request: JoinRequest,
    listener: Listener,
    now: float,
    also: Callable[[], None] = lambda: None,
) -> str:
    """Returns what everybody is to be told."""
    roster, new = table.roster, arrivals.newcomer(table, request, listener.token)
    old = roster.occupant(seat)
    _check_knows_no_other_hand(roster, seat, new)
    arrivals.bring_back(table, now)
    same_name = new.name.casefold() in ("", old.name.casefold())
    if old.token_hash and same_name and old.person == new.person:
        roster = roster.with_seat(
            seat, replace(new, name=old.name, key_hash=old.key_hash or new.key_hash)
        )
        if roster.host_seat == seat:
            roster = replace(roster, host_token_hash="")
        notice = f"{old.name} moved to another device."
    else:
        steps = table.driver(now).stored_steps if roster.started else 0
        roster = roster.without(seat, table.seating.present, steps).with_client(seat, new)
        if new.person and not roster.has_host:
            roster = replace(roster, host_seat=seat)
        if new.person:
            roster = replace(roster, paused_by=table.roster.paused_by)
        notice = f"{roster.names[seat]} took over from {old.name}."
    table.change_roster(roster, now, also)
    table.seating.seats[seat].vacate("This seat was handed over to another device.", now)
    table.seating.seats[seat].restart_clock(now)
    return notice


def _sit_down(table: Table, listener: Listener, notice: str, now: float) -> None:
    arrivals.join(table, JoinRequest(token=listener.token), listener, now)
    table.announce(notice, now)


def _check_knows_no_other_hand(roster: Roster, seat: int, new: Occupant) -> None:
    if not roster.started:
        return
    for held, who in (*enumerate(roster.seats), *((each.seat, each.who) for each in roster.former)):
        if held == seat or not (who and who.token_hash):
            continue
        if who.name.casefold() == new.name.casefold() or (
            new.key_hash and who.key_hash == new.key_hash
        ):
            raise Refused(
                Reason.NOT_NOW,
                f"{who.name} has held another seat of this game, and so knows its hand. "
                "Wait for the next game.",
            )


def _own_seat(table: Table, token: str) -> int | None:
    seating = table.seating
    return seating.roster.host_seat if seating.is_host_token(token) else seating.client_seat(token)


def _require_say_over(table: Table, token: str, seat: int) -> bool:
    """Returns whether the seat is the caller's own."""
    caller, host = _own_seat(table, token), table.roster.host_seat
    table.roster.occupant(seat)
    host_is_playing = host is not None and table.seating.seats[host].state is PRESENT
    if caller not in (seat, host) and (host_is_playing or caller not in table.roster.people):
        raise Refused(Reason.NOT_HOST, "Only the host may give away another's seat. Ask them.")
    return caller == seat


def _require_unused(table: Table, seat: int) -> None:
    if table.seating.seats[seat].state is PRESENT:
        raise Refused(
            Reason.NOT_NOW,
            f"{table.roster.names[seat]} is still connected, so only they can give the seat away.",
        )
