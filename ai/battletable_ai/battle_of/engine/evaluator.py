"""The chance of winning from the start of a turn: a logistic model that self-play has fitted.

It judges a whole sampled world, both hands included, as playing that world out would.
"""

from math import exp, sqrt

from mypy_extensions import i64

from battletable_ai.battle_of.engine.hand import most_worth, weakest
from battletable_ai.battle_of.engine.maneuvering import best_total
from battletable_games.battle_of.engine.army import Army
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import (
    ARCHERS,
    JACK,
    KING,
    NO_CARD,
    QUEEN,
    ROYALS,
    highest,
    rank_of,
    same_suit,
    size,
)
from battletable_games.battle_of.engine.rules import LANES, BattleRules
from battletable_games.battle_of.engine.turn import can_attack
from battletable_games.battle_of.engine.units import archers_worth, arrow_cards, worth

#: Of one army. The features are a constant, the active seat's of these, then the other's.
ARMY_FEATURES = (
    "points",
    "cavalry",
    "cavalry worth",
    "infantry",
    "infantry worth",
    "spears",
    "spears worth",
    "archers",
    "archers worth",
    "jacks",
    "queens",
    "kings",
    "best archers",
    "weakest unit",
    "hand size",
    "hand worth",
    "best two cards",
    "best four cards",
    "royals in hand",
    "arrow gain",
    "best lead",
    "can win",
    "can win easily",
    "winning attacks",
)


def chance_of_active_seat(world: Battle, weights: list[float]) -> float:
    values = features(world)
    score = 0.0
    for index in range(len(values)):
        score += weights[index] * float(i64(values[index]))
    return 1.0 / (1.0 + exp(-score * urgency(world)))


def urgency(world: Battle) -> float:
    """An edge counts for more as fewer skirmishes are left to even it out."""
    left: i64 = 2 * world.rules.points_to_win - world.army(0).points - world.army(1).points
    return 1.0 / sqrt(float(left))


def features(world: Battle) -> list[int]:
    army, enemy = world.army(world.active_seat), world.army(1 - world.active_seat)
    values = [1]
    for own, other in ((army, enemy), (enemy, army)):
        values.append(own.points)
        _add_line(values, own, world.rules)
        _add_hand(values, own, other, world.rules)
        _add_attacks(values, own, other, world.rules)
    return values


def _add_line(values: list[int], army: Army, rules: BattleRules) -> None:
    jacks: i64 = 0
    queens: i64 = 0
    kings: i64 = 0
    for suit in range(i64(ARCHERS + 1)):
        units = army.units & same_suit(suit)
        values.append(size(units))
        values.append(most_worth(units, LANES, rules))
        rank, helped = rank_of(highest(units)), size(units & ~ROYALS)
        jacks += helped if rank == JACK else i64(0)
        queens += helped if rank == QUEEN else i64(0)
        kings += helped if rank == KING else i64(0)
    values.append(jacks)
    values.append(queens)
    values.append(kings)
    values.append(archers_worth(army.units, rules))
    values.append(worth(weakest(army.units, rules), rules) if army.units else 0)


def _add_hand(values: list[int], army: Army, enemy: Army, rules: BattleRules) -> None:
    count = size(army.hand)
    values.append(count)
    values.append(most_worth(army.hand, count, rules))
    values.append(most_worth(army.hand, 2, rules))
    values.append(most_worth(army.hand, 4, rules))
    values.append(size(army.hand & ROYALS))
    best: i64 = 0
    for lane in range(i64(LANES)):
        best = max(best, _arrow_gain(army, enemy.unit(lane), rules))
    values.append(best)


def _add_attacks(values: list[int], army: Army, enemy: Army, rules: BattleRules) -> None:
    best: i64 = -10
    winning: i64 = 0
    for target_lane in range(i64(LANES if army.hand else 0)):
        target = enemy.unit(target_lane)
        gain = _arrow_gain(army, target, rules)
        for lane in range(i64(LANES)):
            if can_attack(army, lane, enemy, target_lane):
                unit = army.unit(lane)
                lead = best_total(army, army.hand, unit, target, rules) + gain
                lead -= best_total(enemy, enemy.hand, target, unit, rules)
                best = max(best, lead)
                winning += 1 if lead > 0 else 0
    values.append(best if best < 12 else 12)
    values.append(1 if best > 0 else 0)
    values.append(1 if best > 3 else 0)
    values.append(winning)


def _arrow_gain(army: Army, target: i64, rules: BattleRules) -> i64:
    if target == NO_CARD:
        return 0
    card = weakest(arrow_cards(army.units, target, army.hand, rules), rules)
    if card == NO_CARD or worth(card, rules) > worth(target, rules):
        return 0
    return worth(target, rules) - worth(card, rules)
