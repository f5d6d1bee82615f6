"""Quick questions about a set of cards, by worth. The Ace's worth may put it out of rank order."""

from typing import Final

from mypy_extensions import i64

from battletable_games.battle_of.engine.cards import DECK, NO_CARD, highest, just, lowest
from battletable_games.battle_of.engine.rules import ROYAL_WORTH, BattleRules
from battletable_games.battle_of.engine.units import worth

_ACES: Final = 0b1111


def strongest(cards: i64, rules: BattleRules) -> i64:
    """`NO_CARD` if there is none."""
    card = highest(cards)
    if cards & _ACES and worth(card, rules) < rules.ace_worth:
        return highest(cards & _ACES)
    return card


def weakest(cards: i64, rules: BattleRules) -> i64:
    """`NO_CARD` if there is none."""
    card = lowest(cards & ~_ACES)
    if cards & _ACES and (card == NO_CARD or worth(card, rules) >= rules.ace_worth):
        return lowest(cards)
    return card


def worth_at_least(least: i64, rules: BattleRules) -> i64:
    """The set of all cards that are worth this much."""
    cards: i64 = _ACES if least <= rules.ace_worth else 0
    if least <= ROYAL_WORTH:
        cards |= DECK & -just(4 * max(least - 1, i64(1)))
    return cards


def most_worth(cards: i64, count: i64, rules: BattleRules) -> i64:
    """The worth of the best `count` cards."""
    result: i64 = 0
    while cards and count > 0:
        card = strongest(cards, rules)
        result += worth(card, rules)
        cards ^= just(card)
        count -= 1
    return result


def most_power(hand: i64, free: i64, king_suit: i64, rules: BattleRules) -> i64:
    """The most that `free` cards can add, with one more from the set `king_suit`."""
    if not hand & king_suit:
        return most_worth(hand, free, rules)
    card = strongest(hand & king_suit, rules)
    return worth(card, rules) + most_worth(hand ^ just(card), free, rules)
