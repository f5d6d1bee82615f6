"""Rules of thumb for the lanes: where to attack and shoot, and which units to stand where.

They read the seat's own hand and public facts alone.
"""

from typing import Final

from mypy_extensions import i64

from battletable_ai.battle_of.fighting import expected_power, king_suit
from battletable_ai.battle_of.hand import most_power, strongest, weakest
from battletable_ai.battle_of.style import Style
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.army import Army
from battletable_games.battle_of.arrows import may_shoot
from battletable_games.battle_of.battle import Battle
from battletable_games.battle_of.cards import (
    ARCHERS,
    KING,
    NO_CARD,
    just,
    rank_of,
    same_suit,
    size,
    suit_of,
)
from battletable_games.battle_of.moves import (
    ATTACK,
    DEPLOY,
    DONE,
    MOVE,
    REGROUP,
    REINFORCE,
    SHOOT,
    move_of,
)
from battletable_games.battle_of.rules import LANES, BattleRules
from battletable_games.battle_of.turn import can_attack
from battletable_games.battle_of.units import (
    arrow_cards,
    can_move,
    free_cards,
    has_advantage,
    helping_royal,
    reaches,
    worth,
)

_HOPELESS: Final = -10_000


def deploy_move(world: Battle, seat: i64, style: Style, rng: Rng) -> i64:
    """One of the strongest cards that will be laid, so that lanes cannot be guessed."""
    army = world.army(seat)
    lane, cards = army.first_gap(), army.hand
    for _ in range(rng.below(LANES - lane) if style.whim else 0):
        cards ^= just(strongest(cards, world.rules))
    return move_of(DEPLOY, lane, 0, strongest(cards, world.rules))


def best_total(army: Army, unit: i64, enemy_unit: i64, rules: BattleRules) -> i64:
    """The most that a unit can fight with, leaving a Jack aside."""
    suit = king_suit(unit, helping_royal(unit, army.units))
    return worth(unit, rules) + most_power(army.hand, free_cards(unit, enemy_unit), suit, rules)


def attack_move(world: Battle, style: Style, rng: Rng) -> i64:
    """The attack with the best lead, or first the arrow that makes it so."""
    rules = world.rules
    army, enemy = world.army(world.active_seat), world.army(1 - world.active_seat)
    hand_size = size(enemy.hand)
    best: i64 = 0
    best_score: i64 = _HOPELESS
    for target_lane in range(i64(LANES)):
        target = enemy.unit(target_lane)
        if target == NO_CARD:
            continue
        royal, arrow = helping_royal(target, enemy.units), _arrow_card(world, target)
        defense = 10 * worth(target if arrow == NO_CARD else arrow, rules)
        for lane in range(i64(LANES)):
            if not can_attack(army, lane, enemy, target_lane):
                continue
            unit = army.unit(lane)
            lead = 10 * best_total(army, unit, target, rules) - defense
            lead -= expected_power(free_cards(target, unit), royal, hand_size, style)
            if lead > style.safe_lead:  # Among safe attacks, the larger prize counts for more.
                lead = style.safe_lead + (lead - style.safe_lead + defense) // 4
            score = lead + style.stray(rng)
            if score > best_score:
                best_score = score
                if arrow == NO_CARD:
                    best = move_of(ATTACK, lane, target_lane)
                else:
                    best = move_of(SHOOT, 0, target_lane, arrow)
    return best


def maneuver_move(world: Battle, style: Style, rng: Rng) -> i64:
    arrow = _late_arrow(world)
    if arrow:
        return arrow
    army = world.army(world.active_seat)
    best = move_of(DONE)
    best_gain = style.inertia + style.stray(rng)
    for lane in range(i64(LANES) if army.hand else 0):
        unit = army.unit(lane)
        if unit == NO_CARD:
            continue
        gain = _fit(world, _best_fit(world, lane, style), lane, style)
        gain -= _fit(world, unit, lane, style)
        if not world.regrouped and gain > best_gain:
            best, best_gain = move_of(REGROUP, lane), gain
        for gap in range(i64(0 if world.moved else LANES)):
            if army.unit(gap) == NO_CARD and can_move(unit, lane, gap):
                swap = gain + _fit(world, unit, gap, style)
                swap -= _fit(world, _best_fit(world, gap, style), gap, style)
                if swap > best_gain:
                    best, best_gain = move_of(MOVE, lane, gap), swap
    return best


def reinforce_move(world: Battle, style: Style) -> i64:
    lane = world.army(world.active_seat).first_gap()
    return move_of(REINFORCE, lane, 0, _best_fit(world, lane, style))


def _arrow_card(world: Battle, target: i64) -> i64:
    """The weakest card that may be given for a target, if it is weaker; or `NO_CARD`."""
    if not may_shoot(world):
        return NO_CARD
    army, rules = world.army(world.active_seat), world.rules
    card = weakest(arrow_cards(army.units, target, army.hand, rules), rules)
    return card if card != NO_CARD and worth(card, rules) < worth(target, rules) else NO_CARD


def _late_arrow(world: Battle) -> i64:
    """The arrow that gains the most worth; 0 if none gains any."""
    best: i64 = 0
    best_gain: i64 = 0
    for lane in range(i64(LANES)):
        target = world.army(1 - world.active_seat).unit(lane)
        card = NO_CARD if target == NO_CARD else _arrow_card(world, target)
        if card != NO_CARD:
            gain = worth(target, world.rules) - worth(card, world.rules)
            if gain > best_gain:
                best, best_gain = move_of(SHOOT, 0, lane, card), gain
    return best


def _best_fit(world: Battle, lane: i64, style: Style) -> i64:
    """The card of a hand that is not empty that would stand best in a lane."""
    hand = world.army(world.active_seat).hand
    best: i64 = NO_CARD
    best_fit: i64 = _HOPELESS
    while hand:
        card = strongest(hand, world.rules)
        hand &= ~same_suit(card)
        fit = _fit(world, card, lane, style)
        if fit > best_fit:
            best, best_fit = card, fit
    return best


def _fit(world: Battle, card: i64, lane: i64, style: Style) -> i64:
    """How well a card would stand in one of the active seat's lanes."""
    army, enemy = world.army(world.active_seat), world.army(1 - world.active_seat)
    fit = style.unit_worth * worth(card, world.rules)
    if reaches(card, 0, 1):
        fit += style.reach
    if rank_of(card) == KING:
        fit += style.king
    if suit_of(card) == ARCHERS and not army.units & same_suit(card) & ~just(card):
        fit += style.archers
    ahead = enemy.unit(lane)
    if ahead != NO_CARD and has_advantage(card, ahead):
        fit += style.advantage
    for other in range(lane - 1 if lane else lane, lane + 2):
        unit = enemy.unit(other)
        if unit != NO_CARD and has_advantage(unit, card) and reaches(unit, other, lane):
            return fit - style.exposure
    return fit
