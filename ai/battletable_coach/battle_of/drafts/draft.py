"""What all drafts have in common."""

from collections.abc import Sequence

from battletable_coach.battle_of.spots import HAND, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.moves import DONE, kind_of, move_of
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.prose import (
    Prose,
)


class BattleDraft:
    """One way to answer a prompt, as far as it has been picked. This base class picks nothing."""

    #: Whether a pick in `row` replaces the last one, so that a client can step through them.
    aims = False

    def __init__(self, view: BattleView, moves: Sequence[int] = ()) -> None:
        self.view = view
        self.moves = moves
        self.picked: list[Spot] = []
        seat = max(0, view.seat)
        self.own = view.armies[seat].units
        self.enemy = view.armies[1 - seat].units

    @property
    def row(self) -> str:
        """Where the next pick is expected."""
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

    def summary(self) -> str:
        """What sending the plan does, in a few words."""
        return ""

    def prompt(self) -> Prose:
        return ""

    def skip(self) -> int:
        """The move that passes over an optional step. Raises `PickError`."""
        if not self.offered(DONE):
            raise PickError(("You cannot skip this. ", self.prompt()))
        return move_of(DONE)

    def pending_units(self) -> dict[Spot, int]:
        """The cards that the picks would put in lanes."""
        return {}

    def offered(self, kind: int) -> list[int]:
        return [move for move in self.moves if kind_of(move) == kind]
