"""The bots' mind for The Battle of Red Cliffs."""

from collections.abc import Sequence
from functools import lru_cache

from battletable_ai.mind import Mind
from battletable_ai.red_cliffs.greedy import Greedy
from battletable_ai.red_cliffs.policy import RedCliffsPolicy
from battletable_ai.red_cliffs.sampling import RedCliffsWorlds
from battletable_ai.red_cliffs.tastes import Tastes
from battletable_ai.red_cliffs.weights import POLICY, WINNING
from battletable_ai.red_cliffs.winning import WinChance
from battletable_games.red_cliffs.rules import Rules
from battletable_games.red_cliffs.view import Phase, RedCliffsView
from battletable_games.state import Event

_EFFORT = {Phase.LEFTOVERS: 0.4, Phase.BEAUTY: 0.4, Phase.TARGET: 0.6, Phase.PENG: 0.6}


class RedCliffsMind(Mind[RedCliffsView]):
    def __init__(self) -> None:
        self.simulations = {"easy": 24, "normal": 1500, "hard": 12000}

    def worlds(self, view: RedCliffsView, history: Sequence[Event]) -> RedCliffsWorlds:
        return RedCliffsWorlds(view, history)

    def policy(self, view: RedCliffsView) -> RedCliffsPolicy:
        win_chance = WinChance(view.rules, view.seats, view.sides, WINNING)
        return RedCliffsPolicy(_tastes(view.rules), win_chance, view.turn)

    def greedy(self, view: RedCliffsView, moves: Sequence[int]) -> int:
        return Greedy(view).choose(moves)

    def effort(self, view: RedCliffsView) -> float:
        return _EFFORT.get(view.phase, 1.0)


@lru_cache(maxsize=16)
def _tastes(rules: Rules) -> Tastes:
    return Tastes(rules, POLICY)


MIND = RedCliffsMind()
