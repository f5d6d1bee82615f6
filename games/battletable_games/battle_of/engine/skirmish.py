"""A skirmish up to the reveal: the attack, Jacks, Combat Power, Defend and Rout.

A seat lays its cards one at a time, in private, and others are told when it commits. It is asked
to commit even if no hand card fits its King, since only public facts may end the phase.
"""

from mypy_extensions import i64

from battletable_games.battle_of.engine.army import Fighter
from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import (
    JACK,
    KING,
    NO_CARD,
    higher_in_suit,
    just,
    listed,
    rank_of,
    same_suit,
    size,
)
from battletable_games.battle_of.engine.events import (
    AttackDeclared,
    Defended,
    JackExchanged,
    PowerLaid,
    PowerShown,
    Routed,
)
from battletable_games.battle_of.engine.moves import (
    ADD_KING_CARD,
    ADD_POWER,
    COMMIT,
    EXCHANGE,
    ROUT,
    move_of,
)
from battletable_games.battle_of.engine.units import (
    can_rout,
    free_cards,
    helping_royal,
    most_cards,
    total,
)
from battletable_games.battle_of.engine.view import Phase


def declare_attack(field: Battlefield, lane: i64, target_lane: i64) -> None:
    seat = field.active_seat
    army, enemy = field.army(seat), field.army(1 - seat)
    unit, target = army.unit(lane), enemy.unit(target_lane)
    field.attacker = Fighter(lane, unit, helping_royal(unit, army.units))
    field.defender = Fighter(target_lane, target, helping_royal(target, enemy.units))
    field.routed = False
    field.enter(Phase.POWER, seat)
    if field.notices is not None:
        field.tell(AttackDeclared(seat, lane, unit, target_lane, target))


def jack_cards(fighter: Fighter, hand: i64) -> i64:
    """The set of hand cards that a Jack could bring in now."""
    if rank_of(fighter.royal) != JACK or fighter.exchanged or fighter.power:
        return 0
    return hand & higher_in_suit(fighter.unit)


def power_moves(field: Battlefield) -> list[int]:
    attacker, hand = field.attacker, field.army(field.active_seat).hand
    moves: list[int] = [move_of(COMMIT)] if attacker.power else []
    if size(attacker.face_down()) < free_cards(attacker.unit, field.defender.unit):
        moves += _each(ADD_POWER, hand)
    if attacker.power and rank_of(attacker.royal) == KING and attacker.king_card == NO_CARD:
        moves += _each(ADD_KING_CARD, hand & same_suit(attacker.unit))
    return moves + _each(EXCHANGE, jack_cards(attacker, hand))


def defend_moves(field: Battlefield) -> list[int]:
    defender, army = field.defender, field.army(1 - field.active_seat)
    moves: list[int] = [move_of(COMMIT)] if defender.power or not army.hand else []
    # All lie face up, so any one of the unit's suit can count as the King's card.
    cards, suit = army.hand, same_suit(defender.unit)
    at_kings_card = size(defender.power) == free_cards(defender.unit, field.attacker.unit)
    if at_kings_card and not defender.power & suit:
        cards &= suit
    moves += _each(ADD_POWER, cards) + _each(EXCHANGE, jack_cards(defender, army.hand))
    if not defender.power and can_rout(defender.unit, army.units):
        moves.append(move_of(ROUT))
    return moves


def exchange(field: Battlefield, seat: i64, card: i64) -> None:
    army, fighter = field.army(seat), field.fighter(seat)
    unit = army.replace(fighter.lane, card)
    army.hand ^= just(card) | just(unit)
    fighter.unit = card
    fighter.exchanged = True
    if field.notices is not None:
        field.tell(JackExchanged(seat, fighter.lane, unit, card))


def add_power(field: Battlefield, seat: i64, card: i64) -> None:
    army, fighter = field.army(seat), field.fighter(seat)
    army.hand ^= just(card)
    fighter.power |= just(card)
    most = most_cards(fighter.unit, field.fighter(1 - seat).unit, fighter.royal)
    if army.hand == 0 or size(fighter.power) == most:
        commit(field, seat)


def add_king_card(field: Battlefield, card: i64) -> None:
    field.attacker.king_card = card
    add_power(field, field.active_seat, card)


def commit(field: Battlefield, seat: i64) -> None:
    fighter = field.fighter(seat)
    if seat == field.active_seat:
        field.enter(Phase.DEFEND, 1 - seat)
        if field.notices is not None:
            field.tell(PowerLaid(seat, size(fighter.face_down()), fighter.king_card))
        return
    if field.notices is not None:
        strength = total(fighter.unit, fighter.power, field.rules)
        field.tell(Defended(seat, fighter.unit, tuple(listed(fighter.power)), strength))
    _reveal(field)


def rout(field: Battlefield) -> None:
    field.routed = True
    if field.notices is not None:
        field.tell(Routed(1 - field.active_seat, field.defender.unit))
    _reveal(field)


def _reveal(field: Battlefield) -> None:
    field.enter(Phase.REVEAL)
    if field.notices is not None:
        unit, power = field.attacker.unit, field.attacker.power
        strength = total(unit, power, field.rules)
        field.tell(PowerShown(field.active_seat, unit, tuple(listed(power)), strength))


def _each(kind: i64, cards: i64) -> list[int]:
    return [move_of(kind, 0, 0, card) for card in listed(cards)]
