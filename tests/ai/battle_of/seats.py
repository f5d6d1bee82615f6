"""Decisions as a seat meets them, from positions and from whole games."""

import random

from battletable_ai.battle_of import GAME_AI
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.chance_sources import SeededChance
from battletable_games.decision import Decision
from battletable_games.state import events_for

DEFAULTS = BattleRules()


def decision_in(battle, history=(), seat=None):
    seat = battle.owing()[0] if seat is None else seat
    return Decision(BATTLE_OF, battle.view(seat), tuple(history), battle.moves(seat))


def decisions_of_a_game(seed, rules=DEFAULTS):
    """Each true state with its decision, in a game of greedy and random moves mixed."""
    battle, chance, rng = Battle(rules), SeededChance(seed), random.Random(seed)
    notices = []
    while not battle.is_over():
        if battle.can_advance():
            notices += battle.proceed(chance)
            continue
        seat = rng.choice(battle.owing())
        decision = decision_in(battle, events_for(seat, notices), seat)
        yield battle, decision
        at_random = rng.random() < 0.4
        move = (
            rng.choice(decision.moves)
            if at_random
            else GAME_AI.greedy(decision.view, decision.moves)
        )
        notices += battle.play(seat, move, chance)
