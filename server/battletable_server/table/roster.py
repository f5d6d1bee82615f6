"""Who has which seat, and who is the host.

A roster is a value: a change makes a new one, which replaces the old once the journal has it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

from battletable_server.errors import Reason, Refused
from battletable_server.players.tokens import same_hash

_BOT_NAMES = ("Ash", "Elm", "Fir", "Ivy", "Oak", "Yew", "Bay", "Fig")


@dataclass(frozen=True, slots=True)
class Occupant:
    name: str
    #: A client's seat has the hash of its token, and a bot that the server seated has a level.
    token_hash: str = ""
    level: str = ""
    person: bool = False
    #: The hash of a client's `player_key`, if it gave one.
    key_hash: str = ""

    @property
    def is_servers_bot(self) -> bool:
        """Not a seat that was given up and still bears its player's name, as in a finished game."""
        return bool(self.level) and self.name.startswith("Bot ")


class Former(NamedTuple):
    """Somebody who had a seat in this game, up to and including a step. Steps count from 1."""

    seat: int
    who: Occupant
    last_step: int


class TallyLine(NamedTuple):
    name: str
    games: int
    wins: int


@dataclass(frozen=True)
class Roster:
    seats: tuple[Occupant | None, ...]
    #: The hash of the `host_token`, until the host leaves.
    host_token_hash: str = ""
    host_seat: int | None = None
    started: bool = False
    rematch_id: str = ""
    #: For the seats that were kept in the rematch.
    rematch_token_hashes: tuple[str, ...] = ()
    #: Oldest first.
    former: tuple[Former, ...] = ()
    paused_by: str = ""
    #: Of the games that this one is a rematch of.
    tally: tuple[TallyLine, ...] = ()
    #: The seats came from the game before, and are held however long their players are away.
    gathered: bool = False
    practice: bool = False

    @cached_property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, who in enumerate(self.seats) if who and who.person)

    @cached_property
    def clients(self) -> tuple[int, ...]:
        """The seats that were taken with Join."""
        return tuple(seat for seat, who in enumerate(self.seats) if who and who.token_hash)

    @cached_property
    def levels(self) -> dict[int, str]:
        """The seats of the bots that the server seated."""
        return {seat: who.level for seat, who in enumerate(self.seats) if who and who.level}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(who.name if who else "" for who in self.seats)

    @property
    def allows_take_backs(self) -> bool:
        return len(self.people) == len(self.clients) == 1

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who is None]

    def at(self, seat: int, step: int) -> Occupant:
        """Who had the seat at that step of the game."""
        for former in self.former:
            if former.seat == seat and step <= former.last_step:
                return former.who
        who = self.seats[seat]
        assert who is not None
        return who

    def names_at(self, step: int) -> tuple[str, ...]:
        if not self.former:
            return self.names
        return tuple(self.at(seat, step).name for seat in range(len(self.seats)))

    def seat_of(self, token_hash: str) -> int | None:
        for seat, who in enumerate(self.seats):
            if who and same_hash(who.token_hash, token_hash):
                return seat
        return None

    def check_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise Refused(
                Reason.BAD_ARGUMENT,
                f"There is no seat {seat}. This table's seats are 0 to {len(self.seats) - 1}.",
            )

    def empty_seat(self, wanted: int | None) -> int:
        """The seat wanted, or else the first empty one."""
        if wanted is not None:
            self.check_seat(wanted)
        empty = self.empty_seats
        if not empty:
            raise Refused(
                Reason.TABLE_FULL,
                "Every seat is taken. Watch this table, or choose another. "
                "To resume your own seat, send its `token`.",
            )
        if wanted is not None and wanted not in empty:
            raise Refused(
                Reason.SEAT_TAKEN,
                f"Seat {wanted} is taken. The empty seats are: {', '.join(map(str, empty))}.",
            )
        return empty[0] if wanted is None else wanted

    def occupant(self, seat: int) -> Occupant:
        self.check_seat(seat)
        if (who := self.seats[seat]) is None:
            raise Refused(Reason.NOT_NOW, f"Seat {seat} is empty. Look at the table's seats.")
        return who

    def with_seat(self, seat: int, who: Occupant | None) -> "Roster":
        return replace(self, seats=(*self.seats[:seat], who, *self.seats[seat + 1 :]))

    def with_client(self, seat: int, who: Occupant) -> "Roster":
        names: Iterable[str] = (f"Player {number}" for number in count(1))
        if who.name:
            names = chain([who.name], (f"{who.name} {number}" for number in count(2)))
        return self.with_seat(seat, replace(who, name=self._unused(names)))

    def with_bots(self, levels: Iterable[tuple[int, str]]) -> "Roster":
        roster = self
        for seat, level in levels:
            names = (f"Bot {word}" for word in chain(_BOT_NAMES, count(1)))
            earlier = {former.who.name for former in self.former}
            name = roster._unused(name for name in names if name not in earlier)
            roster = roster.with_seat(seat, Occupant(name, level=level))
        return roster

    def in_order(self, order: Sequence[int | None]) -> "Roster":
        """Each seat gets the occupant of the seat that `order` names for it, or none."""
        seats = tuple(None if seat is None else self.seats[seat] for seat in order)
        host_seat = None if self.host_seat is None else order.index(self.host_seat)
        return replace(self, seats=seats, host_seat=host_seat)

    def without(self, seat: int, present: Iterable[int], last_step: int = 0) -> "Roster":
        """With the seat empty. In a game, its occupant keeps the credit up to `last_step`."""
        roster, who = self.with_seat(seat, None), self.seats[seat]
        if self.started and who:
            roster = replace(roster, former=(*self.former, Former(seat, who, last_step)))
        if not roster.people:
            roster = replace(roster, paused_by="")
        return roster.with_next_host(present) if self.host_seat == seat else roster

    def with_next_host(self, present: Iterable[int]) -> "Roster":
        """The role goes to a person, if possible to one who is here."""
        successors = chain((seat for seat in present if seat in self.people), self.people)
        return replace(self, host_token_hash="", host_seat=next(successors, None))

    @property
    def has_host(self) -> bool:
        return bool(self.host_token_hash) or self.host_seat is not None

    def _unused(self, names: Iterable[str]) -> str:
        taken = {name.casefold() for name in self.names}
        return next(name for name in names if name.casefold() not in taken)
