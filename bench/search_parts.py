"""Our own search with one part taken out, to show what that part is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from battletable_ai.arena.entrants import Bot, Chooser
from battletable_ai.battle_of import BattleOfAI
from battletable_ai.bots import choose_within
from battletable_ai.game_ai import AnyGameAI
from battletable_ai.red_cliffs import GAME_AI, Horizon, RedCliffsAI
from battletable_ai.red_cliffs.engine.sampling import RedCliffsWorlds
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.manifest import Shape
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.state import Event


class _Forgetful(RedCliffsAI):
    def worlds(self, view: RedCliffsView, history: Sequence[Event]) -> RedCliffsWorlds:
        return super().worlds(view, ())


class _Unmixed(BattleOfAI):
    def mixing(self, view: BattleView) -> float:
        return 0.0


#: By game and part, the `GameAI` that lacks it.
PARTS: dict[str, dict[str, AnyGameAI]] = {
    "red-cliffs": {
        "card counting": _Forgetful(GAME_AI.weights),
        "the further turn": RedCliffsAI(GAME_AI.weights, Horizon.THIS_TURN),
    },
    "battle-of": {"mixed choices": _Unmixed()},
}


@dataclass(frozen=True)
class Without:
    bot: Bot
    part: str

    @property
    def name(self) -> str:
        return f"the same without {self.part}"

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        seeds = count(seed)
        return lambda decision: choose_within(
            self.bot.level,
            decision,
            next(seeds),
            self.bot.budget(decision),
            PARTS[decision.game.id][self.part],
        )
