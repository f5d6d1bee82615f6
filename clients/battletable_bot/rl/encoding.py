"""What a game supplies so that it can be learned. Each game's file here has an `ENCODING`.

Trained policies depend on every index, so an encoding that has been released never changes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Generic, TypeAlias

import numpy as np
from numpy.typing import NDArray

from battletable_games.game import ViewT
from battletable_games.manifest import find_manifest
from battletable_games.state import Event


class Layout:
    """Named blocks of indices, one after another."""

    def __init__(self, **sizes: int) -> None:
        self.sizes = sizes
        self.starts = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
        self.size = sum(sizes.values())


class Features:
    """Writes into an array of zeros, by the blocks of a layout."""

    def __init__(self, layout: Layout, array: NDArray[np.float32]) -> None:
        self._layout = layout
        self._array = array

    def put(self, block: str, values: Sequence[float], offset: int = 0) -> None:
        start = self._layout.starts[block] + offset
        self._array[start : start + len(values)] = values

    def count(self, block: str, indices: Iterable[int], offset: int = 0) -> None:
        start = self._layout.starts[block] + offset
        for index in indices:
            self._array[start + index] += 1

    def row(self, block: str, number: int, layout: "Layout") -> "Features":
        """One of the equal parts of a block, which each have that layout."""
        start = self._layout.starts[block] + number * layout.size
        return Features(layout, self._array[start : start + layout.size])


class Encoding(ABC, Generic[ViewT]):
    """Both layouts are the same at every table of the game, whatever its shape and rules."""

    features: Layout
    actions: Layout

    @abstractmethod
    def write(self, view: ViewT, history: Sequence[Event], features: Features) -> None:
        """Numbers from 0 to about 1, or counts of cards."""

    @abstractmethod
    def actions_of(self, move: int, view: ViewT) -> tuple[int, ...]:
        """The actions that make up the move. No option's actions begin with all of another's."""


AnyEncoding: TypeAlias = Encoding[Any]


@cache
def find_encoding(game_id: str) -> AnyEncoding:
    encoding: AnyEncoding = find_manifest(game_id).load("battletable_bot.rl.{}:ENCODING")
    return encoding
