"""The policy's weights as native integers, in `UNIT`s, with the tables that follow from them."""

from typing import final

from mypy_extensions import i64

from battletable_ai.red_cliffs.outlook import PLAIN_ODDS, UNIT, OutlookTables, table_scale
from battletable_games.red_cliffs.rules import Rules


@final
class Tastes:
    """Shared: never change it. Doing nothing rates 0. A share is in 1024ths."""

    def __init__(self, rules: Rules, weights: dict[str, float]) -> None:
        self.rules = rules
        self.scale = table_scale(rules)
        self.tables = OutlookTables(rules, weights)
        self.plain_tables = OutlookTables(rules, PLAIN_ODDS)
        units = {name: round(weight * UNIT) for name, weight in weights.items()}
        shares = {name: round(weight * 1024) for name, weight in weights.items()}

        #: For any score card, beyond its gain; and on top for one that starts the last lap.
        self.set: i64 = units["set"]
        self.peng: i64 = units["peng"]
        self.fifth: i64 = units["fifth"]
        self.beauty_set: i64 = units["beauty_set"]
        #: The share that counts of the best set that would still be left.
        self.second_set: i64 = shares["second_set"]

        #: What it costs to use up a hand card, and the share of its own gain that is lost too.
        self.tzq: i64 = units["tzq"]
        self.zero: i64 = units["zero"]
        self.card: i64 = units["card"]
        self.promise: i64 = shares["promise"]
        #: The share of that cost that remains for the seat's last set of the round.
        self.late: i64 = shares["late"]

        #: For playing a Zero, while there is a set to make; `idle_` when there is none.
        self.muster: i64 = units["muster"]
        self.raid: i64 = units["raid"]
        self.idle_raid: i64 = units["idle_raid"]
        self.salvage: i64 = units["salvage"]
        self.redeploy: i64 = units["redeploy"]
        self.early_redeploy: i64 = units["early_redeploy"]
        #: For a Beauty's action, which uses up no card.
        self.free_muster: i64 = units["free_muster"]
        self.free_raid: i64 = units["free_raid"]

        #: For a top card of B or C that the seat can use itself.
        self.top_for_set: i64 = units["top_for_set"]
        self.top_for_peng: i64 = units["top_for_peng"]
        #: A hand card's worth for each other that it could make a set with.
        self.partner: i64 = units["partner"]
        #: For drawing a new card in place of a discard.
        self.discard: i64 = units["discard"]
