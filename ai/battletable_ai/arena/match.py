"""A match and its pairing: each deal is played once from every rotation of the seats."""

import hashlib
from dataclasses import dataclass
from typing import Any

from battletable.v1 import table_pb2
from battletable_ai.arena.players import Player
from battletable_games.errors import SetupError
from battletable_games.game import Setup
from battletable_games.registry import find_game


@dataclass(frozen=True)
class Fixture:
    """One game of a match."""

    deal: int
    #: Below 2**31, and the same for every game of the deal.
    seed: int
    #: For each side, the index of its player.
    players: tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    fixture: Fixture
    #: The index of a player; None after a draw, or a forfeit that leaves several sides.
    winner: int | None
    #: The index of the player who forfeited, and why.
    forfeit: tuple[int, str] | None = None


@dataclass(frozen=True)
class Match:
    """Plain data, so that it pickles."""

    game_id: str
    #: One for each side.
    players: tuple[Player, ...]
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
        shape = game.shape(len(self.players) * (self.team_size or 1), self.team_size)
        setup = Setup(shape, game.read_rules(table_pb2.Rules.FromString(self.rules)))
        game.new_state(setup)
        return setup

    def fixtures(self) -> list[Fixture]:
        sides = len(self.players)
        return [
            Fixture(
                deal=number // sides,
                seed=derive_seed(self.seed, number // sides),
                players=tuple((side - number) % sides for side in range(sides)),
            )
            for number in range(self.games)
        ]


def derive_seed(*parts: int) -> int:
    """Neighbouring seeds give unrelated matches, rather than the same deals shifted by one."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=4).digest()) >> 1
