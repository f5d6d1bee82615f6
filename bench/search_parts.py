"""Our own search with one part taken out, to show what that part is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from battletable_ai.arena.players import Bot, Chooser
from battletable_ai.battle_of import BattleMind
from battletable_ai.bots import choose_within
from battletable_ai.mind import AnyMind
from battletable_ai.red_cliffs import MIND, Horizon, RedCliffsMind
from battletable_ai.red_cliffs.sampling import RedCliffsWorlds
from battletable_games.battle_of.view import BattleView
from battletable_games.red_cliffs.view import RedCliffsView
from battletable_games.state import Event, State


class _Forgetful(RedCliffsMind):
    def worlds(self, view: RedCliffsView, history: Sequence[Event]) -> RedCliffsWorlds:
        return super().worlds(view, ())


class _Unmixed(BattleMind):
    def mixing(self, view: BattleView) -> float:
        return 0.0


#: By game and part, the mind that lacks it.
PARTS: dict[str, dict[str, AnyMind]] = {
    "red-cliffs": {
        "card counting": _Forgetful(MIND.weights),
        "the further turn": RedCliffsMind(MIND.weights, Horizon.THIS_TURN),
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

    def sit(self, seat: int, seed: int, state: State) -> Chooser:
        seeds = count(seed)
        return lambda decision: choose_within(
            self.bot.level,
            decision,
            next(seeds),
            self.bot.budget(decision.game.id),
            PARTS[decision.game.id][self.part],
        )
