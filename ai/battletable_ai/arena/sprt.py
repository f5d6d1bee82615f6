"""Stops a match once it is clear whether its first entrant wins more or less than its share.

Two sequential probability ratio tests run side by side (Sobel and Wald): an even share against
`MARGIN` more, and against `MARGIN` less. So equal bots are called equal, not one of them better.
Each test uses the normal approximation, with a deal as one observation.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import log
from typing import Literal, TypeAlias

from battletable_ai.arena.match import FinishedGame

Finding: TypeAlias = Literal["stronger", "weaker", "even"]

MARGIN = 0.05
# The chances that one test finds a difference where there is none, and misses one of `MARGIN`.
_FALSE_ALARM, _MISS = 0.025, 0.05
_FOUND, _RULED_OUT = log((1 - _MISS) / _FALSE_ALARM), log(_MISS / (1 - _FALSE_ALARM))


class Sprt:
    def __init__(self, sides: int) -> None:
        #: None until the result is clear.
        self.finding: Finding | None = None
        self._sides = sides
        self._deals, self._sum, self._squares = 0, 0.0, 0.0
        #: The differences that have not been ruled out.
        self._open: dict[Finding, float] = {"stronger": MARGIN, "weaker": -MARGIN}

    def until_clear(self, finished: Iterable[FinishedGame]) -> Iterator[FinishedGame]:
        """Whole deals in their order, since the games that end first are no fair sample."""
        deals: defaultdict[int, list[FinishedGame]] = defaultdict(list)
        for game in finished:
            deals[game.scheduled.deal].append(game)
            while len(deals[self._deals]) == self._sides:
                games = deals.pop(self._deals)
                yield from games
                self.add_deal(sum(each.shares()[0] for each in games) / self._sides)
                if self.finding is not None:
                    return
        yield from (game for games in deals.values() for game in games)

    def add_deal(self, share: float) -> None:
        lead = share - 1 / self._sides
        self._deals += 1
        self._sum += lead
        self._squares += lead**2
        # Two imagined deals at each extreme keep a few like results from seeming certain.
        variance = (self._squares - self._sum**2 / self._deals + 4 * 0.5**2) / (self._deals + 4)
        for finding, difference in list(self._open.items()):
            evidence = difference * (self._sum - self._deals * difference / 2) / variance
            if evidence >= _FOUND:
                self.finding = finding
                return
            if evidence <= _RULED_OUT:
                del self._open[finding]
        if not self._open:
            self.finding = "even"
