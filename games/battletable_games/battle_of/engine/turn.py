"""A turn around its skirmish: the choice of attack, Move, Regroup, Reinforce and Draw."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.army import Army
from battletable_games.battle_of.engine.arrows import arrow_moves
from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import NO_CARD, just, listed, size
from battletable_games.battle_of.engine.drawing import draw_up
from battletable_games.battle_of.engine.events import (
    AttackSkipped,
    GameEnded,
    Moved,
    Regrouped,
    Reinforced,
    ReinforcementDue,
    TurnBegan,
)
from battletable_games.battle_of.engine.moves import ATTACK, DONE, MOVE, REGROUP, REINFORCE, move_of
from battletable_games.battle_of.engine.rules import LANES, TURN_LIMIT
from battletable_games.battle_of.engine.units import can_move, reaches
from battletable_games.battle_of.engine.view import Phase
from battletable_games.chance import Chance
from battletable_games.state import NOBODY


def begin_turn(field: Battlefield, seat: i64) -> None:
    field.turn += 1
    field.active_seat = seat
    field.shot = field.moved = field.regrouped = False
    if field.notices is not None:
        field.tell(TurnBegan(seat, field.turn))
    army = field.army(seat)
    if army.hand and _has_attack(army, field.army(1 - seat)):
        field.enter(Phase.ATTACK, seat)
        return
    if field.notices is not None:
        field.tell(AttackSkipped(seat, army.hand == 0))
    field.enter(Phase.MANEUVER, seat)


def can_attack(army: Army, lane: i64, enemy: Army, target_lane: i64) -> bool:
    unit = army.unit(lane)
    if unit == NO_CARD or enemy.unit(target_lane) == NO_CARD:
        return False
    return reaches(unit, lane, target_lane)


def attack_moves(field: Battlefield) -> list[int]:
    army, enemy = field.army(field.active_seat), field.army(1 - field.active_seat)
    moves: list[int] = []
    for lane in range(LANES):
        for target_lane in range(LANES):
            if can_attack(army, lane, enemy, target_lane):
                moves.append(move_of(ATTACK, lane, target_lane))
    return moves + arrow_moves(field)


def maneuver_moves(field: Battlefield) -> list[int]:
    army = field.army(field.active_seat)
    moves: list[int] = [move_of(DONE)]
    if not field.moved:
        moves += _sideways_moves(army)
    if not field.regrouped:
        moves += [move_of(REGROUP, lane) for lane in range(LANES) if army.unit(lane) != NO_CARD]
    return moves + arrow_moves(field)


def move_unit(field: Battlefield, lane: i64, gap: i64, chance: Chance) -> None:
    army = field.army(field.active_seat)
    unit = army.lift(lane)
    army.place(gap, unit)
    field.moved = True
    if field.notices is not None:
        field.tell(Moved(field.active_seat, lane, unit, gap))
    if field.regrouped:
        end_maneuver(field, chance)


def regroup(field: Battlefield, lane: i64, chance: Chance) -> None:
    army = field.army(field.active_seat)
    unit = army.lift(lane)
    army.hand |= just(unit)
    field.regrouped = True
    if field.notices is not None:
        field.tell(Regrouped(field.active_seat, lane, unit))
    if field.moved or army.units == 0:
        end_maneuver(field, chance)


def end_maneuver(field: Battlefield, chance: Chance) -> None:
    army = field.army(field.active_seat)
    if not _must_reinforce(army):
        _end_turn(field, chance)
        return
    field.enter(Phase.REINFORCE, field.active_seat)
    if field.notices is not None:
        count = min(LANES - size(army.units), size(army.hand))
        field.tell(ReinforcementDue(field.active_seat, count))


def reinforce_moves(army: Army) -> list[int]:
    gaps = [lane for lane in range(LANES) if army.unit(lane) == NO_CARD]
    if size(army.hand) >= len(gaps):
        del gaps[1:]  # All will be filled, so their order is no choice.
    return [move_of(REINFORCE, lane, 0, card) for lane in gaps for card in listed(army.hand)]


def reinforce(field: Battlefield, lane: i64, card: i64, chance: Chance) -> None:
    army = field.army(field.active_seat)
    army.hand ^= just(card)
    army.place(lane, card)
    if field.notices is not None:
        field.tell(Reinforced(field.active_seat, lane, card))
    if not _must_reinforce(army):
        _end_turn(field, chance)


def end_game(field: Battlefield, by_turn_limit: bool) -> None:
    field.enter(Phase.OVER)
    if field.notices is not None:
        winner = field.leader()
        points = (field.army(0).points, field.army(1).points)
        field.tell(GameEnded(() if winner == NOBODY else (winner,), points, by_turn_limit))


def _end_turn(field: Battlefield, chance: Chance) -> None:
    draw_up(field, field.active_seat, chance)
    if field.turn >= TURN_LIMIT:
        end_game(field, by_turn_limit=True)
    else:
        begin_turn(field, 1 - field.active_seat)


def _must_reinforce(army: Army) -> bool:
    return army.hand != 0 and army.first_gap() < LANES


def _has_attack(army: Army, enemy: Army) -> bool:
    for lane in range(LANES):
        for target_lane in range(LANES):
            if can_attack(army, lane, enemy, target_lane):
                return True
    return False


def _sideways_moves(army: Army) -> list[int]:
    moves: list[int] = []
    for lane in range(LANES):
        unit = army.unit(lane)
        for gap in range(LANES):
            if unit != NO_CARD and army.unit(gap) == NO_CARD and can_move(unit, lane, gap):
                moves.append(move_of(MOVE, lane, gap))
    return moves
