"""The positions of self-play games, and the chances that a network should learn for them."""

from typing import Final, final

from battletable_ai.search.ratings import chance_of

# TD(λ): a position's target is this much the next one's target, and the rest its rating.
_LAMBDA: Final = 0.7


@final
class Experience:
    def __init__(self) -> None:
        self.rows: Final[list[bytes]] = []
        #: For each row: the part of its rating that is not the network's, and its target.
        self.guesses: Final[list[float]] = []
        self.targets: Final[list[float]] = []


@final
class Trace:
    """The positions that one seat passes through in one game."""

    def __init__(self, experience: Experience) -> None:
        self._experience = experience
        self._places: list[int] = []
        self._chances: list[float] = []
        self._regrets: list[float] = []
        #: The chance that exploring has cost the seat since its last position.
        self.regret = 0.0

    def add(self, row: bytes, rating: float, guess: float) -> None:
        experience = self._experience
        self._places.append(len(experience.rows))
        self._chances.append(chance_of(rating))
        self._regrets.append(self.regret)
        self.regret = 0.0
        experience.rows.append(row)
        experience.guesses.append(guess)
        experience.targets.append(0.0)

    def end(self, outcome: float) -> None:
        """What exploring cost is not held against the positions before it."""
        target = outcome + self.regret
        for index in range(len(self._places) - 1, -1, -1):
            self._experience.targets[self._places[index]] = target
            chance = self._chances[index]
            target = chance + self._regrets[index] + _LAMBDA * (target - chance)
