"""A match and its pairing: each deal is played once from every rotation of the seats."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from battletable.v1 import table_pb2
from battletable_ai.arena.entrants import Entrant
from battletable_games.errors import SetupError
from battletable_games.game import Setup
from battletable_games.registry import find_game


@dataclass(frozen=True)
class ScheduledGame:
    """One game of a match."""

    #: Counts from 0, and is shown counting from 1.
    deal: int
    #: Below 2**31, and the same for every game of the deal.
    seed: int
    #: For each side, the index of its entrant.
    entrants: tuple[int, ...]
    #: Which of the deal's games this is, from 0.
    rotation: int = 0

    def entrant_at(self, seat: int) -> int:
        return self.entrants[seat % len(self.entrants)]

    def seed_for(self, seat: int) -> int:
        return derive_seed(self.seed, seat)


@dataclass(frozen=True)
class Forfeit:
    entrant: int
    reason: str
    seat: int = field(default=0, compare=False)
    trace: str = field(default="", compare=False)
    #: The place of the failed decision among the seat's in the record, from 0, if that is known.
    decision: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class FinishedGame:
    scheduled: ScheduledGame
    #: The index of an entrant; None after a draw.
    winner: int | None
    forfeits: tuple[Forfeit, ...] = ()
    #: Each seat that printed something, with its text.
    output: tuple[tuple[int, str], ...] = field(default=(), compare=False)
    #: The text of a record file, in a match that is `recorded`.
    record: str = field(default="", compare=False)

    def shares(self) -> dict[int, float]:
        """Of the win, by entrant. Those who did not forfeit share a game that had no winner."""
        left = {*self.scheduled.entrants} - {forfeit.entrant for forfeit in self.forfeits}
        sharing = left if self.winner is None else {self.winner}
        return {each: (each in sharing) / len(sharing) for each in self.scheduled.entrants}


@dataclass(frozen=True)
class Match:
    """Plain data, so that it pickles."""

    game_id: str
    #: One for each side.
    entrants: tuple[Entrant, ...]
    games: int
    seed: int = 0
    team_size: int = 1
    #: A serialized `Rules` message; empty for the defaults.
    rules: bytes = b""
    #: Whether each finished game comes with its record.
    recorded: bool = False
    #: Play this deal alone.
    only_deal: int | None = None

    @property
    def sides(self) -> int:
        return len(self.entrants)

    def setup(self) -> Setup[Any]:
        """Raises a `GameError` if the match cannot be played."""
        if self.games < 1:
            raise SetupError(f"A match needs at least 1 game, not {self.games}.")
        game = find_game(self.game_id)
        shape = game.shape(self.sides * (self.team_size or 1), self.team_size)
        setup = Setup(shape, game.read_rules(table_pb2.Rules.FromString(self.rules)))
        game.new_state(setup)
        return setup

    def schedule(self) -> list[ScheduledGame]:
        """A deal's games are next to each other."""
        sides = self.sides
        first, games = (
            (0, self.games) if self.only_deal is None else (self.only_deal * sides, sides)
        )
        return [
            rotated(deal, derive_seed(self.seed, deal), range(sides), rotation)
            for deal, rotation in (divmod(first + number, sides) for number in range(games))
        ]


def rotated(deal: int, seed: int, entrants: Sequence[int], rotation: int) -> ScheduledGame:
    seated = tuple(entrants[side - rotation] for side in range(len(entrants)))
    return ScheduledGame(deal, seed, seated, rotation)


def derive_seed(*parts: int | str) -> int:
    """Neighbouring seeds give unrelated matches, rather than the same deals shifted by one."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=4).digest()) >> 1
