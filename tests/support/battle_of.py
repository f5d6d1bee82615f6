"""Reads a battle back in card notation, and as the messages that a viewer would be sent."""

from battletable.v1 import update_pb2
from battletable_games.battle_of.engine.cards import listed
from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.battle_of.notation import format_cards, format_move
from battletable_games.messages import write_events
from battletable_games.state import events_for

NAMES = ("Ann", "Bo")


def line(battle, seat):
    return format_cards(battle.army(seat).line())


def hand(battle, seat):
    return format_cards(listed(battle.army(seat).hand))


def discards(battle):
    return format_cards(listed(battle.discard_pile))


def points(battle):
    return battle.army(0).points, battle.army(1).points


def options(battle, verb=""):
    """The moves of the seat that owes a decision, or those that start with `verb`."""
    moves = map(format_move, battle.moves(battle.owing()[0]))
    return [move for move in moves if move.startswith(verb)]


def update_for(battle, viewer, notices=()):
    update = update_pb2.Update()
    view = battle.view(viewer)
    BATTLE_OF.write_view(view, update)
    write_events(BATTLE_OF, events_for(viewer, list(notices)), battle.rules, NAMES, update)
    if viewer in battle.owing():
        update.prompt.text = BATTLE_OF.question(view, NAMES)
        update.prompt.interrupt = battle.is_interrupt(viewer)
        for move in battle.moves(viewer):
            BATTLE_OF.write_move(move, view, NAMES, update.prompt.options.add())
    return update


def log(battle, viewer, notices):
    return [event.text for event in update_for(battle, viewer, notices).events]
