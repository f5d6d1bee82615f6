"""Where every card lies, and how far the turn has come. The phases' modules work on this."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.army import Army, Fighter
from battletable_games.battle_of.engine.cards import DECK_SIZE
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.engine.view import Phase
from battletable_games.state import NOBODY, State


class Battlefield(State):
    def __init__(self, rules: BattleRules, draw_pile: list[int] | None = None) -> None:
        super().__init__(2, 2)
        self.rules = rules
        self.phase = Phase.START
        self.turn: i64 = 0
        self.active_seat: i64 = NOBODY
        #: `NOBODY` in deployment, in a pause and at the end.
        self.deciding_seat: i64 = NOBODY
        self.armies = (Army(), Army())
        #: The top card is the last.
        self.draw_pile = list(range(DECK_SIZE)) if draw_pile is None else draw_pile
        #: Sets of cards. `taken` holds both seats' points.
        self.discard_pile: i64 = 0
        self.taken: i64 = 0
        #: These mean something only while `in_skirmish`.
        self.attacker = Fighter()
        self.defender = Fighter()
        self.routed = False
        #: What the active seat has used up this turn.
        self.shot = False
        self.moved = False
        self.regrouped = False

    def army(self, seat: i64) -> Army:
        return self.armies[1] if seat else self.armies[0]

    def fighter(self, seat: i64) -> Fighter:
        return self.attacker if seat == self.active_seat else self.defender

    def in_skirmish(self) -> bool:
        phase = self.phase
        return (
            phase is Phase.POWER
            or phase is Phase.DEFEND
            or phase is Phase.REVEAL
            or phase is Phase.QUEEN
        )

    def enter(self, phase: Phase, deciding_seat: i64 = NOBODY) -> None:
        self.phase = phase
        self.deciding_seat = deciding_seat

    def leader(self) -> i64:
        """The seat with more points, or `NOBODY`."""
        lead = self.armies[0].points - self.armies[1].points
        if lead == 0:
            return NOBODY
        return 0 if lead > 0 else 1
