"""The positions of self-play games, and the chances that a network should learn for them."""

from typing import Final, final

from battletable_ai.search.ratings import chance_of


@final
class Experience:
    def __init__(self) -> None:
        self.rows: Final[list[bytes]] = []
        #: For each row: the part of its rating that is not the network's, and its target.
        self.guesses: Final[list[float]] = []
        self.targets: Final[list[float]] = []

    def add(self, row: bytes, guess: float, target: float) -> None:
        self.rows.append(row)
        self.guesses.append(guess)
        self.targets.append(target)


@final
class Trace:
    """The positions that one seat passes through in one game, for TD(λ) with λ = 1 - `trust`."""

    def __init__(self, experience: Experience, trust: float) -> None:
        """A position's target is by `trust` the next one's rating, and else that one's target."""
        self._experience = experience
        self._trust = trust
        self._places: list[int] = []
        self._chances: list[float] = []
        self._regrets: list[float] = []
        self._trusts: list[float] = []
        #: The chance that exploring has cost the seat since its last position.
        self.regret = 0.0

    def add(self, row: bytes, rating: float, guess: float) -> None:
        self._places.append(len(self._experience.rows))
        self._chances.append(chance_of(rating))
        self._regrets.append(self.regret)
        self._trusts.append(self._trust)
        self.regret = 0.0
        self._experience.add(row, guess, 0.0)

    def trust_last(self) -> None:
        """Have the positions before the last one learn its rating, with none of the later luck."""
        self._trusts[-1] = 1.0

    def end(self, outcome: float) -> None:
        """What exploring cost is not held against the positions before it."""
        target = outcome + self.regret
        for index in range(len(self._places) - 1, -1, -1):
            self._experience.targets[self._places[index]] = target
            target += self._regrets[index] + self._trusts[index] * (self._chances[index] - target)
