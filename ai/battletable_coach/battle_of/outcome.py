"""What a series of moves leaves behind, as far as its player can know."""

from collections.abc import Sequence
from typing import NamedTuple

from battletable_coach.battle_of.sums import Span, best_power, coming_span, fighter_at, laid_span
from battletable_games.battle_of.engine import moves as kinds
from battletable_games.battle_of.engine.cards import NO_CARD, set_of
from battletable_games.battle_of.engine.moves import card_in, kind_of, lane_of, target_lane_of
from battletable_games.battle_of.engine.units import total
from battletable_games.battle_of.engine.view import BattleView, FighterView, Phase


class Fight(NamedTuple):
    unit: int
    foe: int
    power: tuple[int, ...]
    total: int
    theirs: Span

    @property
    def is_sure(self) -> bool:
        return self.total > self.theirs.most


class Outcome:
    """Where the Combat Power is not chosen yet, the strongest is taken as laid."""

    def __init__(self, view: BattleView, series: Sequence[int]) -> None:
        self._view = view
        self.kind = kind_of(series[0])
        self.hand = set(view.hand)
        self.line = list(view.armies[view.seat].units)
        self.enemy = list(view.armies[1 - view.seat].units)
        self.fight: Fight | None = None
        for move in series:
            self._follow(move)
        if self.kind in (kinds.ADD_POWER, kinds.ADD_KING_CARD, kinds.COMMIT):
            fighter, foe = view.fighters()
            laid = [card_in(move) for move in series if kind_of(move) != kinds.COMMIT]
            self._lay(fighter, foe, [*fighter.power, *laid])

    def _follow(self, move: int) -> None:
        view, card, lane, target = self._view, card_in(move), lane_of(move), target_lane_of(move)
        match kind_of(move):
            case kinds.DEPLOY | kinds.REINFORCE:
                self.line[lane] = card
                self.hand.remove(card)
            case kinds.SHOOT:
                self.hand ^= {card, self.enemy[target]}
                self.enemy[target] = card
            case kinds.MOVE:
                self.line[lane], self.line[target] = NO_CARD, self.line[lane]
            case kinds.REGROUP:
                self.hand.add(self.line[lane])
                self.line[lane] = NO_CARD
            case kinds.TAKE_BACK:
                self.hand.add(card)
            case kinds.ATTACK:
                fighter = fighter_at(view, view.seat, lane)
                self._lay_best(fighter, fighter_at(view, 1 - view.seat, target))
            case kinds.EXCHANGE:
                fighter, foe = view.fighters()
                self.hand ^= {card, fighter.unit}
                self.line[fighter.lane] = card
                self._lay_best(fighter._replace(unit=card), foe)

    def _lay_best(self, fighter: FighterView, foe: FighterView) -> None:
        self._lay(fighter, foe, best_power(fighter, foe.unit, sorted(self.hand), self._view.rules))

    def _lay(self, fighter: FighterView, foe: FighterView, power: list[int]) -> None:
        view = self._view
        if view.phase is Phase.DEFEND:
            theirs = laid_span(foe, view)
        else:
            theirs, _ = coming_span(foe, fighter.unit, 1 - view.seat, view)
        reached = total(fighter.unit, set_of(power), view.rules)
        self.hand -= set(power)
        self.fight = Fight(fighter.unit, foe.unit, tuple(power), reached, theirs)
