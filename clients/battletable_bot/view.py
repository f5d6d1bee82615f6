"""What a bot is shown. Nothing else in this package names each game's messages."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from battletable.v1.battle_of_pb2 import BattleOfView
from battletable.v1.red_cliffs_pb2 import RedCliffsView
from battletable.v1.table_pb2 import Table
from battletable.v1.update_pb2 import Event, Update
from battletable_ai.game_ai import find_ai
from battletable_ai.search.model import Worlds
from battletable_games.decision import Decision
from battletable_games.messages import read_decision
from battletable_games.registry import find_game

if TYPE_CHECKING:
    from battletable_bot.world import World


class View:
    """All that the bot's seat may know, as the protocol's messages."""

    def __init__(self, seat: int, whole_update: Update) -> None:
        self._seat = seat
        self._update = whole_update

    @property
    def game(self) -> str:
        """`red-cliffs` or `battle-of`."""
        return self._update.table.game

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def red_cliffs(self) -> RedCliffsView:
        """The position, in that game. Empty in any other."""
        return self._update.red_cliffs

    @property
    def battle_of(self) -> BattleOfView:
        """The position, in that game. Empty in any other."""
        return self._update.battle_of

    @property
    def table(self) -> Table:
        """The seats, the teams and the rules."""
        return self._update.table

    @property
    def events(self) -> Sequence[Event]:
        """Every event that the seat was told, oldest first."""
        return self._update.events

    def sample_world(self, rng: Random) -> "World":
        """A whole game that agrees with this view, with the hidden cards guessed by `rng`."""
        from battletable_bot.world import sample_world  # That module builds on this one.

        return sample_world(self, rng)

    @cached_property
    def _decision(self) -> Decision:
        """The same knowledge in the rules' own terms, for the rest of this package."""
        return read_decision(find_game(self.game), self._update)

    @cached_property
    def _worlds(self) -> Worlds:
        return find_ai(self.game).worlds(self._decision.view, self._decision.history)

    def __reduce__(self) -> tuple[object, ...]:
        # Compiled objects do not pickle, so only the messages go.
        return View, (self.seat, self._update)
