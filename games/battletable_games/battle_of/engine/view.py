"""What one seat, or a spectator, may know. battle_of.proto gives each field's contract."""

from enum import Enum
from typing import NamedTuple

from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.state import View


class Phase(Enum):
    START = 1
    DEPLOY = 2
    #: A pause: the eight units were just turned up.
    LINE_UP = 3
    ATTACK = 4
    POWER = 5
    DEFEND = 6
    #: A pause: all Combat Power is shown, and the point is not yet taken.
    REVEAL = 7
    QUEEN = 8
    #: A late arrow, Move and Regroup.
    MANEUVER = 9
    REINFORCE = 10
    OVER = 11


class ArmyView(NamedTuple):
    #: By lane, with `NO_CARD` for a gap or a unit that is still face down.
    units: tuple[int, ...]
    hand_size: int
    points: int
    deployed: bool


class FighterView(NamedTuple):
    lane: int
    unit: int
    royal: int
    #: The Combat Power that the viewer may see, the King's card included.
    power: tuple[int, ...]
    hidden_count: int
    king_card: int
    exchanged: bool


class BattleView(View[BattleRules]):
    def __init__(
        self,
        *,
        seat: int,
        rules: BattleRules,
        phase: Phase,
        turn: int,
        active_seat: int,
        deciding_seat: int,
        hand: tuple[int, ...],
        armies: tuple[ArmyView, ...],
        draw_pile_size: int,
        discard_pile_size: int,
        attacker: FighterView | None,
        defender: FighterView | None,
        routed: bool,
        shot: bool,
        moved: bool,
        regrouped: bool,
    ) -> None:
        super().__init__(seat, rules, 0, turn, active_seat, deciding_seat)
        self.phase = phase
        self.hand = hand
        #: By seat.
        self.armies = armies
        self.draw_pile_size = draw_pile_size
        self.discard_pile_size = discard_pile_size
        self.attacker = attacker
        self.defender = defender
        self.routed = routed
        self.shot = shot
        self.moved = moved
        self.regrouped = regrouped

    def fighters(self) -> tuple[FighterView, FighterView]:
        """In a skirmish: the viewer's own fighter, then the enemy's."""
        assert self.attacker is not None and self.defender is not None
        if self.seat == self.active_seat:
            return self.attacker, self.defender
        return self.defender, self.attacker
