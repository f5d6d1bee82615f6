"""A table's states, and every way from one to another. No other file changes them.

    WAITING --start--> PLAYING <--> PAUSED    (by a person, or because its people are silent)

    PLAYING, PAUSED --all its people are away--> PEOPLE_AWAY --`bot_hold` passes--> SUSPENDED
    PEOPLE_AWAY, SUSPENDED --a person is back--> PLAYING or PAUSED
    ARCHIVED --unarchive--> SUSPENDED

A game in play becomes ABANDONED when its last client gives up its seat, until another takes one,
and FINISHED with its result. Any state can end in CLOSED.

The methods below are the transitions. What a command causes has a method of its own; what follows
from time and from who is connected is in `refresh`. None does I/O: the caller writes the journal
first, so that a failed write leaves the state as it was. The journal tells only whether a table
has started, is archived or is finished. The rest is worked out again after a restart.

Beside its state, a table is unattended while no client or spectator is connected. The state says
how long it may stay so (`expires_at`).
"""

from enum import Enum, auto
from math import inf

from battletable_server.config import Timing
from battletable_server.table.roster import Roster


class TableState(Enum):
    #: Seats are being filled.
    WAITING = auto()
    PLAYING = auto()
    #: Nothing moves by itself, here and in the next three states.
    PAUSED = auto()
    #: The game keeps its bots, in case they are soon back.
    PEOPLE_AWAY = auto()
    #: The people have been away so long that the game has released its bots.
    SUSPENDED = auto()
    #: A suspended game, which is in memory only because somebody asked about it.
    ARCHIVED = auto()
    #: Bots play on, for as long as anybody watches.
    ABANDONED = auto()
    FINISHED = auto()
    #: Gone from memory. Unless it was cleared, the journal still has it.
    CLOSED = auto()


WAITING, PLAYING, PAUSED, PEOPLE_AWAY, SUSPENDED, ARCHIVED, ABANDONED, FINISHED, CLOSED = TableState

_MAY_FOLLOW = {
    WAITING: (PLAYING,),
    PLAYING: (PAUSED, PEOPLE_AWAY, ABANDONED, FINISHED),
    PAUSED: (PLAYING, PEOPLE_AWAY, ABANDONED, FINISHED),
    PEOPLE_AWAY: (PLAYING, PAUSED, SUSPENDED, ABANDONED, FINISHED),
    SUSPENDED: (PLAYING, PAUSED, ABANDONED, FINISHED),
    ARCHIVED: (SUSPENDED, FINISHED),
    ABANDONED: (PLAYING, FINISHED),
}


def first_state(roster: Roster) -> TableState:
    """Of a new or restored table. Nobody is connected yet, and bots wait for the people."""
    if not roster.started:
        return WAITING
    return SUSPENDED if roster.people else PLAYING


class Lifecycle:
    def __init__(self, state: TableState, timing: Timing, now: float) -> None:
        self.state, self.entered_at = state, now
        self.unattended_since: float | None = now
        #: A person's time ran out with no sign of life from anybody, and there has been none since.
        self.fell_silent = False
        self._timing = timing

    @property
    def in_play(self) -> bool:
        return self.state not in (WAITING, FINISHED, CLOSED)

    @property
    def paused(self) -> bool:
        return self.state in (PAUSED, PEOPLE_AWAY, SUSPENDED, ARCHIVED)

    @property
    def suspended(self) -> bool:
        return self.state in (SUSPENDED, ARCHIVED)

    def expires_at(self, private_solo: bool) -> float:
        """When the table has been unattended for too long to stay in memory."""
        if self.unattended_since is None or self.state is CLOSED:
            return inf
        # One person's private game is in no listing, so nothing is gained by holding it.
        if self.state in (ARCHIVED, ABANDONED, FINISHED) or (private_solo and self.suspended):
            return self.unattended_since + self._timing.linger
        if self.state is WAITING:
            return self.unattended_since + self._timing.unattended_waiting
        return self.unattended_since + self._timing.unattended_playing

    def start(self, now: float) -> None:
        self._enter(PLAYING, now)

    def unarchive(self, now: float) -> None:
        self._enter(SUSPENDED, now)

    def abandon(self, now: float) -> None:
        self._enter(ABANDONED, now)

    def finish(self, now: float) -> None:
        self._enter(FINISHED, now)

    def close(self) -> None:
        self.state = CLOSED

    def fall_silent(self) -> None:
        self.fell_silent = True

    def end_silence(self) -> None:
        self.fell_silent = False

    def visit(self) -> None:
        """A stream opens on a started game. Even a bot's or a brief one puts off its expiry."""
        self.unattended_since = None

    def restart_waits(self, now: float) -> None:
        self.entered_at = now
        if self.unattended_since is not None:
            self.unattended_since = now

    def refresh(self, now: float, *, attended: bool, people_away: bool, halted: bool) -> float:
        """`halted`: by a pause or by silence. Returns when time will next change the state."""
        if attended:
            self.unattended_since = None
        elif self.unattended_since is None:
            self.unattended_since = now

        if people_away:
            if self.state in (PLAYING, PAUSED):
                self._enter(PEOPLE_AWAY, now)
        elif self.state in (PLAYING if halted else PAUSED, PEOPLE_AWAY, SUSPENDED):
            self._enter(PAUSED if halted else PLAYING, now)
        if self.state is PEOPLE_AWAY:
            if now < (suspends_at := self.entered_at + self._timing.bot_hold):
                return suspends_at
            self._enter(SUSPENDED, now)
        return inf

    def _enter(self, state: TableState, now: float) -> None:
        assert state in _MAY_FOLLOW.get(self.state, ()), f"{state} cannot follow {self.state}"
        self.state, self.entered_at = state, now
