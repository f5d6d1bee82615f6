"""What a game supplies so that bots can play it. Each game's folder has a `GAME_AI`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from math import inf
from typing import Any, Generic, TypeAlias

from battletable_ai.search.model import Policy, Worlds
from battletable_games.game import ViewT
from battletable_games.manifest import find_manifest
from battletable_games.state import Event


class GameAI(ABC, Generic[ViewT]):
    """Everything here is made from one seat's view and history, under the rules in that view."""

    #: For `easy`, `normal` and `hard`: the simulations of a decision whose `effort` is 1.
    simulations: Mapping[str, int]
    #: `easy` takes a move that loses this much chance of winning 1/e times as readily.
    carelessness: float = 0.05
    #: No bot at a table searches longer for a decision. For a game whose turns have many.
    most_seconds: float = inf

    @abstractmethod
    def worlds(self, view: ViewT, history: Sequence[Event]) -> Worlds:
        """The history may be empty, for a bot that remembers nothing."""

    @abstractmethod
    def policy(self, view: ViewT) -> Policy: ...

    @abstractmethod
    def greedy(self, view: ViewT, moves: Sequence[int]) -> int:
        """The fixed baseline: a sensible move, with no search, memory or chance."""

    def strongest(self) -> "GameAI[ViewT]":
        """What `hard` and the analysis search with."""
        return self

    def hard_simulations(self, view: ViewT) -> int:
        """For a game in which the cost of one depends on the table."""
        return self.simulations["hard"]

    def prepare(self) -> None:
        """Load now what would otherwise slow the first search."""

    def effort(self, view: ViewT) -> float:
        """The share of a level's budget that this decision deserves, above 0 and at most 1."""
        return 1.0

    def mixing(self, view: ViewT) -> float:
        """Like `carelessness`, for every level: above 0 where a fixed choice would be a tell."""
        return 0.0


AnyGameAI: TypeAlias = GameAI[Any]


@cache
def find_ai(game_id: str) -> AnyGameAI:
    """Loaded on first use, so a worker builds only its own game's tables."""
    ai: AnyGameAI = find_manifest(game_id).load("battletable_ai.{}:GAME_AI")
    return ai
