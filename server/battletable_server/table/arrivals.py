"""Commands that open and end a table's streams, and that concern one seat in play."""

import logging
from dataclasses import replace

from battletable.v1.table_service_pb2 import JoinRequest, Seated
from battletable_games.state import SPECTATOR
from battletable_server.errors import Reason, Refused
from battletable_server.players import tokens
from battletable_server.table.credit import Actor
from battletable_server.table.roster import Occupant
from battletable_server.table.seat_state import Listener
from battletable_server.table.table import Table

log = logging.getLogger(__name__)


def join(table: Table, request: JoinRequest, listener: Listener, now: float) -> None:
    check_revision(listener)
    listener.token = request.token or token_for(table, request)
    if request.token or has_seat(table, listener.token):
        seat, actor = table.seating.identify(listener.token)
        if actor is Actor.CLIENT and not table.finished:
            _come_back(table, seat, request.host_token, now)
    else:
        seat, actor = _take_seat(table, request, listener.token, now), Actor.CLIENT
    listener.outbox.send(seated=Seated(seat=seat, token=listener.token))
    if actor is Actor.BOT:
        table.seating.seats[seat].bot.connect(listener)
    elif not table.finished:
        table.seating.seats[seat].connect(listener, now)
    _catch_up(table, seat, listener, now)


def token_for(table: Table, request: JoinRequest) -> str:
    return tokens.requested_token(table.info.id, "seat", request.request_id)


def has_seat(table: Table, token: str) -> bool:
    return table.roster.seat_of(tokens.hash_of(token)) is not None


def newcomer(table: Table, request: JoinRequest, token: str) -> Occupant:
    name = table.services.config.limits.plain_text(request.name, "name", "name_length")
    if table.finished:
        raise Refused(Reason.NOT_NOW, "This game is over. Fetch its record, or join another table.")
    key_hash = request.player_key and tokens.hash_of_secret(request.player_key)
    return Occupant(name, tokens.hash_of(token), person=not request.bot, key_hash=key_hash)


def bring_back(table: Table, now: float) -> None:
    """A suspended game counts against the limits again once somebody is back."""
    if table.life.suspended:
        table.services.check_room(table.info.owner, int(table.archivable), len(table.roster.levels))
    table.unarchive(now)


def watch(table: Table, listener: Listener, now: float) -> None:
    check_revision(listener)
    if not table.finished:
        add_spectator(table, listener)
    _catch_up(table, SPECTATOR, listener, now)


def add_spectator(table: Table, listener: Listener) -> None:
    limits = table.services.config.limits
    if len(table.seating.spectators) >= limits.spectators_per_table:
        raise limits.reached(
            "spectators_per_table", "This table has no room for more spectators", "Try later."
        )
    table.seating.spectators.append(listener)


def depart(table: Table, listener: Listener, now: float) -> None:
    """A stream has ended."""
    seat = table.seating.detach(listener, now)
    if seat is not None and not table.finished:
        log.info("%s: %s is away", table.info.label, table.roster.names[seat])
    table.refresh(now)


def reclaim(table: Table, token: str, now: float) -> None:
    seat = table.seating.client_seat(token)
    table.seating.take_back(seat, now)
    table.seating.hear(seat, now)
    table.refresh(now)


def say(table: Table, token: str, text: str, now: float) -> None:
    seat = table.seating.client_seat(token)
    table.chat.say(seat, text, now)
    table.seating.hear(seat, now)
    table.refresh(now)


def skip_wait(table: Table, token: str, now: float) -> None:
    seat = table.seating.client_seat(token)
    if not table.life.in_play:
        raise Refused(Reason.NOT_NOW, "No game is in play, so there is no wait to skip.")
    if not table.seating.is_alone(seat):
        raise Refused(Reason.NOT_NOW, "Only a table's only person may skip its waits.")
    table.driver(now).clocks.skipping = True


def _take_seat(table: Table, request: JoinRequest, token: str, now: float) -> int:
    who = newcomer(table, request, token)
    if request.host_token and not table.seating.is_host_token(request.host_token):
        raise Refused(
            Reason.BAD_TOKEN,
            "The `host_token` is not this table's, or the host has left. Join without it.",
        )
    seat = table.roster.empty_seat(request.seat if request.HasField("seat") else None)
    roster = table.roster.with_client(seat, who)
    if request.host_token or not (roster.has_host or request.bot):
        roster = replace(roster, host_seat=seat)
    table.change_roster(roster, now)
    table.seating.seats[seat] = table.seating.new_seat(now)
    log.info("%s: %s has seat %d", table.info.label, roster.names[seat], seat)
    return seat


def _come_back(table: Table, seat: int, host_token: str, now: float) -> None:
    bring_back(table, now)
    if table.roster.host_seat != seat and table.seating.is_host_token(host_token):
        table.change_roster(replace(table.roster, host_seat=seat), now)
    if table.seating.seats[seat].client is None:
        log.info("%s: %s is back", table.info.label, table.roster.names[seat])
    table.seating.take_back(seat, now)
    # A client may reconnect by itself, so this is not yet a reason to cover anybody.
    if seat in table.roster.people:
        table.life.end_silence()


def _catch_up(table: Table, viewer: int, listener: Listener, now: float) -> None:
    """Send the present state, which includes whatever this arrival itself changed."""
    if table.roster.started:
        table.life.visit()
    table.refresh(now)
    driver = table.driver(now) if table.roster.started else None
    if driver and driver.live.revision(viewer):
        listener.outbox.put(driver.updates.write(viewer, listener, now))
    else:
        listener.outbox.send(table=table.message)
    listener.caught_up = True
    if table.finished:
        listener.outbox.close()
    else:
        table.chat.repeat_to(listener)


def check_revision(listener: Listener) -> None:
    if listener.after_revision < 0:
        raise Refused(
            Reason.BAD_ARGUMENT,
            "`after_revision` is negative. Send the last revision that you have, or 0.",
        )
