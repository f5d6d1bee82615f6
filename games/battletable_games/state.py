"""A game in play, as the server and the search see it. No I/O, no clock, no protobuf.

Moves are small integers whose meaning does not depend on the position. A game goes on in steps of
two kinds: a seat that owes a decision moves, or the game is paused and the table advances it.
"""

from enum import Enum
from typing import Any, Final, Generic

from typing_extensions import TypeVar

from battletable_games.chance import Chance
from battletable_games.errors import IllegalMoveError

RulesT = TypeVar("RulesT", default=Any)

SPECTATOR: Final = -1
#: In place of a seat or a side.
NOBODY: Final = -1
EVERYONE: Final = (1 << 16) - 1


def only(viewer: int) -> int:
    """The audience of one seat, or of the spectators. Join audiences with `|`."""
    return 1 << (viewer + 1)


def all_but(audience: int) -> int:
    return EVERYONE & ~audience


class Pause(Enum):
    """Why a game waits for the table. It depends on public facts alone."""

    NONE = 0
    #: Before the first deal.
    START = 1
    #: Seats may make sealed claims. The window is open even if no seat can.
    CLAIMS = 2
    #: Something was shown that takes a moment to read.
    REVEAL = 3
    #: A round was scored.
    ROUND = 4


class Event:
    """One thing that happened, holding only what its audience may know. Never changed."""


class Notice:
    """An event, and the viewers who are told of it.

    Where viewers may know different things, each audience gets an event of its own.
    """

    def __init__(self, event: Event, audience: int) -> None:
        self.event = event
        self.audience = audience


def events_for(viewer: int, notices: list[Notice]) -> list[Event]:
    return [notice.event for notice in notices if notice.audience & only(viewer)]


class View(Generic[RulesT]):
    """What one seat, or `SPECTATOR`, may know now. It shares nothing mutable with the state."""

    def __init__(
        self, seat: int, rules: RulesT, round: int, turn: int, active_seat: int, deciding_seat: int
    ) -> None:
        self.seat = seat
        self.rules = rules
        #: Both count from 1, and replays step by them. A game without rounds gives 0.
        self.round = round
        self.turn = turn
        #: Whose turn it is.
        self.active_seat = active_seat
        #: Who is known to owe a decision: `NOBODY` in a pause, or when several seats may.
        self.deciding_seat = deciding_seat


class State:
    """The whole truth of a game, which begins undealt, at `Pause.START`.

    The conformance suite holds every game to these promises, on which the server relies:

    - A step changes a viewer's view only if it tells them an event, or they made the move, or
      whether they owe a decision changes. So a private step sends others nothing.
    - While a seat goes on owing a decision, the moves of other seats do not change its options.
    - Unless the game is over, a seat owes a decision or `can_advance` is true.
    - A seat's options, and their order, follow from its view.
    """

    def __init__(self, seats: int, sides: int) -> None:
        self.seats = seats
        self.sides = sides
        #: Collects events during `play` and `proceed`. Searches leave it None, and build none.
        self.notices: list[Notice] | None = None

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def owing(self) -> list[int]:
        """The seats that owe a decision, in order. In a claims window this is a secret."""
        raise NotImplementedError

    def moves(self, seat: int) -> list[int]:
        """The seat's options, with equal ones merged; none if it owes no decision."""
        raise NotImplementedError

    def is_interrupt(self, seat: int) -> bool:
        """Whether the decision that the seat owes is a claim or a reply, rather than its turn."""
        raise NotImplementedError

    def apply(self, seat: int, move: int, chance: Chance) -> None:
        """Make a move, unchecked."""
        raise NotImplementedError

    def pause(self) -> Pause:
        raise NotImplementedError

    def can_advance(self) -> bool:
        """Whether the game is paused, and no answer still owed could change what happens next."""
        raise NotImplementedError

    def advance(self, chance: Chance) -> None:
        """End the pause, unchecked. Every decision still owed lapses."""
        raise NotImplementedError

    def is_over(self) -> bool:
        raise NotImplementedError

    def winners(self) -> list[int]:
        """The seats of the winning side, once the game is over; none after a draw."""
        raise NotImplementedError

    def view(self, viewer: int) -> View:
        raise NotImplementedError

    def copy(self) -> "State":
        raise NotImplementedError

    def all_cards(self) -> list[int]:
        """Every card, wherever it is, in any order: always the same cards."""
        raise NotImplementedError

    def play(self, seat: int, move: int, chance: Chance) -> list[Notice]:
        """Make a move, checked, and return what is told of it."""
        if not 0 <= seat < self.seats or move not in self.moves(seat):
            raise IllegalMoveError(f"seat {seat} may not make that move now")
        notices: list[Notice] = []
        self.notices = notices
        self.apply(seat, move, chance)
        self.notices = None
        return notices

    def proceed(self, chance: Chance) -> list[Notice]:
        """End the pause, checked, and return what is told of it."""
        if not self.can_advance():
            raise IllegalMoveError("the game cannot go on by itself now")
        notices: list[Notice] = []
        self.notices = notices
        self.advance(chance)
        self.notices = None
        return notices

    def tell(self, event: Event, audience: int = EVERYONE) -> None:
        if self.notices is not None:
            self.notices.append(Notice(event, audience))
