"""The Rout, which gives a point away, and so is confirmed like any other move."""

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_games.battle_of.engine.cards import set_of, suit_of
from battletable_games.battle_of.engine.moves import ROUT, move_of
from battletable_games.battle_of.engine.units import can_rout
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.notation import format_card
from battletable_games.battle_of.words.cards import UNIT_NAMES
from battletable_games.prose import Prose


class Routing(BattleDraft):
    def plan(self) -> tuple[int, ...]:
        return (move_of(ROUT),)

    def summary(self) -> str:
        return f"Rout: give up {format_card(self.view.fighters()[0].unit)}"

    def prompt(self) -> Prose:
        return "A Rout gives them the point and saves your cards."


def why_no_rout(view: BattleView) -> str:
    if view.phase is not Phase.DEFEND:
        return "Only a unit that is attacked can Rout."
    unit = view.fighters()[0].unit
    if can_rout(unit, set_of(view.armies[view.seat].units)):
        return "You have laid a card, so it is too late to Rout."
    kind = UNIT_NAMES[suit_of(unit)]
    return f"Your {kind} cannot Rout while a Royal of their suit is in your line."
