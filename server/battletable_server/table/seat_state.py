"""A seat's states, and those of its bot. No other file changes them.

The first machine follows the client that took the seat. A seat without one is always AWAY.

    AWAY --connect--> PRESENT --disconnect--> AWAY
    AWAY --excuse--> EXCUSED --end_excuse--> AWAY, or --connect--> PRESENT
    PRESENT, AWAY --cover--> COVERED --take_back_later--> RECLAIMING
    COVERED, RECLAIMING --take_back, end_cover--> PRESENT or AWAY

The second follows the bot that plays the seat, for good or as cover. A bot host gets a lease on
the seat, with a token that stops working when the lease ends.

    UNWANTED --want--> WANTED --a host has room--> LEASED --its host is gone--> WANTED
    WANTED --time_out--> UNSERVED      LEASED --time_out--> LATE --answered--> LEASED
    WANTED, LEASED --recall--> LEASED, to the server's own host

UNSERVED and LATE go on as WANTED and LEASED do, and `dismiss` leads from any state to UNWANTED.
A lease for another level than the wanted one is a stand-in's, and lasts until that level is back.
A host that was recalled for being late does not get the seat again.

The methods below are the transitions. `Seating` and `GameDriver` decide when each is due, and
`Clocks` reads the times that they note. Nothing here is stored: after a restart all are away.
"""

from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from weakref import WeakSet

from battletable_server.errors import Reason, Refused
from battletable_server.limits import Allowance
from battletable_server.players.bot_pool import BotHost, BotPool, Lease, Wake
from battletable_server.players.outbox import Outbox


class SeatState(Enum):
    PRESENT = auto()
    #: No stream is open, and the seat's clock runs.
    AWAY = auto()
    #: The seat's clock stands still, because the game is paused or has only just gone on.
    EXCUSED = auto()
    #: A bot plays for the client, who was away or out of time, and may still be connected.
    COVERED = auto()
    #: Still covered in others' eyes: the client answered a claim, which is a secret for now.
    RECLAIMING = auto()


class BotState(Enum):
    UNWANTED = auto()
    WANTED = auto()
    #: No host came in time, so the table has begun to move for the seat.
    UNSERVED = auto()
    LEASED = auto()
    #: The table had to move for the bot, and has not heard from it since.
    LATE = auto()


PRESENT, AWAY, EXCUSED, COVERED, RECLAIMING = SeatState
UNWANTED, WANTED, UNSERVED, LEASED, LATE = BotState
_SUPERSEDED = "This seat was taken up from another connection."


@dataclass(eq=False, slots=True)
class Listener:
    """One Join, Watch or Stay stream."""

    outbox: Outbox
    token: str = ""
    after_revision: int = 0
    #: Its device drops connections when its screen dims.
    sleeps: bool = False
    #: It was sent the present state, and so is now sent each change.
    caught_up: bool = False
    had_update: bool = False


class LiveSeat:
    def __init__(self, bot: "SeatBot", chat: Allowance, now: float) -> None:
        self.state, self.bot, self.chat = AWAY, bot, chat
        self.client: Listener | None = None
        self.away_since = self._excused_at = now
        self.may_sleep = False
        #: When the seat got its open prompt, put off by any time for which it was excused.
        self.asked_at = now
        #: Set once for a prompt, when its seat is taken back late.
        self.extended_to: float | None = None
        #: When the seat last stopped being excused.
        self.resumed_at = -inf
        #: Some person has given a sign of life since the seat got its prompt.
        self.witnessed = False

    @property
    def covered(self) -> bool:
        return self.state in (COVERED, RECLAIMING)

    def connect(self, listener: Listener, now: float) -> None:
        _end_stream(self.client, _SUPERSEDED)
        self.end_excuse(now)
        self.client, self.may_sleep = listener, listener.sleeps
        if self.state is AWAY:
            self.state = PRESENT

    def disconnect(self, now: float) -> None:
        self.client, self.away_since = None, now
        if self.state is PRESENT:
            self.state = AWAY

    def vacate(self, why: str, now: float) -> None:
        """The client no longer holds the seat."""
        _end_stream(self.client, why)
        self.end_excuse(now)
        self.client, self.state = None, AWAY

    def close(self) -> None:
        """The game or the table is over, and its streams have ended."""
        self.client, self.state = None, AWAY
        self.bot.dismiss()

    def excuse(self, now: float) -> None:
        if self.state is AWAY:
            self.state, self._excused_at = EXCUSED, now

    def end_excuse(self, now: float) -> None:
        if self.state is EXCUSED:
            self.asked_at += now - max(self._excused_at, self.asked_at)
            self.state, self.resumed_at = AWAY, now

    def cover(self) -> None:
        assert self.state in (PRESENT, AWAY), f"a seat that is {self.state} cannot be covered"
        self.state = COVERED

    def end_cover(self) -> None:
        if self.covered:
            self.state = PRESENT if self.client else AWAY

    def take_back_later(self) -> None:
        if self.state is COVERED:
            self.state = RECLAIMING

    def take_back(self, grace: float, now: float) -> None:
        if self.covered and self.extended_to is None:
            self.extended_to = now + grace
        self.end_cover()
        # Somebody who plays without a Join stream is not to be covered again at once.
        self.away_since = now

    def start_clock(self, now: float) -> None:
        self.asked_at, self.extended_to, self.witnessed = now, None, False

    def restart_clock(self, now: float) -> None:
        self.asked_at, self.extended_to = now, None

    def restart_absence(self, now: float) -> None:
        self.away_since = now

    def witness(self) -> None:
        self.witnessed = True


class SeatBot:
    def __init__(self, pool: BotPool, table_id: str, wake: Wake) -> None:
        self.state = UNWANTED
        self.lease: Lease | None = None
        self.listener: Listener | None = None
        self.wanted_since = -inf
        #: When the seat last began to want a bot, got one, or lost one.
        self.changed_at = -inf
        self._late_hosts: WeakSet[BotHost] = WeakSet()
        self._pool, self._table_id, self._wake = pool, table_id, wake

    def want(self, level: str, own_host_only: bool, now: float) -> None:
        """Get a lease, or keep the one that the seat has for as long as that is good."""
        if self.state is UNWANTED:
            self.state, self.wanted_since, self.changed_at = WANTED, now, now
        if self.lease and self.lease.host.gone:
            self._end_lease()
            self.state, self.changed_at = WANTED, now
        if self.lease is None or self.lease.level != level:
            self._lease(level, own_host_only, now)

    def connect(self, listener: Listener) -> None:
        _end_stream(self.listener, _SUPERSEDED)
        self.listener = listener

    def disconnect(self) -> None:
        self.listener = None

    def restart_wait(self, now: float) -> None:
        self.wanted_since = self.changed_at = now

    def time_out(self) -> None:
        self.state = LATE if self.lease else UNSERVED

    def answered(self) -> None:
        self.state = LEASED

    def recall(self, level: str, now: float) -> None:
        if self.lease:
            self._late_hosts.add(self.lease.host)
        self._lease(level, True, now)

    def dismiss(self) -> None:
        self._end_lease()
        self.state = UNWANTED

    def _lease(self, level: str, own_host_only: bool, now: float) -> None:
        """Any earlier lease ends only if a host takes the seat."""
        pool, late = self._pool, self._late_hosts
        if lease := pool.lease(self._table_id, level, own_host_only, late, self._wake):
            self._end_lease()
            self.lease, self.state, self.changed_at = lease, LEASED, now

    def _end_lease(self) -> None:
        if self.lease:
            self._pool.release(self.lease)
            _end_stream(self.listener, "The seat no longer wants this bot.")
            self.lease = self.listener = None


def _end_stream(listener: Listener | None, why: str) -> None:
    if listener:
        listener.outbox.close(Refused(Reason.REPLACED, why))
