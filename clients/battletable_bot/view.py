"""What a bot's function is shown."""

from collections.abc import Sequence

from battletable.v1.battle_of_pb2 import BattleOfView
from battletable.v1.red_cliffs_pb2 import RedCliffsView
from battletable.v1.table_pb2 import Table
from battletable.v1.update_pb2 import Event, Update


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
