"""What viewers are told. red_cliffs.proto gives the contract of each field."""

from dataclasses import dataclass
from enum import Enum

from battletable_games.red_cliffs.engine.scoring import ScoreLine
from battletable_games.state import Event


class DrawReason(Enum):
    DEAL = 1
    DRAW = 2
    REFILL = 3
    MUSTER = 4
    COMMAND = 5


class Margin(Enum):
    """What set the winner apart (RC-35)."""

    SCORE = 1
    LAST_ROUND = 2
    LAST_PLAYER = 3


@dataclass(frozen=True)
class GameBegan(Event):
    commands: tuple[int, ...]
    target: int


@dataclass(frozen=True)
class RoundBegan(Event):
    """Any score cards went to the Trash, and each seat took one TZQ."""

    round: int
    starter: int
    #: The others came from the Trash.
    tzqs_from_draw_pile: int


@dataclass(frozen=True)
class TurnBegan(Event):
    seat: int


@dataclass(frozen=True)
class Drew(Event):
    seat: int
    #: 0 when there was nothing left to draw.
    count: int
    #: Empty for all but that seat.
    cards: tuple[int, ...]
    reason: DrawReason


@dataclass(frozen=True)
class Reshuffled(Event):
    """The whole Trash, and `pile_cards` from A, B and C, became the draw pile."""

    size: int
    pile_cards: tuple[int, ...]


@dataclass(frozen=True)
class EventReturned(Event):
    """The Event was met while dealing, and is back in the shuffled draw pile."""


@dataclass(frozen=True)
class EventResolved(Event):
    """The Event went to the Trash, with these cards from the piles."""

    seat: int
    cards: tuple[int, ...]


@dataclass(frozen=True)
class SetMade(Event):
    """A `SET` move, whose leftovers follow as `Discarded`; or a `PENG`, whose go to the Trash."""

    seat: int
    move: int


@dataclass(frozen=True)
class Discarded(Event):
    seat: int
    card: int
    pile: int
    #: False when it came from the hand.
    leftover: bool


@dataclass(frozen=True)
class ActionTaken(Event):
    """A Zero leaves the hand, and goes to A when its action is done. A Beauty does not move."""

    seat: int
    card: int


@dataclass(frozen=True)
class BeautyDeclined(Event):
    seat: int


@dataclass(frozen=True)
class Raided(Event):
    seat: int
    victim: int
    #: `NO_CARD` for all but those two.
    card: int


@dataclass(frozen=True)
class Salvaged(Event):
    seat: int
    card: int
    pile: int
    lower: bool


@dataclass(frozen=True)
class Redeployed(Event):
    seat: int
    #: It went to the hand.
    score_card: int
    hand_card: int


@dataclass(frozen=True)
class LastLap(Event):
    seat: int
    last_seat: int


@dataclass(frozen=True)
class SeatScore:
    cards: tuple[int, ...]
    lines: tuple[ScoreLine, ...]
    bonus: int
    points: int


@dataclass(frozen=True)
class SideScore:
    before: int
    gained: int
    #: After falling back, which a game's last round does not do.
    after: int


@dataclass(frozen=True)
class RoundScored(Event):
    """Hands and piles went to the Trash. Score cards follow when the next round begins."""

    round: int
    seats: tuple[SeatScore, ...]
    sides: tuple[SideScore, ...]


@dataclass(frozen=True)
class GameWon(Event):
    seats: tuple[int, ...]
    score: int
    margin: Margin
