"""A battle that keeps count of which cards both seats could locate, had they watched them all."""

from typing import final

from mypy_extensions import i64

from battletable_games.battle_of.engine.army import Army, Fighter
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import DECK
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.engine.view import Phase
from battletable_games.chance import Chance


@final
class CountedBattle(Battle):
    def __init__(self, rules: BattleRules, draw_pile: list[int] | None = None) -> None:
        super().__init__(rules, draw_pile)
        #: The set of cards not shown since their last shuffle. Any other in a hand is known.
        self.secret: i64 = DECK

    def apply(self, seat: int, move: int, chance: Chance) -> None:
        discards = self.discard_pile
        self.make(seat, move, chance)
        if self.phase is Phase.DEPLOY:
            return
        self.secret &= ~(self.army(0).units | self.army(1).units)
        if self.phase is Phase.REVEAL:
            self.secret &= ~(self.attacker.power | self.defender.power)
        elif discards and not self.discard_pile:
            self.secret = discards  # The draw pile ran out, which told what both hands held.

    def copy(self) -> "CountedBattle":
        return counted(self, self.secret)

    def take_table(self, other: Battle) -> None:
        """Become like another battle in all but the piles."""
        self.enter(other.phase, other.deciding_seat)
        self.turn = other.turn
        self.active_seat = other.active_seat
        _take_army(self.army(0), other.army(0))
        _take_army(self.army(1), other.army(1))
        _take_fighter(self.attacker, other.attacker)
        _take_fighter(self.defender, other.defender)
        self.routed = other.routed
        self.shot = other.shot
        self.moved = other.moved
        self.regrouped = other.regrouped


def counted(battle: Battle, secret: i64) -> CountedBattle:
    twin = CountedBattle(battle.rules, battle.draw_pile.copy())
    twin.take_table(battle)
    twin.discard_pile = battle.discard_pile
    twin.taken = battle.taken
    twin.secret = secret
    return twin


def _take_army(army: Army, other: Army) -> None:
    army.hand = other.hand
    army.units = other.units
    army.points = other.points
    army.packed_line = other.packed_line


def _take_fighter(fighter: Fighter, other: Fighter) -> None:
    fighter.lane = other.lane
    fighter.unit = other.unit
    fighter.royal = other.royal
    fighter.power = other.power
    fighter.king_card = other.king_card
    fighter.exchanged = other.exchanged
