"""Commands that open and end a table's streams, and that concern one seat in play."""

import logging
from dataclasses import replace

from battletable.v1.table_service_pb2 import JoinRequest, Seated
from battletable_games.state import SPECTATOR
from battletable_server import tokens
from battletable_server.errors import Reason, Refused
from battletable_server.table.match import Actor
from battletable_server.table.presence import Listener
from battletable_server.table.table import Table

log = logging.getLogger(__name__)


def join(table: Table, request: JoinRequest, listener: Listener, now: float) -> None:
    _check_revision(listener)
    if request.token:
        listener.token = request.token
        seat, actor = table.seating.identify(request.token)
        if actor is Actor.CLIENT and not table.finished:
            _come_back(table, seat, request.host_token, now)
    else:
        listener.token = tokens.new_token(table.charter.id)
        seat, actor = _sit_down(table, request, listener.token, now), Actor.CLIENT
    listener.outbox.send(seated=Seated(seat=seat, token=listener.token))
    if not table.finished:
        table.seating.attach(seat, actor, listener)
    _greet(table, seat, listener, now)


def watch(table: Table, listener: Listener, now: float) -> None:
    _check_revision(listener)
    if not table.finished:
        add_spectator(table, listener)
    _greet(table, SPECTATOR, listener, now)


def add_spectator(table: Table, listener: Listener) -> None:
    limits = table.venue.config.limits
    if len(table.seating.spectators) >= limits.spectators_per_table:
        raise limits.reached(
            "spectators_per_table", "This table has no room for more spectators", "Try later."
        )
    table.seating.spectators.append(listener)


def depart(table: Table, listener: Listener, now: float) -> None:
    """A stream has ended."""
    seat = table.seating.detach(listener, now)
    if seat is not None and not table.finished:
        log.info("%s: %s is away", table.charter.label, table.roster.names[seat])
    table.settle(now)


def reclaim(table: Table, token: str, now: float) -> None:
    table.seating.take_back(table.seating.client_seat(token), now)
    table.settle(now)


def skip_wait(table: Table, token: str, now: float) -> None:
    seat = table.seating.client_seat(token)
    if not table.playing:
        raise Refused(Reason.NOT_NOW, "No game is in play, so there is no wait to skip.")
    if not table.seating.is_alone(seat):
        raise Refused(Reason.NOT_NOW, "Only a table's only person may skip its waits.")
    table.play(now).clocks.skipping = True


def _sit_down(table: Table, request: JoinRequest, token: str, now: float) -> int:
    name = table.venue.config.limits.plain_text(request.name, "name", "name_length")
    if request.host_token and not table.seating.is_host_token(request.host_token):
        raise Refused(
            Reason.BAD_TOKEN,
            "The `host_token` is not this table's, or the host has left. Join without it.",
        )
    if table.finished:
        raise Refused(Reason.NOT_NOW, "This game is over. Fetch its record, or join another table.")
    seat = table.roster.empty_seat(request.seat if request.HasField("seat") else None)
    roster = table.roster.with_client(seat, name, tokens.lock_of(token), person=not request.bot)
    if request.host_token or not (roster.has_host or request.bot):
        roster = replace(roster, host_seat=seat)
    table.change_roster(roster)
    table.seating.seats[seat] = table.seating.new_presence(now)
    log.info("%s: %s has seat %d", table.charter.label, roster.names[seat], seat)
    return seat


def _come_back(table: Table, seat: int, host_token: str, now: float) -> None:
    if table.shelved or table.seating.parked:
        table.venue.admit(table.charter.owner, int(table.dormant), len(table.roster.levels))
    if table.shelved:
        table.venue.journal.set_shelved(table.charter.number, False)
        table.shelved = False
    if table.roster.host_seat != seat and table.seating.is_host_token(host_token):
        table.change_roster(replace(table.roster, host_seat=seat))
    if table.seating.seats[seat].client is None:
        log.info("%s: %s is back", table.charter.label, table.roster.names[seat])
    table.seating.take_back(seat, now)


def _greet(table: Table, viewer: int, listener: Listener, now: float) -> None:
    """Send the present state, which includes whatever this arrival itself changed."""
    if table.roster.started:
        table.seating.deserted_since = None
    table.settle(now)
    play = table.play(now) if table.roster.started else None
    if play and play.match.revision(viewer):
        listener.outbox.put(play.updates.write(viewer, listener, now))
    else:
        listener.outbox.send(table=table.message)
    listener.greeted = True
    if table.finished:
        listener.outbox.close()
    else:
        table.chat.repeat_to(listener)


def _check_revision(listener: Listener) -> None:
    if listener.after_revision < 0:
        raise Refused(
            Reason.BAD_ARGUMENT,
            "`after_revision` is negative. Send the last revision that you have, or 0.",
        )
