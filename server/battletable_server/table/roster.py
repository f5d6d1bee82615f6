"""Who has which seat, and who is the host.

A roster is a value: a change makes a new one, which replaces the old once the journal has it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count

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
    def empty_seats(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who is None]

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

    def with_seat(self, seat: int, who: Occupant | None) -> "Roster":
        return replace(self, seats=(*self.seats[:seat], who, *self.seats[seat + 1 :]))

    def with_client(self, seat: int, name: str, token_hash: str, person: bool) -> "Roster":
        names: Iterable[str] = (f"Player {number}" for number in count(1))
        if name:
            names = chain([name], (f"{name} {number}" for number in count(2)))
        return self.with_seat(
            seat, Occupant(self._unused(names), token_hash=token_hash, person=person)
        )

    def with_bots(self, levels: Iterable[tuple[int, str]]) -> "Roster":
        roster = self
        for seat, level in levels:
            name = roster._unused(f"Bot {word}" for word in chain(_BOT_NAMES, count(1)))
            roster = roster.with_seat(seat, Occupant(name, level=level))
        return roster

    def with_move(self, seat: int, to: int) -> "Roster":
        moved = self.with_seat(to, self.seats[seat]).with_seat(seat, None)
        return replace(moved, host_seat=to) if self.host_seat == seat else moved

    def without(self, seat: int, level: str, present: Iterable[int]) -> "Roster":
        """After a client gives up its seat. In a game, a bot of `level` plays on under its name."""
        successor = Occupant(self.names[seat], level=level) if self.started else None
        roster = self.with_seat(seat, successor)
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
