"""What a unit can do, from public facts: worth, reach, advantage, Royals and arrows.

The rules, the bots and the board all ask here. Lanes count from 0.
"""

from mypy_extensions import i64

from battletable_games.battle_of.engine.cards import (
    ACE,
    ARCHERS,
    CAVALRY,
    INFANTRY,
    KING,
    NO_CARD,
    ROYALS,
    SPEARS,
    card_of,
    highest,
    is_royal,
    just,
    lower_in_suit,
    lowest,
    rank_of,
    same_suit,
    suit_of,
)
from battletable_games.battle_of.engine.rules import ROYAL_WORTH, BattleRules


def worth(card: i64, rules: BattleRules) -> i64:
    rank = rank_of(card)
    if rank == ACE:
        return rules.ace_worth
    return rank if rank < ROYAL_WORTH else i64(ROYAL_WORTH)


def total(unit: i64, power: i64, rules: BattleRules) -> i64:
    """The worth of a unit and a set of Combat Power cards."""
    result = worth(unit, rules)
    while power:
        result += worth(lowest(power), rules)
        power &= power - 1
    return result


def reaches(unit: i64, lane: i64, target_lane: i64) -> bool:
    """Whether a unit in `lane` may attack the enemy's `target_lane`."""
    if lane == target_lane:
        return True
    suit = suit_of(unit)
    return suit in (CAVALRY, ARCHERS) and _adjacent(lane, target_lane)


def can_move(unit: i64, lane: i64, gap: i64) -> bool:
    return suit_of(unit) == CAVALRY or _adjacent(lane, gap)


def has_advantage(unit: i64, enemy: i64) -> bool:
    suit, other = suit_of(unit), suit_of(enemy)
    if suit == CAVALRY:
        return other in (INFANTRY, ARCHERS)
    if suit == INFANTRY:
        return other in (SPEARS, ARCHERS)
    return suit == SPEARS and other == CAVALRY


def helping_royal(unit: i64, units: i64) -> i64:
    """The Royal that helps a unit, among the set of its owner's units; or `NO_CARD`."""
    if is_royal(unit):
        return NO_CARD
    return highest(units & ROYALS & same_suit(unit))


def can_rout(unit: i64, units: i64) -> bool:
    """Whether a unit may Rout, given the set of its owner's units, itself included."""
    return units & ROYALS & same_suit(unit) == 0


def free_cards(unit: i64, enemy: i64) -> i64:
    """How many Combat Power cards of any suit a unit may add."""
    return 2 if has_advantage(unit, enemy) else 1


def most_cards(unit: i64, enemy: i64, royal: i64) -> i64:
    """How many Combat Power cards a unit may add in all, a King's included."""
    return free_cards(unit, enemy) + (1 if rank_of(royal) == KING else 0)


def damage_card(unit: i64, cards: i64) -> i64:
    """The card of this set that a winning unit falls to; or `NO_CARD`."""
    return highest(cards & lower_in_suit(unit))


def archers_worth(units: i64, rules: BattleRules) -> i64:
    """The worth of the best Archers in a set of units; 0 if there are none."""
    ace = card_of(ACE, ARCHERS)
    archers = units & same_suit(ace)
    if not archers:
        return 0
    best = worth(highest(archers), rules)
    ace_worth = worth(ace, rules)
    return ace_worth if archers & just(ace) and ace_worth > best else best


def least_arrow_worth(archers: i64, target: i64, rules: BattleRules) -> i64:
    """What the card of an arrow must be worth, given the worth of the Archers that shoot it."""
    needed = worth(target, rules)
    return i64(0) if archers >= needed else needed - rules.arrow_range


def arrow_cards(units: i64, target: i64, hand: i64, rules: BattleRules) -> i64:
    """The set of hand cards that an army with these units could give for an enemy unit."""
    archers = archers_worth(units, rules)
    if archers == 0:
        return 0
    cards = hand & same_suit(target)
    least = least_arrow_worth(archers, target, rules)
    if least <= 0:
        return cards
    allowed: i64 = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if worth(card, rules) >= least:
            allowed |= just(card)
    return allowed


def _adjacent(lane: i64, other: i64) -> bool:
    return lane - other in (1, -1)
