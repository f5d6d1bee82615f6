"""Where the chance of a real game comes from: the system, a seed, or a record."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from battletable_games.chance import Chance
from battletable_games.errors import PlaybackError


class ChanceResult(NamedTuple):
    """What chance gave: a shuffle's whole order, or the one item that was picked."""

    purpose: str
    items: tuple[int, ...]


class SystemChance(Chance):
    """The operating system's randomness, which no player can predict."""

    def shuffle(self, purpose: str, items: list[int]) -> None:
        random.SystemRandom().shuffle(items)

    def pick(self, purpose: str, items: list[int]) -> int:
        return random.SystemRandom().choice(items)


class SeededChance(Chance):
    """Repeatable chance.

    A result depends only on the seed, the purpose, how often that purpose was `used` before, and
    the items in any order. So a restarted server can carry on a seeded game from its journal.
    """

    def __init__(self, seed: int, used: Iterable[str] = ()) -> None:
        self._seed = seed
        self._used = Counter(used)

    def shuffle(self, purpose: str, items: list[int]) -> None:
        items.sort()
        self._next_stream(purpose).shuffle(items)

    def pick(self, purpose: str, items: list[int]) -> int:
        return self._next_stream(purpose).choice(sorted(items))

    def _next_stream(self, purpose: str) -> random.Random:
        self._used[purpose] += 1
        return random.Random(f"{self._seed}/{purpose}/{self._used[purpose]}")


class RecordingChance(Chance):
    """Passes on another source's results, and keeps them."""

    def __init__(self, source: Chance) -> None:
        self._source = source
        self.outcomes: list[ChanceResult] = []

    def shuffle(self, purpose: str, items: list[int]) -> None:
        self._source.shuffle(purpose, items)
        self.outcomes.append(ChanceResult(purpose, tuple(items)))

    def pick(self, purpose: str, items: list[int]) -> int:
        item = self._source.pick(purpose, items)
        self.outcomes.append(ChanceResult(purpose, (item,)))
        return item


class PlaybackChance(Chance):
    """Gives recorded results again, and refuses any that the game cannot have had."""

    def __init__(self, outcomes: Iterable[ChanceResult]) -> None:
        self._outcomes = iter(outcomes)

    def shuffle(self, purpose: str, items: list[int]) -> None:
        order = self._next_items(purpose)
        if sorted(order) != sorted(items):
            raise PlaybackError(
                f"the '{purpose}' shuffle is not of the {len(items)} cards that were shuffled"
            )
        items[:] = order

    def pick(self, purpose: str, items: list[int]) -> int:
        picked = self._next_items(purpose)
        if len(picked) != 1 or picked[0] not in items:
            raise PlaybackError(f"the '{purpose}' lot is not one that could be drawn")
        return picked[0]

    def require_used_up(self) -> None:
        if (extra := next(self._outcomes, None)) is not None:
            raise PlaybackError(f"the game draws no '{extra.purpose}' here")

    def _next_items(self, purpose: str) -> tuple[int, ...]:
        outcome = next(self._outcomes, None)
        if outcome is None or outcome.purpose != purpose:
            raise PlaybackError(f"the game draws a '{purpose}' here, which is not recorded")
        return outcome.items
