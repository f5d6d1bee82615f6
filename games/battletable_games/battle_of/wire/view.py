"""A view to and from its message."""

from typing import Final

from battletable.v1 import battle_of_pb2
from battletable_games.battle_of.engine.rules import LANES, BattleRules
from battletable_games.battle_of.engine.view import ArmyView, BattleView, FighterView, Phase
from battletable_games.battle_of.notation import CARD_NAMES, parse_card
from battletable_games.battle_of.wire.moves import read_card, read_cards, read_lane, write_cards
from battletable_games.errors import NotationError
from battletable_games.state import NOBODY, SPECTATOR

_PHASE_NUMBERS: Final = {
    phase: battle_of_pb2.BattleOfPhase.Value(f"BATTLE_OF_PHASE_{phase.name}") for phase in Phase
}
_PHASES: Final = {number: phase for phase, number in _PHASE_NUMBERS.items()}


def write_view(view: BattleView, message: battle_of_pb2.BattleOfView) -> None:
    if view.seat != SPECTATOR:
        message.seat = view.seat
    message.phase = _PHASE_NUMBERS[view.phase]
    message.turn = view.turn
    if view.active_seat != NOBODY:
        message.active_seat = view.active_seat
    if view.deciding_seat != NOBODY:
        message.deciding_seat = view.deciding_seat
    message.hand.extend(write_cards(view.hand))
    for units, hand_size, points, deployed in view.armies:
        message.armies.add(
            units=write_cards(units), hand_size=hand_size, points=points, deployed=deployed
        )
    message.draw_pile_size = view.draw_pile_size
    message.discard_pile_size = view.discard_pile_size
    if view.attacker is not None and view.defender is not None:
        _write_fighter(view.attacker, message.attacker)
        _write_fighter(view.defender, message.defender)
    message.routed = view.routed
    message.shot = view.shot
    message.moved = view.moved
    message.regrouped = view.regrouped


def read_view(message: battle_of_pb2.BattleOfView, rules: BattleRules) -> BattleView:
    if message.phase not in _PHASES or [len(army.units) for army in message.armies] != [LANES] * 2:
        raise NotationError("The update has no view of The Battle Of… that this version knows.")
    fighting = message.HasField("attacker")
    return BattleView(
        seat=message.seat if message.HasField("seat") else SPECTATOR,
        rules=rules,
        phase=_PHASES[message.phase],
        turn=message.turn,
        active_seat=message.active_seat if message.HasField("active_seat") else NOBODY,
        deciding_seat=message.deciding_seat if message.HasField("deciding_seat") else NOBODY,
        hand=tuple(map(parse_card, message.hand)),
        armies=tuple(
            ArmyView(read_cards(army.units), army.hand_size, army.points, army.deployed)
            for army in message.armies
        ),
        draw_pile_size=message.draw_pile_size,
        discard_pile_size=message.discard_pile_size,
        attacker=_read_fighter(message.attacker) if fighting else None,
        defender=_read_fighter(message.defender) if fighting else None,
        routed=message.routed,
        shot=message.shot,
        moved=message.moved,
        regrouped=message.regrouped,
    )


def _write_fighter(fighter: FighterView, message: battle_of_pb2.BattleOfFighter) -> None:
    message.lane = fighter.lane + 1
    message.unit = CARD_NAMES[fighter.unit]
    message.royal = CARD_NAMES[fighter.royal]
    message.power.extend(write_cards(fighter.power))
    message.hidden_count = fighter.hidden_count
    message.king_card = CARD_NAMES[fighter.king_card]
    message.exchanged = fighter.exchanged


def _read_fighter(message: battle_of_pb2.BattleOfFighter) -> FighterView:
    return FighterView(
        lane=read_lane(message.lane),
        unit=parse_card(message.unit),
        royal=read_card(message.royal),
        power=tuple(map(parse_card, message.power)),
        hidden_count=message.hidden_count,
        king_card=read_card(message.king_card),
        exchanged=message.exchanged,
    )
