"""A match and its pairing: each deal is played once from every rotation of the seats."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from battletable.v1 import table_pb2
from battletable_ai.arena.entrants import Entrant
from battletable_games.errors import SetupError
from battletable_games.game import Setup
from battletable_games.registry import find_game


@dataclass(frozen=True)
class ScheduledGame:
    """One game of a match."""

    deal: int
    #: Below 2**31, and the same for every game of the deal.
    seed: int
    #: For each side, the index of its entrant.
    entrants: tuple[int, ...]

    def entrant_at(self, seat: int) -> int:
        return self.entrants[seat % len(self.entrants)]

    def seed_for(self, seat: int) -> int:
        return derive_seed(self.seed, seat)

    def won_by(self, seats: Sequence[int]) -> "FinishedGame":
        return FinishedGame(self, self.entrant_at(seats[0]) if seats else None)

    def forfeited_by(self, seat: int, reason: str) -> "FinishedGame":
        loser = self.entrant_at(seat)
        others = [entrant for entrant in self.entrants if entrant != loser]
        return FinishedGame(self, others[0] if len(others) == 1 else None, (loser, reason))


@dataclass(frozen=True)
class FinishedGame:
    scheduled: ScheduledGame
    #: The index of an entrant; None after a draw, or a forfeit that leaves several sides.
    winner: int | None
    #: The index of the entrant who forfeited, and why.
    forfeit: tuple[int, str] | None = None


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

    def setup(self) -> Setup[Any]:
        """Raises a `GameError` if the match cannot be played."""
        if self.games < 1:
            raise SetupError(f"A match needs at least 1 game, not {self.games}.")
        game = find_game(self.game_id)
        shape = game.shape(len(self.entrants) * (self.team_size or 1), self.team_size)
        setup = Setup(shape, game.read_rules(table_pb2.Rules.FromString(self.rules)))
        game.new_state(setup)
        return setup

    def schedule(self) -> list[ScheduledGame]:
        sides = len(self.entrants)
        return [
            ScheduledGame(
                deal=number // sides,
                seed=derive_seed(self.seed, number // sides),
                entrants=tuple((side - number) % sides for side in range(sides)),
            )
            for number in range(self.games)
        ]


def derive_seed(*parts: int) -> int:
    """Neighbouring seeds give unrelated matches, rather than the same deals shifted by one."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=4).digest()) >> 1
