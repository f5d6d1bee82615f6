"""Decisions as a seat meets them, from positions and from whole games."""

from functools import partial

from battletable_ai.battle_of import GAME_AI
from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.game import GAME as BATTLE_OF
from tests.support.decisions import decision_at, decisions_to_the_end

DEFAULTS = BattleRules()

decision_in = partial(decision_at, BATTLE_OF)


def decisions_of_a_game(seed, rules=DEFAULTS):
    def greedy(decision):
        return GAME_AI.greedy(decision.view, decision.moves)

    return decisions_to_the_end(BATTLE_OF, CountedBattle(rules), seed, greedy, random_share=0.4)
