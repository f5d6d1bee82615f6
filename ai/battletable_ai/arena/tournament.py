"""All play all: any number of entrants, a table's worth at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from math import comb
from random import Random

from battletable_ai.arena.match import Match, ScheduledGame, derive_seed, rotated
from battletable_games.errors import SetupError

MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Tournament(Match):
    """Every two entrants share `games` games: exactly at two sides, and at least at more.

    It goes in rounds, in each of which every pair meets, so that it is fair wherever it stops.
    A deal follows from its round and its players' names, so more games, and at two sides more
    entrants, leave the earlier games as they were.
    """

    sides_a_table: int = 2

    @property
    def sides(self) -> int:
        return self.sides_a_table

    def schedule(self) -> list[ScheduledGame]:
        entrants = len(self.entrants)
        name, times = Counter(entrant.name for entrant in self.entrants).most_common(1)[0]
        if times > 1:
            raise SetupError(f"Two players are called {name!r}. Give one a name, with NAME=.")
        if entrants < self.sides:
            raise SetupError(f"A table has {self.sides} sides, and there are {entrants} players.")
        if (least := self.games * comb(entrants, 2) // comb(self.sides, 2)) > MOST_GAMES:
            raise SetupError(f"That is {least:,} games in all, and the limit is {MOST_GAMES:,}.")
        schedule = [
            rotated(deal, seed, table, rotation)
            for deal, (seed, table, games) in enumerate(self._deals())
            for rotation in range(games)
            if self.only_deal in (None, deal)
        ]
        if not schedule:
            raise SetupError("This tournament does not have that many deals.")
        return schedule

    def _deals(self) -> Iterator[tuple[int, list[int], int]]:
        """Each deal's seed, its entrants, and from how many rotations it is played."""
        names = [entrant.name for entrant in self.entrants]
        everyone = sorted(range(len(names)), key=names.__getitem__)
        met: Counter[tuple[int, ...]] = Counter()
        rng = Random(self.seed)
        for before in range(0, self.games, self.sides):
            games = min(self.sides, self.games - before)
            pairs = list(combinations(everyone, 2))
            rng.shuffle(pairs)
            for pair in pairs:
                if met[pair] >= before + games:
                    continue
                table = list(pair)
                while len(table) < self.sides:
                    others = [entrant for entrant in everyone if entrant not in table]
                    rng.shuffle(others)
                    table.append(min(others, key=lambda new: sum(met[new, old] for old in table)))
                seed = derive_seed(self.seed, before, *(names[entrant] for entrant in table))
                Random(seed).shuffle(table)  # Whom one sits after matters too.
                met.update(dict.fromkeys(permutations(table, 2), games))
                yield seed, table, games
