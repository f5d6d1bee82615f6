"""The attack: a unit, and an enemy in its reach."""

from collections.abc import Sequence

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.spots import ENEMY, HAND, OWN, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import NO_CARD, suit_of
from battletable_games.battle_of.engine.moves import ATTACK, SHOOT, lane_of, move_of, target_lane_of
from battletable_games.battle_of.engine.units import reaches
from battletable_games.battle_of.notation import format_card
from battletable_games.battle_of.words.cards import UNIT_NAMES, unit_name
from battletable_games.prose import (
    Prose,
    marked,
)


class Attacking(BattleDraft):
    """A picked unit always has a target too: at first the one ahead, if it can."""

    aims = True

    @property
    def row(self) -> str:
        return ENEMY if self.picked else OWN

    def targets(self, lane: int) -> list[int]:
        return [target_lane_of(move) for move in self.offered(ATTACK) if lane_of(move) == lane]

    def fitting(self) -> list[Spot]:
        if self.picked:
            return [Spot(ENEMY, lane) for lane in self.targets(self.picked[0].at)]
        return [Spot(OWN, lane) for lane in range(len(self.own)) if self.targets(lane)]

    def pick(self, spot: Spot) -> None:
        if spot.row == HAND:
            arrow = " To shoot an arrow, press <arrow>." if self.offered(SHOOT) else ""
            raise PickError(marked(f"Cards are laid once the attack is declared.{arrow}"))
        if spot.row == ENEMY:
            self._aim(spot.at)
        elif spot in self.picked:
            self.back()
        else:
            self._pick_unit(spot.at)

    def back(self) -> None:
        self.picked = []

    def point_along(self, moves: Sequence[int]) -> None:
        self.picked = [Spot(OWN, lane_of(moves[0])), Spot(ENEMY, target_lane_of(moves[0]))]

    def plan(self) -> tuple[int, ...]:
        return (move_of(ATTACK, *(spot.at for spot in self.picked)),) if self.picked else ()

    def summary(self) -> str:
        unit, target = self.picked
        return f"Attack {format_card(self.enemy[target.at])} with {format_card(self.own[unit.at])}"

    def prompt(self) -> Prose:
        if not self.picked:
            return "Your turn: pick a unit to attack with."
        if len(self.fitting()) > 1:
            return marked("Pick its target, and <confirm> declares the attack.")
        return marked("<confirm> declares the attack; <back> picks another unit.")

    def _pick_unit(self, lane: int) -> None:
        unit, targets = self.own[lane], self.targets(lane)
        if unit == NO_CARD:
            raise PickError(
                f"You have no unit in lane {lane + 1}. Gaps are filled after the attack."
            )
        if not targets:
            raise PickError(f"{unit_name(unit)} has no enemy in reach: {_reach(unit)}.")
        self.picked = [Spot(OWN, lane), Spot(ENEMY, lane if lane in targets else targets[0])]

    def _aim(self, target: int) -> None:
        if self.enemy[target] == NO_CARD:
            raise PickError(f"The enemy has no unit in lane {target + 1}.")
        if not self.picked:
            lanes = [lane for lane in range(len(self.own)) if target in self.targets(lane)]
            if not lanes:
                raise PickError(f"None of your units reaches {unit_name(self.enemy[target])}.")
            self._pick_unit(target if target in lanes else lanes[0])
        lane = self.picked[0].at
        if target not in self.targets(lane):
            raise PickError(f"Out of reach: {_reach(self.own[lane])}.")
        self.picked[1] = Spot(ENEMY, target)


def _reach(unit: int) -> str:
    way = "ahead and one lane to each side" if reaches(unit, 0, 1) else "only straight ahead"
    return f"{UNIT_NAMES[suit_of(unit)]} attack {way}"
