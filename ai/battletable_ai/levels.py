"""The bots' levels, and how much a search may spend."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from battletable_games.errors import SetupError

BASELINES = ("random", "greedy")
SEARCHING_LEVELS = ("easy", "normal", "hard")
#: The searching levels from the weakest, then the baselines.
LEVELS = (*SEARCHING_LEVELS, *BASELINES)

_USUAL_SECONDS = {"normal": 0.3, "hard": 1.0}


@dataclass(frozen=True, slots=True)
class Budget:
    """A search stops at whichever limit comes first. Without `seconds` it is repeatable."""

    simulations: int
    seconds: float | None = None
    #: What `seconds` are counted on.
    clock: Callable[[], float] = time.monotonic

    def __post_init__(self) -> None:
        if self.simulations < 1:
            raise SetupError(f"A search needs at least 1 simulation, not {self.simulations}.")

    def scaled(self, share: float) -> "Budget":
        seconds = None if self.seconds is None else self.seconds * share
        return Budget(max(1, round(self.simulations * share)), seconds, self.clock)

    def start(self) -> Callable[[], float]:
        """A function that gives the share of the time that has been spent since this call."""
        seconds, clock = self.seconds, self.clock
        if seconds is None:
            return lambda: 0.0
        if seconds <= 0:
            return lambda: 1.0
        started = clock()
        return lambda: (clock() - started) / seconds


def check_level(level: str) -> str:
    if level not in LEVELS:
        raise SetupError(f"There is no bot level {level!r}. The levels are {', '.join(LEVELS)}.")
    return level


def usual_seconds(level: str) -> float:
    """The cap on one decision that keeps a level's turns short on a slow or busy machine."""
    return _USUAL_SECONDS.get(check_level(level), 0.15)
