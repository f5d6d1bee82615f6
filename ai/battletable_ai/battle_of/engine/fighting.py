"""Rules of thumb for a skirmish: fight with the cheapest cards that should win, or give way.

They read the seat's own hand and public facts alone. Of the other seat's hand and face-down
cards, they read only how many there are.
"""

from mypy_extensions import i64

from battletable_ai.battle_of.engine.hand import most_power, strongest, weakest, worth_at_least
from battletable_ai.battle_of.engine.heuristic_weights import HeuristicWeights
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.army import Fighter
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import (
    KING,
    NO_CARD,
    just,
    lower_in_suit,
    rank_of,
    same_suit,
    size,
)
from battletable_games.battle_of.engine.moves import (
    ADD_KING_CARD,
    ADD_POWER,
    COMMIT,
    EXCHANGE,
    ROUT,
    move_of,
)
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.engine.skirmish import jack_cards
from battletable_games.battle_of.engine.units import can_rout, free_cards, total, worth


def king_suit(unit: i64, royal: i64) -> i64:
    """The set of cards that could be the King's card; empty without a King."""
    return same_suit(unit) if rank_of(royal) == KING else i64(0)


def expected_power(free: i64, royal: i64, hand_size: i64, heuristics: HeuristicWeights) -> i64:
    """What an unseen hand is expected to add, in tenths."""
    power = heuristics.first_card if hand_size else i64(0)
    if free == 2 and hand_size >= 2:
        power += heuristics.second_card
    if rank_of(royal) == KING and hand_size > free:
        power += heuristics.king_card
    return power


def attacker_move(world: Battle, heuristics: HeuristicWeights, rng: Rng) -> i64:
    rules, own, enemy = world.rules, world.attacker, world.defender
    hand = world.army(world.active_seat).hand
    better = _jack_card(own, hand, rules)
    if better != NO_CARD:
        return move_of(EXCHANGE, 0, 0, better)

    hand_size = size(world.army(1 - world.active_seat).hand)
    expected = 10 * worth(enemy.unit, rules) + expected_power(
        free_cards(enemy.unit, own.unit), enemy.royal, hand_size, heuristics
    )
    laid = size(own.face_down())
    free = free_cards(own.unit, enemy.unit) - laid
    suit = king_suit(own.unit, own.royal) if own.king_card == NO_CARD else i64(0)
    need = _need(own, expected + heuristics.draw_noise(rng), rules)
    shortfall = heuristics.attack_shortfall + heuristics.draw_noise(rng)
    card = _next_card(world, own, enemy, hand, free, suit, need, shortfall, heuristics)
    if card == NO_CARD:
        return move_of(COMMIT) if laid else move_of(ADD_POWER, 0, 0, weakest(hand, rules))
    return move_of(ADD_POWER if free else ADD_KING_CARD, 0, 0, card)


def defender_move(world: Battle, heuristics: HeuristicWeights, rng: Rng) -> i64:
    rules, own, enemy = world.rules, world.defender, world.attacker
    army = world.army(1 - world.active_seat)
    better = _jack_card(own, army.hand, rules)
    if better != NO_CARD:
        return move_of(EXCHANGE, 0, 0, better)

    hidden = heuristics.one_hidden if size(enemy.face_down()) == 1 else heuristics.two_hidden
    expected = 10 * worth(enemy.unit, rules) + hidden
    if enemy.king_card != NO_CARD:
        expected += 10 * worth(enemy.king_card, rules)
    free = free_cards(own.unit, enemy.unit) - size(own.power)
    suit = king_suit(own.unit, own.royal)
    if own.power & suit:  # That card can count as the King's, which leaves room for another.
        free, suit = free + 1, 0
    need = _need(own, expected + heuristics.draw_noise(rng), rules)
    shortfall = heuristics.defense_shortfall + heuristics.draw_noise(rng)
    card = _next_card(world, own, enemy, army.hand, free, suit, need, shortfall, heuristics)
    if card != NO_CARD:
        return move_of(ADD_POWER, 0, 0, card)
    if own.power or not army.hand:
        return move_of(COMMIT)
    if can_rout(own.unit, army.units):
        return move_of(ROUT)
    return move_of(ADD_POWER, 0, 0, weakest(army.hand, rules))


def _jack_card(fighter: Fighter, hand: i64, rules: BattleRules) -> i64:
    card = strongest(jack_cards(fighter, hand), rules)
    if card != NO_CARD and worth(card, rules) > worth(fighter.unit, rules):
        return card
    return NO_CARD


def _need(own: Fighter, expected: i64, rules: BattleRules) -> i64:
    """The worth still to be added to beat a total that is given in tenths."""
    return (expected + 15) // 10 - total(own.unit, own.power, rules)


def _next_card(
    world: Battle,
    own: Fighter,
    enemy: Fighter,
    hand: i64,
    free: i64,
    suit: i64,
    need: i64,
    shortfall: i64,
    heuristics: HeuristicWeights,
) -> i64:
    """One of the `free` cards left to lay, or else one from `suit` for the King; or `NO_CARD`."""
    rules = world.rules
    allowed = hand if free else hand & suit
    cheap_worth = (
        heuristics.attack_cheap_card if own is world.attacker else heuristics.defense_cheap_card
    )
    cheap = allowed & ~worth_at_least(cheap_worth // 10 + 1, rules)
    # A winner is damaged by lower cards of its own suit, whoever laid them.
    harmless = ~lower_in_suit(own.unit)
    if need <= 0:
        return weakest(cheap & harmless, rules)
    most = most_power(hand, free, suit, rules)
    last_point = world.army(0).points + 1 >= rules.points_to_win
    last_point = last_point or world.army(1).points + 1 >= rules.points_to_win
    if 10 * (need - most) > shortfall and not last_point:
        harmful = cheap & lower_in_suit(enemy.unit)
        return weakest(harmful if harmful else cheap, rules)

    if free and hand & suit and size(hand) > 1:
        allowed ^= just(strongest(hand & suit, rules))  # Kept to be the King's card.
    if not allowed:
        return NO_CARD
    spare = most - need if most > need and not last_point else i64(0)
    enough = allowed & worth_at_least(worth(strongest(allowed, rules), rules) - spare, rules)
    return weakest(enough & harmless if enough & harmless else enough, rules)
