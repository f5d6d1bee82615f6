"""Games that start from a chosen position, in place of a deal."""

import copy

from battletable_games.chance_sources import SeededChance
from battletable_games.red_cliffs.position import position
from battletable_games.registry import GAMES
from battletable_games.state import EVERYONE, SPECTATOR, Notice, events_for

_PLAIN_HANDS = ["R2 G5 W9", "B1 W4 G8", "B2 W5 R8"]


def staged(state, game_id="red-cliffs"):
    """The games for a `Config`, of which one always begins at `state`."""
    real = GAMES[game_id]
    game = copy.copy(real)
    game.new_state = lambda setup: _Undealt(real.new_state(setup), state)
    return {**GAMES, game_id: game}


def window(*hands, **changes):
    """A Peng window before seat 0's turn, in which two Sevens can claim."""
    claiming = {"can": "R7 G7 W1", "also": "W7 B7 G1"}
    hands = [claiming.get(hand, _PLAIN_HANDS[seat]) for seat, hand in enumerate(hands)]
    return staged(position(*hands, **{"b": "B7", "draw": "R9 R1 G2 B3", "peng": True, **changes}))


def turn(seats=2, **changes):
    """Seat 0's turn, after which nobody can claim."""
    return staged(position(*_PLAIN_HANDS[:seats], **{"b": "B7", "draw": "R6 W3 G6 B3", **changes}))


class _StandsFor:
    def __getattr__(self, name):
        return getattr(self.state, name)


class _Undealt(_StandsFor):
    def __init__(self, state, destination):
        self.state, self.destination = state, destination

    def copy(self):
        return _Dealt(self.state, self.destination)


class _Dealt(_StandsFor):
    def __init__(self, undealt, state):
        self.undealt, self.state = undealt, state

    def proceed(self, chance):
        """Tells what spectators hear first of a real deal, so that every viewer gets an update."""
        event, *_ = events_for(SPECTATOR, self.undealt.copy().proceed(SeededChance(0)))
        return [Notice(event, EVERYONE)]
