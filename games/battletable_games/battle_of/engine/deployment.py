"""The start: the deal, sealed deployment, and who goes first."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.army import Army
from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import just, listed, rank_of
from battletable_games.battle_of.engine.drawing import draw_up
from battletable_games.battle_of.engine.events import Deployed, StarterChosen, UnitsShown
from battletable_games.battle_of.engine.moves import DEPLOY, move_of
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.turn import begin_turn
from battletable_games.battle_of.engine.view import Phase
from battletable_games.chance import Chance


def deal(field: Battlefield, chance: Chance) -> None:
    chance.shuffle("deal", field.draw_pile)
    draw_up(field, 0, chance)
    draw_up(field, 1, chance)
    field.enter(Phase.DEPLOY)


def is_deploying(field: Battlefield, seat: i64) -> bool:
    return field.phase is Phase.DEPLOY and field.army(seat).first_gap() < LANES


def deploy_moves(army: Army) -> list[int]:
    return [move_of(DEPLOY, army.first_gap(), 0, card) for card in listed(army.hand)]


def deploy(field: Battlefield, seat: i64, lane: i64, card: i64, chance: Chance) -> None:
    army = field.army(seat)
    army.hand ^= just(card)
    army.place(lane, card)
    if is_deploying(field, seat):
        return
    if field.notices is not None:
        field.tell(Deployed(seat))
    if not is_deploying(field, 1 - seat):
        _turn_up(field, chance)


def open_battle(field: Battlefield, chance: Chance) -> None:
    """End the pause in which both lines are read."""
    draw_up(field, 0, chance)
    draw_up(field, 1, chance)
    begin_turn(field, field.active_seat)


def _turn_up(field: Battlefield, chance: Chance) -> None:
    first, second = _ranks_downward(field.army(0)), _ranks_downward(field.army(1))
    by_lot = first == second
    if by_lot:
        field.active_seat = chance.pick("starter", [0, 1])
    else:
        field.active_seat = 0 if first > second else 1
    field.enter(Phase.LINE_UP)
    if field.notices is not None:
        field.tell(UnitsShown(0, field.army(0).line()))
        field.tell(UnitsShown(1, field.army(1).line()))
        field.tell(StarterChosen(field.active_seat, by_lot))


def _ranks_downward(army: Army) -> list[int]:
    return [rank_of(card) for card in reversed(listed(army.units))]
