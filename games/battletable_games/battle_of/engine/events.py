"""What is told of a game. Each event has a twin in battle_of.proto, which gives its contract.

Here cards are integers, and lanes count from 0.
"""

from dataclasses import dataclass

from battletable_games.state import Event


@dataclass(frozen=True)
class Drew(Event):
    seat: int
    count: int
    #: Empty for all but that seat.
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Reshuffled(Event):
    count: int


@dataclass(frozen=True)
class Deployed(Event):
    seat: int


@dataclass(frozen=True)
class UnitsShown(Event):
    seat: int
    units: tuple[int, ...]


@dataclass(frozen=True)
class StarterChosen(Event):
    seat: int
    by_lot: bool


@dataclass(frozen=True)
class TurnBegan(Event):
    seat: int
    turn: int


@dataclass(frozen=True)
class ArrowShot(Event):
    seat: int
    target_lane: int
    target: int
    card: int


@dataclass(frozen=True)
class AttackSkipped(Event):
    seat: int
    empty_hand: bool


@dataclass(frozen=True)
class AttackDeclared(Event):
    seat: int
    lane: int
    unit: int
    target_lane: int
    target: int


@dataclass(frozen=True)
class JackExchanged(Event):
    seat: int
    lane: int
    unit: int
    card: int


@dataclass(frozen=True)
class PowerLaid(Event):
    seat: int
    hidden_count: int
    king_card: int


@dataclass(frozen=True)
class Defended(Event):
    seat: int
    unit: int
    power: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class Routed(Event):
    seat: int
    unit: int


@dataclass(frozen=True)
class PowerShown(Event):
    seat: int
    unit: int
    power: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class Tied(Event):
    total: int


@dataclass(frozen=True)
class PointScored(Event):
    seat: int
    target_lane: int
    target: int
    points: int


@dataclass(frozen=True)
class Damaged(Event):
    seat: int
    lane: int
    unit: int
    #: `NO_CARD` if there was no lower card, and the unit stays.
    card: int


@dataclass(frozen=True)
class QueenReturned(Event):
    seat: int
    #: `NO_CARD` if the owner took nothing back.
    card: int


@dataclass(frozen=True)
class PowerDiscarded(Event):
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Moved(Event):
    seat: int
    lane: int
    unit: int
    target_lane: int


@dataclass(frozen=True)
class Regrouped(Event):
    seat: int
    lane: int
    unit: int


@dataclass(frozen=True)
class ReinforcementDue(Event):
    seat: int
    count: int


@dataclass(frozen=True)
class Reinforced(Event):
    seat: int
    lane: int
    unit: int


@dataclass(frozen=True)
class GameEnded(Event):
    winning_seats: tuple[int, ...]
    points: tuple[int, ...]
    by_turn_limit: bool
