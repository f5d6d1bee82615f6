"""A skirmish after the reveal: the point, damage, Queens and the discards."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.army import Fighter
from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import (
    NO_CARD,
    QUEEN,
    just,
    listed,
    rank_of,
    same_suit,
)
from battletable_games.battle_of.engine.events import (
    Damaged,
    PointScored,
    PowerDiscarded,
    QueenReturned,
    Tied,
)
from battletable_games.battle_of.engine.moves import DONE, TAKE_BACK, move_of
from battletable_games.battle_of.engine.rules import DamageFrom
from battletable_games.battle_of.engine.turn import end_game
from battletable_games.battle_of.engine.units import damage_card, total
from battletable_games.battle_of.engine.view import Phase


def resolve(field: Battlefield) -> None:
    """End the pause in which the cards are read."""
    seat = field.active_seat
    attack = total(field.attacker.unit, field.attacker.power, field.rules)
    defense = total(field.defender.unit, field.defender.power, field.rules)
    if field.routed or attack != defense:
        winner = seat if field.routed or attack > defense else 1 - seat
        _score(field, winner)
        if field.army(winner).points >= field.rules.points_to_win:
            _discard_power(field)
            end_game(field, by_turn_limit=False)
            return
        if not field.routed:
            _damage(field, winner)
    elif field.notices is not None:
        field.tell(Tied(attack))

    if field.routed:
        _end_skirmish(field)
    elif queen_cards(field.attacker):
        field.enter(Phase.QUEEN, seat)
    else:
        _offer_defenders_queen(field)


def queen_cards(fighter: Fighter) -> i64:
    """The set of Combat Power cards that a Queen could return."""
    if rank_of(fighter.royal) != QUEEN:
        return 0
    return fighter.power & same_suit(fighter.unit)


def queen_moves(fighter: Fighter) -> list[int]:
    moves: list[int] = [move_of(TAKE_BACK, 0, 0, card) for card in listed(queen_cards(fighter))]
    moves.append(move_of(DONE))
    return moves


def take_back(field: Battlefield, seat: i64, card: i64) -> None:
    """Use a Queen, or with `NO_CARD` leave her unused."""
    if card != NO_CARD:
        _remove_power(field.fighter(seat), card)
        field.army(seat).hand |= just(card)
    if field.notices is not None:
        field.tell(QueenReturned(seat, card))
    if seat == field.active_seat:
        _offer_defenders_queen(field)
    else:
        _end_skirmish(field)


def _score(field: Battlefield, winner: i64) -> None:
    army, lane = field.army(winner), field.fighter(1 - winner).lane
    unit = field.army(1 - winner).lift(lane)
    field.taken |= just(unit)
    army.points += 1
    if field.notices is not None:
        field.tell(PointScored(winner, lane, unit, army.points))


def _damage(field: Battlefield, winner: i64) -> None:
    fighter = field.fighter(winner)
    from_discard = field.rules.damage_from is DamageFrom.DISCARD
    pool = field.discard_pile if from_discard else field.attacker.power | field.defender.power
    card = damage_card(fighter.unit, pool)
    if card != NO_CARD:
        _remove_power(field.attacker, card)
        _remove_power(field.defender, card)
        field.discard_pile &= ~just(card)
        field.discard_pile |= just(field.army(winner).replace(fighter.lane, card))
    if field.notices is not None:
        field.tell(Damaged(winner, fighter.lane, fighter.unit, card))


def _remove_power(fighter: Fighter, card: i64) -> None:
    fighter.power &= ~just(card)
    if fighter.king_card == card:
        fighter.king_card = NO_CARD


def _offer_defenders_queen(field: Battlefield) -> None:
    if queen_cards(field.defender):
        field.enter(Phase.QUEEN, 1 - field.active_seat)
    else:
        _end_skirmish(field)


def _end_skirmish(field: Battlefield) -> None:
    _discard_power(field)
    field.enter(Phase.MANEUVER, field.active_seat)


def _discard_power(field: Battlefield) -> None:
    cards = field.attacker.power | field.defender.power
    field.attacker.power = field.defender.power = 0
    field.discard_pile |= cards
    field.routed = False
    if field.notices is not None:
        field.tell(PowerDiscarded(tuple(listed(cards))))
