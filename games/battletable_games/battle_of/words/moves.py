"""A seat's question and the labels of its options, made from its view alone."""

from collections.abc import Sequence

from battletable_games.battle_of.engine import moves
from battletable_games.battle_of.engine.cards import NO_CARD, set_of
from battletable_games.battle_of.engine.units import can_rout, has_advantage, total, worth
from battletable_games.battle_of.engine.view import BattleView, FighterView, Phase
from battletable_games.battle_of.notation import format_card
from battletable_games.battle_of.words.cards import unit_name
from battletable_games.phrases import counted


def shown_total(fighter: FighterView, view: BattleView) -> int:
    """The worth of a fighter's unit, and of the Combat Power that the viewer sees."""
    return total(fighter.unit, set_of(fighter.power), view.rules)


def describe_move(move: int, view: BattleView) -> str:
    lane, target_lane = moves.lane_of(move), moves.target_lane_of(move)
    card = moves.card_in(move)
    unit = view.armies[view.seat].units[lane]
    target = view.armies[1 - view.seat].units[target_lane]
    match moves.kind_of(move):
        case moves.DEPLOY:
            return f"Deploy {unit_name(card)} in lane {lane + 1}"
        case moves.SHOOT:
            return (
                f"Shoot {unit_name(target)} in lane {target_lane + 1}, leaving {format_card(card)}"
            )
        case moves.ATTACK:
            return (
                f"Attack {unit_name(target)} in lane {target_lane + 1} "
                f"with {unit_name(unit)} from lane {lane + 1}{_advantage_note(unit, target)}"
            )
        case moves.TAKE_BACK:
            return f"Take {format_card(card)} back"
        case moves.MOVE:
            return f"Move {unit_name(unit)} from lane {lane + 1} to lane {target_lane + 1}"
        case moves.REGROUP:
            return f"Regroup {unit_name(unit)} from lane {lane + 1}"
        case moves.REINFORCE:
            return f"Reinforce lane {lane + 1} with {unit_name(card)}"
        case moves.DONE if view.phase is Phase.QUEEN:
            return "Take nothing back"
        case moves.DONE:
            has_gap = NO_CARD in view.armies[view.seat].units
            return "Go on to Reinforce" if has_gap and view.hand else "End the turn"
    return _describe_fight(moves.kind_of(move), card, view)


def question(view: BattleView, names: Sequence[str]) -> str:
    units = view.armies[view.seat].units
    match view.phase:
        case Phase.DEPLOY:
            return f"Choose your unit for lane {units.index(NO_CARD) + 1}."
        case Phase.ATTACK:
            return "Choose your attack."
        case Phase.POWER | Phase.DEFEND if view.fighters()[0].power:
            return "Add more Combat Power, or fight with what you have laid."
        case Phase.POWER:
            return "Lay Combat Power face down."
        case Phase.DEFEND:
            return _ask_defender(view, names)
        case Phase.QUEEN:
            return "Your Queen may return one Combat Power card."
        case Phase.MANEUVER:
            left = [
                word
                for word, used in (("Move", view.moved), ("Regroup", view.regrouped))
                if not used
            ]
            return f"You may {' and '.join(left)}."
    if units.count(NO_CARD) > len(view.hand):
        return "Choose which gap to reinforce, and with which card."
    return f"Choose a unit for lane {units.index(NO_CARD) + 1}."


def _describe_fight(kind: int, card: int, view: BattleView) -> str:
    fighter = view.fighters()[0]
    so_far, attacking = shown_total(fighter, view), view.phase is Phase.POWER
    if kind == moves.EXCHANGE:
        return f"Use the Jack: exchange {format_card(fighter.unit)} for {format_card(card)}"
    if kind == moves.ROUT:
        return f"Rout: give up {unit_name(fighter.unit)}"
    if kind == moves.COMMIT:
        return f"{'Attack' if attacking else 'Defend'} with a total of {so_far}"
    if kind == moves.ADD_KING_CARD:
        way = "face up for the King"
    else:
        way = "face down" if attacking else "in defence"
    return f"Add {format_card(card)} {way} (total {so_far + worth(card, view.rules)})"


def _ask_defender(view: BattleView, names: Sequence[str]) -> str:
    assert view.attacker is not None
    unit = view.fighters()[0].unit
    may_rout = can_rout(unit, set_of(view.armies[view.seat].units))
    return (
        f"{names[view.active_seat]} attacks your {unit_name(unit)}: "
        f"{shown_total(view.attacker, view)} shown, "
        f"plus {counted(view.attacker.hidden_count, 'hidden card')}. "
        f"{'Defend or Rout?' if may_rout else 'Your Royal forbids a Rout.'}"
    )


def _advantage_note(unit: int, target: int) -> str:
    if has_advantage(unit, target):
        return " (your advantage)"
    return " (their advantage)" if has_advantage(target, unit) else ""
