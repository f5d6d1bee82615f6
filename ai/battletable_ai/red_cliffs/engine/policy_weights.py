"""The policy's weights as native integers, in `UNIT`s, with the tables that follow from them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.outlook import PLAIN_ODDS, UNIT, OutlookTables, table_scale
from battletable_games.red_cliffs.engine.cards import CARDS, is_beauty
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS, Effect, Rules

#: A share is in 1024ths, so that `x * share >> 10` takes it.
WHOLE: Final = 1024
#: In the order of their bits in `PolicyWeights.actions`.
EFFECTS: Final = (Effect.REDEPLOY, Effect.RAID, Effect.MUSTER, Effect.SALVAGE)
REDEPLOYS: Final = 1


@final
class PolicyWeights:
    """Shared: never change it. Doing nothing rates 0."""

    def __init__(self, rules: Rules, weights: dict[str, float]) -> None:
        self.rules = rules
        self.scale = table_scale(rules)
        self.tables = OutlookTables(rules, weights)
        self.plain_tables = OutlookTables(rules, PLAIN_ODDS)
        units = {name: round(weight * UNIT) for name, weight in weights.items()}
        shares = {name: round(weight * WHOLE) for name, weight in weights.items()}

        #: For any score card, beyond its gain; and on top for one that starts the last lap.
        self.set: i64 = units["set"]
        self.fifth: i64 = units["fifth"]
        #: By score cards held: for a turn's two sets together, and for a Peng.
        self.two_sets: Final = _by_held(units, "two_sets")
        self.pengs: Final = _by_held(units, "peng")
        #: For a Peng by the seat that closes each lap, which can end a round on the spot.
        self.closer_pengs: Final = _by_held(units, "closer_peng")
        #: On top, for a second set that picks up a leftover of the first.
        self.pick_up: i64 = units["pick_up"]
        #: On top for a Peng; `peng_behind` for each score card that another seat is ahead.
        self.peng_behind: i64 = units["peng_behind"]
        self.peng_last_lap: i64 = units["peng_last_lap"]
        self.peng_own_turn: i64 = units["peng_own_turn"]
        self.peng_refill: i64 = units["peng_refill"]

        #: By card, a bit for the action that it grants as a Beauty in a set.
        self.actions: Final = vec[i64]([_action_bit(rules, card) for card in range(CARDS)])
        #: By a mask of such bits, for the best of them: in the first of two planned sets, in a set
        #: with none to follow yet, in a Peng, and in the turn's last set.
        self.action_first: Final = _by_actions(units, "first")
        self.action_before_set: Final = _by_actions(units, "before_set")
        self.action_in_peng: Final = _by_actions(units, "in_peng")
        self.action_last: Final = _by_actions(units, "last")

        #: What it costs to use up a hand card (`spare_tzq` with two or more), and the share of its
        #: own gain that is lost too.
        self.tzq: i64 = units["tzq"]
        self.spare_tzq: i64 = units["spare_tzq"]
        self.zero: i64 = units["zero"]
        self.card: i64 = units["card"]
        self.promise: i64 = shares["promise"]
        #: The share of that cost that remains: in the seat's last turn of the round, in what may
        #: be its last, and for a Peng.
        self.late: i64 = shares["late"]
        self.hurried: i64 = shares["hurried"]
        self.peng_thrift: i64 = shares["peng_thrift"]

        #: For playing a Zero, while there is a set to make; `idle_` when there is none.
        self.muster: i64 = units["muster"]
        self.raid: i64 = units["raid"]
        self.idle_raid: i64 = units["idle_raid"]
        self.salvage: i64 = units["salvage"]
        self.redeploy: i64 = units["redeploy"]
        self.idle_redeploy: i64 = units["idle_redeploy"]
        #: For playing a Zero before a set that is ready.
        self.early_muster: i64 = units["early_muster"]
        self.early_raid: i64 = units["early_raid"]
        self.early_salvage: i64 = units["early_salvage"]
        self.early_redeploy: i64 = units["early_redeploy"]
        #: On top: if two sets are ready, and if the one or the two need that Zero.
        self.early_with_two: i64 = units["early_with_two"]
        self.needed_for_one: i64 = units["needed_for_one"]
        self.needed_for_two: i64 = units["needed_for_two"]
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


def _by_held(units: dict[str, int], name: str) -> vec[i64]:
    return vec[i64]([units.get(f"{name}_{held}", 0) for held in range(MOST_SCORE_CARDS + 1)])


def _action_bit(rules: Rules, card: int) -> int:
    effect = rules.action_of(card).effect
    return 1 << EFFECTS.index(effect) if is_beauty(card) and effect in EFFECTS else 0


def _by_actions(units: dict[str, int], when: str) -> vec[i64]:
    ratings = [units[f"{effect.name.lower()}_{when}"] for effect in EFFECTS]
    offered = [
        [rating for bit, rating in enumerate(ratings) if mask >> bit & 1]
        for mask in range(1 << len(EFFECTS))
    ]
    return vec[i64]([max(each, default=0) for each in offered])
