"""Builds a viewer's view, by listing what they may know."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import NO_CARD, listed, size
from battletable_games.battle_of.engine.deployment import is_deploying
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.view import ArmyView, BattleView, FighterView, Phase
from battletable_games.state import SPECTATOR


def view_for(field: Battlefield, viewer: i64) -> BattleView:
    fighting = field.in_skirmish()
    return BattleView(
        seat=viewer,
        rules=field.rules,
        phase=field.phase,
        turn=field.turn,
        active_seat=field.active_seat,
        deciding_seat=field.deciding_seat,
        hand=() if viewer == SPECTATOR else tuple(listed(field.army(viewer).hand)),
        armies=(_army_view(field, 0, viewer), _army_view(field, 1, viewer)),
        draw_pile_size=len(field.draw_pile),
        discard_pile_size=size(field.discard_pile),
        attacker=_fighter_view(field, field.active_seat, viewer) if fighting else None,
        defender=_fighter_view(field, 1 - field.active_seat, viewer) if fighting else None,
        routed=field.routed,
        shot=field.shot,
        moved=field.moved,
        regrouped=field.regrouped,
    )


def _is_laying_power(field: Battlefield, seat: i64) -> bool:
    laying = field.phase is Phase.POWER or field.phase is Phase.DEFEND
    return laying and field.deciding_seat == seat


def _army_view(field: Battlefield, seat: i64, viewer: i64) -> ArmyView:
    army, deploying = field.army(seat), is_deploying(field, seat)
    units, hand_size = army.line(), size(army.hand)
    if seat != viewer:
        if field.phase is Phase.DEPLOY:
            units = (NO_CARD,) * LANES
        # To others, a card leaves the hand only when its owner has finished.
        if deploying:
            hand_size += size(army.units)
        elif _is_laying_power(field, seat):
            hand_size += size(field.fighter(seat).power)
    return ArmyView(units, hand_size, army.points, field.phase is not Phase.START and not deploying)


def _fighter_view(field: Battlefield, seat: i64, viewer: i64) -> FighterView:
    fighter = field.fighter(seat)
    power, king_card = fighter.power, fighter.king_card
    hidden: i64 = 0
    if seat != viewer:
        if _is_laying_power(field, seat):
            power, king_card = 0, NO_CARD
        elif field.phase is Phase.DEFEND:
            hidden = fighter.face_down()
    return FighterView(
        lane=fighter.lane,
        unit=fighter.unit,
        royal=fighter.royal,
        power=tuple(listed(power ^ hidden)),
        hidden_count=size(hidden),
        king_card=king_card,
        exchanged=fighter.exchanged,
    )
