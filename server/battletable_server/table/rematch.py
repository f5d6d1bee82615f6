"""After the result: staying at the table, and moving on to a new game together."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from battletable.v1.table_service_pb2 import Rematch
from battletable_server.errors import Reason, Refused
from battletable_server.players import tokens
from battletable_server.table.arrivals import add_spectator
from battletable_server.table.options import TableOptions
from battletable_server.table.roster import Roster
from battletable_server.table.seat_state import Listener
from battletable_server.table.table import Table


class TableOpener(Protocol):
    def new_id(self, private: bool) -> str: ...

    def open_table(
        self,
        table_id: str,
        owner: str,
        options: TableOptions,
        roster: Roster,
        also: Callable[[int], None],
    ) -> object:
        """Stores the new table and whatever `also` stores, given its number, or neither."""


def stay(table: Table, listener: Listener, now: float) -> None:
    seat = table.seating.client_seat(listener.token) if listener.token else None
    _require_finished(table, "stay")
    if table.roster.rematch_id:
        listener.outbox.send(table=table.message)
        _send_to_rematch(table, listener)
        return
    if seat is None:
        add_spectator(table, listener)
    else:
        table.seating.seats[seat].connect(listener, now)
    table.refresh(now)
    listener.outbox.send(table=table.message)
    listener.caught_up = True
    table.chat.repeat_to(listener)


def start_rematch(
    table: Table, token: str, gather: bool, opener: TableOpener, owner: str, now: float
) -> Rematch:
    seating, host = table.seating, table.roster.host_seat
    seating.require_host(token)
    _require_finished(table, "call a rematch")
    staying = {seat: p.client.token for seat, p in enumerate(seating.seats) if p.client}
    if host is not None:
        token = staying.setdefault(host, token)
    if not table.roster.rematch_id:
        _open_rematch(table, staying, gather, opener, owner)
        for listener in seating.listeners():
            _send_to_rematch(table, listener)
        seating.close(None)
        table.refresh(now)
    return _rematch_for(table, token)


def _open_rematch(
    table: Table, staying: dict[int, str], gather: bool, opener: TableOpener, owner: str
) -> None:
    old, options = table.roster, table.info.options
    table_id = opener.new_id(options.private)
    empty = (None,) * len(old.seats)
    roster = Roster(
        empty, host_seat=old.host_seat, started=not gather, tally=table.tally, gathered=gather
    )
    for seat, who in enumerate(map(old.occupant, range(len(old.seats)))):
        if seat in staying:
            token_hash = tokens.hash_of(tokens.derived_token(staying[seat], table_id))
            roster = roster.with_seat(seat, replace(who, token_hash=token_hash))
        elif who.is_servers_bot or (gather and who.token_hash):
            roster = roster.with_seat(seat, who)
    if gather:
        options = replace(options, manual_start=True)
    else:
        level = table.services.config.cover_level
        roster = roster.with_bots((seat, level) for seat in roster.empty_seats)
    if roster.host_seat is None:
        roster = roster.with_next_host(staying)
    if options.seed is not None:
        # The same seed would deal cards that everybody has now seen.
        options = replace(options, seed=(options.seed + 1) % 2**64)
    hashes = tuple(who.token_hash for who in roster.seats if who and who.token_hash)
    moved = replace(old, rematch_id=table_id, rematch_token_hashes=hashes)
    journal = table.services.journal
    opener.open_table(
        table_id, owner, options, roster, lambda _: journal.save_roster(table.info.number, moved)
    )
    table.seating.roster = moved


def _rematch_for(table: Table, old_token: str) -> Rematch:
    table_id = table.roster.rematch_id
    for make in (tokens.derived_token, tokens.carried_token):
        token = make(old_token, table_id)
        token_hash = tokens.hash_of(token)
        if any(tokens.same_hash(token_hash, kept) for kept in table.roster.rematch_token_hashes):
            return Rematch(table_id=table_id, token=token)
    return Rematch(table_id=table_id)


def _send_to_rematch(table: Table, listener: Listener) -> None:
    listener.outbox.send(rematch=_rematch_for(table, listener.token))
    listener.outbox.close()


def _require_finished(table: Table, what: str) -> None:
    if not table.finished:
        raise Refused(Reason.NOT_NOW, f"The game has no result yet, so it is too early to {what}.")
