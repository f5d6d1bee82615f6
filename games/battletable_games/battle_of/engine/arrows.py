"""Arrows: once a turn, an enemy unit is exchanged for a hand card of its suit."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import NO_CARD, just, listed
from battletable_games.battle_of.engine.events import ArrowShot
from battletable_games.battle_of.engine.moves import SHOOT, move_of
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.units import arrow_cards


def may_shoot(field: Battlefield) -> bool:
    return not (field.shot or field.moved or field.regrouped)


def arrow_moves(field: Battlefield) -> list[int]:
    """These join the menus of other phases, so no phase tells whether the hand has an arrow."""
    moves: list[int] = []
    if not may_shoot(field):
        return moves
    army, enemy = field.army(field.active_seat), field.army(1 - field.active_seat)
    for lane in range(LANES):
        target = enemy.unit(lane)
        if target != NO_CARD:
            for card in listed(arrow_cards(army.units, target, army.hand, field.rules)):
                moves.append(move_of(SHOOT, 0, lane, card))
    return moves


def shoot(field: Battlefield, target_lane: i64, card: i64) -> None:
    seat = field.active_seat
    target = field.army(1 - seat).replace(target_lane, card)
    field.army(seat).hand ^= just(card) | just(target)
    field.shot = True
    if field.notices is not None:
        field.tell(ArrowShot(seat, target_lane, target, card))
