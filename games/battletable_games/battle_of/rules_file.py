"""The keys of a rules file for The Battle Of…"""

from dataclasses import replace
from typing import Annotated

from pydantic import PlainValidator

from battletable_games.battle_of.engine.rules import LIMITS, BattleRules, DamageFrom
from battletable_games.house_rules.schema import RulesSchema, choose

_SOURCES = {source.value: source for source in DamageFrom}


class Schema(RulesSchema[BattleRules]):
    points_to_win: int | None = None
    ace_worth: int | None = None
    damage_from: Annotated[DamageFrom, PlainValidator(lambda v: choose(v, _SOURCES))] | None = None
    arrow_range: int | None = None

    def applied_to(self, base: BattleRules) -> BattleRules:
        return replace(base, **{key: getattr(self, key) for key in self.model_fields_set})

    @staticmethod
    def export(rules: BattleRules) -> str:
        allowed = {key: f"From {least} to {most}." for key, (least, most) in LIMITS.items()}
        return f"""\
# (S) The first player with this many points wins (BO-28). {allowed["points_to_win"]}
points_to_win = {rules.points_to_win}

# (H) An Ace's worth in totals and for arrows (BO-4). It still ranks lowest. {allowed["ace_worth"]}
ace_worth = {rules.ace_worth}

# (R) Where damage looks for the card that replaces a winning unit (BO-15):
# "combat-power", the cards played in this skirmish; or "discard", the discard pile.
damage_from = "{rules.damage_from.value}"

# (S) How much less than its target an arrow's card may be worth, when the Archers are worth
# less than the target (BO-26). {allowed["arrow_range"]}
arrow_range = {rules.arrow_range}
"""
