"""Positions that the tests of the coach and the board share."""

import random
from functools import cache

from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.battle_of.position import play, position
from battletable_games.chance_sources import SeededChance
from battletable_games.game import Setup
from battletable_games.playthrough import SceneBuilder
from tests.support.names import NAMES

RULES = (BattleRules(), BattleRules(14, 20, DamageFrom.DISCARD, 20))
LINES = ("9D KD 6C 4H", "5S 7C QS 2D")
HANDS = ("AS 2C 3S 5D 8H 10C QD", "3D 4C 4S 8C 10S")


def battle_after(*moves, lines=LINES, hands=HANDS, through_pauses=True, **setting):
    """The state, and all that was told on the way."""
    battle = position(lines, hands, **setting)
    return battle, play(battle, *moves, through_pauses=through_pauses)


def scene_after(*moves, viewer=0, names=NAMES[:2], open_hands=False, **setting):
    battle, notices = battle_after(*moves, **setting)
    stage = SceneBuilder(BATTLE_OF, battle.rules, names, viewer)
    return stage.scene(battle, notices, open_hands=open_hands)


def random_game(seed, rules=None):
    """Each state of a game of random moves, and what was told of the step that led to it."""
    state = BATTLE_OF.new_state(Setup(BATTLE_OF.usual_shape, rules or BattleRules()))
    chance, choices = SeededChance(seed), random.Random(seed)
    while not state.is_over():
        if owing := state.owing():
            seat = choices.choice(owing)
            notices = state.play(seat, choices.choice(state.moves(seat)), chance)
        else:
            notices = state.proceed(chance)
        yield state.copy(), notices


@cache
def moments(seed, viewer=0, open_hands=False):
    rules = RULES[seed % 2]
    stage = SceneBuilder(BATTLE_OF, rules, ("A name of some length", "Bo"), viewer)
    return [
        (state, stage.scene(state, notices, open_hands=open_hands))
        for state, notices in random_game(seed, rules)
    ]


def asks(seeds):
    return [(state, scene) for seed in seeds for state, scene in moments(seed) if scene.prompt]
