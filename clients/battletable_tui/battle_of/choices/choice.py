"""What all choices have in common."""

from collections.abc import Sequence

from battletable_games.battle_of.engine.moves import kind_of
from battletable_games.battle_of.engine.view import BattleView
from battletable_tui.battle_of.spots import HAND, Spot


class PickError(Exception):
    """A pick that is not allowed. The message says why, to the player."""


class Choice:
    """One way to answer a prompt, as far as it has been picked. This base class picks nothing."""

    #: Whether moving the cursor along `row` picks as it goes, as when aiming.
    follows_cursor = False

    def __init__(self, view: BattleView, moves: Sequence[int] = ()) -> None:
        self.view = view
        self.moves = moves
        self.picked: list[Spot] = []
        seat = max(0, view.seat)
        self.own = view.armies[seat].units
        self.enemy = view.armies[1 - seat].units

    @property
    def row(self) -> str:
        """Where the next pick is expected, which is the row that digits number."""
        return HAND

    def fitting(self) -> list[Spot]:
        """What may be picked next."""
        return []

    def pick(self, spot: Spot) -> None:
        """Pick a spot, or give it up if it is picked. Raises `PickError`."""

    def back(self) -> None:
        del self.picked[-1:]

    def point_along(self, moves: Sequence[int]) -> None:
        """Pick, from nothing, what makes these moves."""

    def plan(self) -> tuple[int, ...]:
        """The moves to send, one for each prompt in turn; none while picks are missing."""
        return ()

    def deed(self) -> str:
        """What sending the plan does, in a few words."""
        return ""

    def prompt(self) -> str:
        return ""

    def ghosts(self) -> dict[Spot, int]:
        """The cards that the picks would put in lanes."""
        return {}

    def offered(self, kind: int) -> list[int]:
        return [move for move in self.moves if kind_of(move) == kind]
