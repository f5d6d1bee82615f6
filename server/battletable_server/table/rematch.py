"""After the result: staying at the table, and moving on to a new game together."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from battletable.v1.table_service_pb2 import Rematch
from battletable_server import tokens
from battletable_server.errors import Reason, Refused
from battletable_server.table.arrivals import add_spectator
from battletable_server.table.match import Actor
from battletable_server.table.presence import Listener
from battletable_server.table.roster import Roster
from battletable_server.table.settings import Settings
from battletable_server.table.table import Table


class Opener(Protocol):
    def new_id(self, private: bool) -> str: ...

    def open_table(
        self, table_id: str, settings: Settings, roster: Roster, also: Callable[[], None]
    ) -> None:
        """Stores the new table and whatever `also` stores, or neither."""


def stay(table: Table, listener: Listener, now: float) -> None:
    seat = table.seating.client_seat(listener.token) if listener.token else None
    _require_finished(table, "stay")
    if table.roster.rematch_id:
        listener.outbox.send(table=table.message)
        _send_on(table, listener)
        return
    if seat is None:
        add_spectator(table, listener)
    else:
        table.seating.attach(seat, Actor.CLIENT, listener)
    table.settle(now)
    listener.outbox.send(table=table.message)
    listener.greeted = True
    table.chat.repeat_to(listener)


def start_rematch(table: Table, token: str, opener: Opener, now: float) -> Rematch:
    seating, host = table.seating, table.roster.host_seat
    seating.require_host(token)
    _require_finished(table, "call a rematch")
    staying = {seat: p.client.token for seat, p in enumerate(seating.seats) if p.client}
    if host is not None:
        token = staying.setdefault(host, token)
    if not table.roster.rematch_id:
        _open_rematch(table, staying, opener)
        for listener in seating.listeners():
            _send_on(table, listener)
        seating.close(None)
        table.settle(now)
    return _invitation(table, token)


def _open_rematch(table: Table, staying: dict[int, str], opener: Opener) -> None:
    old, settings = table.roster, table.charter.settings
    table_id = opener.new_id(settings.private)
    roster = Roster((None,) * len(old.seats), host_seat=old.host_seat, started=True)
    for seat, token in staying.items():
        lock = tokens.lock_of(tokens.rematch_token(token, table_id))
        roster = roster.with_client(seat, old.names[seat], lock, person=seat in old.people)
    level = table.venue.config.cover_level
    roster = roster.with_bots((seat, old.levels.get(seat, level)) for seat in roster.empty_seats)
    if roster.host_seat is None:
        roster = roster.with_next_host(staying)
    if settings.seed is not None:
        # The same seed would deal cards that everybody has now seen.
        settings = replace(settings, seed=(settings.seed + 1) % 2**64)
    locks = tuple(who.lock for who in roster.seats if who and who.lock)
    moved = replace(old, rematch_id=table_id, rematch_locks=locks)
    journal = table.venue.journal
    opener.open_table(
        table_id, settings, roster, lambda: journal.save_roster(table.charter.number, moved)
    )
    table.seating.roster = moved


def _invitation(table: Table, old_token: str) -> Rematch:
    table_id = table.roster.rematch_id
    token = tokens.rematch_token(old_token, table_id)
    lock = tokens.lock_of(token)
    kept = any(tokens.same_lock(lock, other) for other in table.roster.rematch_locks)
    return Rematch(table_id=table_id, token=token if kept else "")


def _send_on(table: Table, listener: Listener) -> None:
    listener.outbox.send(rematch=_invitation(table, listener.token))
    listener.outbox.close()


def _require_finished(table: Table, what: str) -> None:
    if not table.finished:
        raise Refused(Reason.NOT_NOW, f"The game has no result yet, so it is too early to {what}.")
