"""An arrow: an enemy unit, and the hand card that is left in its place."""

from collections.abc import Sequence

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.spots import ENEMY, HAND, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import NO_CARD, set_of, suit_of
from battletable_games.battle_of.engine.moves import SHOOT, card_in, move_of, target_lane_of
from battletable_games.battle_of.engine.units import archers_worth, least_arrow_worth
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.notation import format_card
from battletable_games.battle_of.words.cards import UNIT_NAMES, unit_name
from battletable_games.prose import (
    Prose,
    marked,
)


class Shooting(BattleDraft):
    """A picked target always has a card too: at first the lowest that may be given."""

    aims = True

    @property
    def row(self) -> str:
        return HAND if self.picked else ENEMY

    def fitting(self) -> list[Spot]:
        if self.picked:
            return [Spot(HAND, card) for card in self._cards(self.picked[0].at)]
        return [Spot(ENEMY, lane) for lane in range(len(self.enemy)) if self._cards(lane)]

    def pick(self, spot: Spot) -> None:
        if spot.row == HAND and self.picked:
            if spot.at not in self._cards(self.picked[0].at):
                raise PickError(self._wanted(self.enemy[self.picked[0].at]))
            self.picked[1] = spot
        elif spot.row != ENEMY:
            raise PickError("Pick the enemy unit to shoot. Your best Archers do the shooting.")
        elif spot in self.picked:
            self.back()
        elif self.enemy[spot.at] == NO_CARD:
            raise PickError(f"The enemy has no unit in lane {spot.at + 1}.")
        elif not (cards := self._cards(spot.at)):
            raise PickError(self._wanted(self.enemy[spot.at]))
        else:
            self.picked = [spot, Spot(HAND, min(cards))]

    def back(self) -> None:
        self.picked = []

    def point_along(self, moves: Sequence[int]) -> None:
        self.picked = [Spot(ENEMY, target_lane_of(moves[0])), Spot(HAND, card_in(moves[0]))]

    def plan(self) -> tuple[int, ...]:
        return (move_of(SHOOT, 0, *(spot.at for spot in self.picked)),) if self.picked else ()

    def summary(self) -> str:
        target, card = self.picked
        return f"Shoot {format_card(self.enemy[target.at])}, leaving {format_card(card.at)}"

    def prompt(self) -> Prose:
        if not self.picked:
            return "Arrow: pick the enemy unit to take into your hand."
        return marked("Arrow: pick the card to leave there, and <confirm> shoots.")

    def _cards(self, lane: int) -> list[int]:
        return [card_in(move) for move in self.offered(SHOOT) if target_lane_of(move) == lane]

    def _wanted(self, target: int) -> str:
        rules, kind = self.view.rules, UNIT_NAMES[suit_of(target)]
        least = least_arrow_worth(archers_worth(set_of(self.own), rules), target, rules)
        if least <= 0:
            return f"To shoot {unit_name(target)}, you must leave {kind} from your hand."
        return (
            f"Your Archers are below {format_card(target)}: you must leave {kind} worth {least}+."
        )


def why_no_arrow(view: BattleView) -> str:
    if view.phase not in (Phase.ATTACK, Phase.MANEUVER):
        return "Arrows fly in your own turn, just before or just after the attack."
    if not archers_worth(set_of(view.armies[view.seat].units), view.rules):
        return "An arrow needs Archers (Hearts) in your line."
    if view.shot:
        return "You have shot this turn's arrow."
    if view.moved or view.regrouped:
        return "An arrow must come before Move and Regroup."
    return "No card in your hand may take the place of an enemy unit of its suit."
