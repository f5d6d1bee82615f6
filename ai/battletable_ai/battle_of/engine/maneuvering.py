"""Rules of thumb for the lanes: where to attack and shoot, and which units to stand where.

They read the seat's own hand and public facts alone.
"""

from typing import Final

from mypy_extensions import i64

from battletable_ai.battle_of.engine.fighting import expected_power, king_suit
from battletable_ai.battle_of.engine.hand import most_power, strongest, weakest
from battletable_ai.battle_of.engine.heuristic_weights import HeuristicWeights
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.army import Army
from battletable_games.battle_of.engine.arrows import may_shoot
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import (
    ARCHERS,
    NO_CARD,
    higher_in_suit,
    just,
    same_suit,
    size,
    suit_of,
)
from battletable_games.battle_of.engine.moves import (
    ATTACK,
    DEPLOY,
    DONE,
    MOVE,
    REGROUP,
    REINFORCE,
    SHOOT,
    card_in,
    move_of,
    target_lane_of,
)
from battletable_games.battle_of.engine.rules import LANES, BattleRules
from battletable_games.battle_of.engine.turn import can_attack
from battletable_games.battle_of.engine.units import (
    arrow_cards,
    can_move,
    free_cards,
    helping_royal,
    reaches,
    worth,
)

_HOPELESS: Final = -10_000
# In worth: what the advantage's card adds, and the edge beyond which a skirmish is as good as won.
_ADVANTAGE: Final = 8
_DECISIVE: Final = 5


def deploy_move(world: Battle, seat: i64, heuristics: HeuristicWeights, rng: Rng) -> i64:
    """One of the strongest cards that will be laid, so that lanes cannot be guessed."""
    army = world.army(seat)
    lane, cards = army.first_gap(), army.hand
    for _ in range(rng.below(LANES - lane) if heuristics.noise else i64(0)):
        cards ^= just(strongest(cards, world.rules))
    return move_of(DEPLOY, lane, 0, strongest(cards, world.rules))


def best_total(army: Army, hand: i64, unit: i64, enemy_unit: i64, rules: BattleRules) -> i64:
    """The most that a unit can fight with from this hand, leaving a Jack aside."""
    suit = king_suit(unit, helping_royal(unit, army.units))
    return worth(unit, rules) + most_power(hand, free_cards(unit, enemy_unit), suit, rules)


def attack_move(world: Battle, heuristics: HeuristicWeights, rng: Rng) -> i64:
    """The attack with the best lead, or first the arrow that prepares it."""
    army, enemy = world.army(world.active_seat), world.army(1 - world.active_seat)
    richest = _richest_arrow(world)
    best: i64 = 0
    best_score: i64 = _HOPELESS
    for target_lane in range(i64(LANES)):
        softening = _arrow(world, target_lane)
        for lane in range(i64(LANES)):
            if not can_attack(army, lane, enemy, target_lane):
                continue
            arrow, score = richest, _attack_score(world, lane, target_lane, richest, heuristics)
            if softening and softening != richest:
                softened = _attack_score(world, lane, target_lane, softening, heuristics)
                if softened > score:
                    arrow, score = softening, softened
            score += heuristics.draw_noise(rng)
            if score > best_score:
                best, best_score = arrow if arrow else move_of(ATTACK, lane, target_lane), score
    return best


def maneuver_move(world: Battle, heuristics: HeuristicWeights, rng: Rng) -> i64:
    arrow = _richest_arrow(world)
    if arrow:
        return arrow
    army = world.army(world.active_seat)
    best = move_of(DONE)
    best_gain = heuristics.least_gain + heuristics.draw_noise(rng)
    for lane in range(i64(LANES)):
        unit = army.unit(lane)
        if unit == NO_CARD or not army.hand:
            continue
        gain = _fit(world, _best_fit(world, lane, heuristics), lane, heuristics)
        gain -= _fit(world, unit, lane, heuristics)
        if not world.regrouped and gain > best_gain:
            best, best_gain = move_of(REGROUP, lane), gain
        for gap in range(i64(0 if world.moved else LANES)):
            if army.unit(gap) == NO_CARD and can_move(unit, lane, gap):
                swap = gain + _fit(world, unit, gap, heuristics)
                swap -= _fit(world, _best_fit(world, gap, heuristics), gap, heuristics)
                if swap > best_gain:
                    best, best_gain = move_of(MOVE, lane, gap), swap
    return best


def reinforce_move(world: Battle, heuristics: HeuristicWeights) -> i64:
    lane = world.army(world.active_seat).first_gap()
    return move_of(REINFORCE, lane, 0, _best_fit(world, lane, heuristics))


def _attack_score(
    world: Battle, lane: i64, target_lane: i64, arrow: i64, heuristics: HeuristicWeights
) -> i64:
    """What an attack promises after the move `arrow`, which is 0 for none."""
    rules = world.rules
    army, enemy = world.army(world.active_seat), world.army(1 - world.active_seat)
    unit, target, hand = army.unit(lane), enemy.unit(target_lane), army.hand
    if arrow:
        hand ^= just(card_in(arrow)) | just(enemy.unit(target_lane_of(arrow)))
        if target_lane_of(arrow) == target_lane:
            target = card_in(arrow)
    royal = helping_royal(target, enemy.units)
    lead = 10 * (best_total(army, hand, unit, target, rules) - worth(target, rules))
    lead -= expected_power(free_cards(target, unit), royal, size(enemy.hand), heuristics)
    if lead > heuristics.safe_lead:
        lead = heuristics.safe_lead + (lead - heuristics.safe_lead) // 4
    return (
        lead
        + heuristics.target_worth * worth(target, rules)
        + heuristics.arrow_worth * _arrow_gain(world, arrow)
    )


def _arrow(world: Battle, lane: i64) -> i64:
    """The move that shoots a lane with the weakest card, if that gains worth; or 0."""
    army, target = world.army(world.active_seat), world.army(1 - world.active_seat).unit(lane)
    if target == NO_CARD or not may_shoot(world):
        return 0
    card = weakest(arrow_cards(army.units, target, army.hand, world.rules), world.rules)
    if card == NO_CARD or worth(card, world.rules) >= worth(target, world.rules):
        return 0
    return move_of(SHOOT, 0, lane, card)


def _arrow_gain(world: Battle, arrow: i64) -> i64:
    if not arrow:
        return 0
    target = world.army(1 - world.active_seat).unit(target_lane_of(arrow))
    return worth(target, world.rules) - worth(card_in(arrow), world.rules)


def _richest_arrow(world: Battle) -> i64:
    best: i64 = 0
    for lane in range(i64(LANES)):
        arrow = _arrow(world, lane)
        if arrow and _arrow_gain(world, arrow) > _arrow_gain(world, best):
            best = arrow
    return best


def _best_fit(world: Battle, lane: i64, heuristics: HeuristicWeights) -> i64:
    """The card of a hand that is not empty that would stand best in a lane."""
    hand = world.army(world.active_seat).hand
    best: i64 = NO_CARD
    best_fit: i64 = _HOPELESS
    while hand:
        card = strongest(hand, world.rules)
        hand &= ~same_suit(card)
        fit = _fit(world, card, lane, heuristics)
        if fit > best_fit:
            best, best_fit = card, fit
    return best


def _fit(world: Battle, card: i64, lane: i64, heuristics: HeuristicWeights) -> i64:
    """How well a card would stand in one of the active seat's lanes."""
    army, enemy = world.army(world.active_seat), world.army(1 - world.active_seat)
    fit = heuristics.unit_worth * worth(card, world.rules)
    if reaches(card, 0, 1):
        fit += heuristics.diagonal
    if suit_of(card) == ARCHERS and not army.units & higher_in_suit(card):
        fit += heuristics.archers * worth(card, world.rules)
    threat: i64 = -_DECISIVE
    for other in range(lane - 1 if lane else lane, lane + 2):
        unit = enemy.unit(other)
        if unit != NO_CARD and reaches(unit, other, lane):
            edge = worth(unit, world.rules) - worth(card, world.rules)
            edge += _ADVANTAGE * (free_cards(unit, card) - free_cards(card, unit))
            threat = max(threat, edge)
    return fit - heuristics.exposure * min(threat, i64(_DECISIVE))
