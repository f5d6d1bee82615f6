"""Who can take a side in the arena."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol, TypeAlias

from battletable_ai.bots import choose_within, level_simulations
from battletable_ai.levels import BASELINES, Budget, check_level
from battletable_games.decision import Decision
from battletable_games.errors import GameError, SetupError
from battletable_games.manifest import Shape

Chooser: TypeAlias = Callable[[Decision], int]

_BUDGET = re.compile(r"([0-9]{1,9})(ms)?")
_NO_LIMIT = 10**9


class ForfeitError(GameError):
    """From a `Chooser`: its side loses this game, and the match goes on."""

    def __init__(self, reason: str, trace: str = "") -> None:
        super().__init__(reason)
        self.trace = trace


class OutsideChooser(ABC):
    """A `Chooser` that runs somebody's own code, and has to be told when its game ends."""

    @abstractmethod
    def __call__(self, decision: Decision) -> int: ...

    @abstractmethod
    def game_over(self, last: Decision, winners: Sequence[int]) -> None:
        """`last` has no moves."""

    @abstractmethod
    def leave(self) -> str:
        """Called however the game ends. Gives what the code printed."""


class Entrant(Protocol):
    """Whoever plays one side of a match. It must pickle, to reach another process or machine."""

    @property
    def name(self) -> str: ...

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        """What answers one seat's decisions in one game."""


@dataclass(frozen=True)
class Bot:
    """One of our levels, with its own budget or with one of these for a full decision."""

    level: str
    simulations: int | None = None
    #: Of this thread's CPU time, so that neither a busy machine nor other threads weaken the bot.
    milliseconds: int | None = None
    #: Shown in place of the level and budget.
    alias: str = ""

    @property
    def name(self) -> str:
        if self.alias:
            return self.alias
        if self.milliseconds is not None:
            return f"{self.level}:{self.milliseconds}ms"
        return self.level if self.simulations is None else f"{self.level}:{self.simulations}"

    def budget(self, decision: Decision) -> Budget:
        if self.milliseconds is not None:
            return Budget(_NO_LIMIT, self.milliseconds / 1000, time.thread_time)
        return Budget(self.simulations or level_simulations(self.level, decision))

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        seeds = count(seed)
        return lambda decision: choose_within(
            self.level, decision, next(seeds), self.budget(decision)
        )


def parse_bot(text: str) -> Bot:
    """`hard`, or with a budget for each decision: `hard:500` simulations, or `hard:50ms`."""
    level, colon, budget = text.strip().partition(":")
    check_level(level)
    if not colon:
        return Bot(level)
    if level in BASELINES:
        raise SetupError(f"{level} does not search, so it takes no budget.")
    found = _BUDGET.fullmatch(budget)
    if found is None or int(found[1]) == 0:
        raise SetupError(
            f"{budget!r} is not a budget. Give simulations or time above 0, "
            f"as in {level}:500 or {level}:50ms."
        )
    return Bot(level, milliseconds=int(found[1])) if found[2] else Bot(level, int(found[1]))
