"""Turns a seat's view back into a state, for a bot to deal the hidden cards into."""

from battletable_games.battle_of.engine.army import Fighter
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import NO_CARD, set_of
from battletable_games.battle_of.engine.view import BattleView, FighterView


def visible_state(view: BattleView) -> Battle:
    """A state with the view's cards alone.

    The caller adds the rest: the other hand, what lies face down, the piles and the cards taken.
    """
    battle = Battle(view.rules, [])
    battle.enter(view.phase, view.deciding_seat)
    battle.turn = view.turn
    battle.active_seat = view.active_seat
    battle.army(view.seat).hand = set_of(view.hand)
    for seat, seen in enumerate(view.armies):
        army = battle.army(seat)
        army.points = seen.points
        for lane, unit in enumerate(seen.units):
            if unit != NO_CARD:
                army.place(lane, unit)
    if view.attacker is not None and view.defender is not None:
        battle.attacker = _fighter(view.attacker)
        battle.defender = _fighter(view.defender)
    battle.routed = view.routed
    battle.shot = view.shot
    battle.moved = view.moved
    battle.regrouped = view.regrouped
    return battle


def _fighter(seen: FighterView) -> Fighter:
    fighter = Fighter(seen.lane, seen.unit, seen.royal)
    fighter.power = set_of(seen.power)
    fighter.king_card = seen.king_card
    fighter.exchanged = seen.exchanged
    return fighter
