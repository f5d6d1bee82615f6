"""A seat's view of a simulated game, whose messages are written only when they are read."""

from collections.abc import Sequence
from functools import cached_property

from battletable.v1.table_pb2 import Table
from battletable.v1.update_pb2 import Event, Update
from battletable_bot.view import View
from battletable_bot.world_history import History
from battletable_games.decision import Decision
from battletable_games.messages import OpenPrompt, write_position
from battletable_games.state import State


class WorldView(View):
    def __init__(self, state: State, seat: int, moves: list[int], history: History, made: int):
        self._seat = seat
        self._history = history
        self._moves_made = made
        # Taken now, since the world goes on.
        self._position = state.view(seat)
        self._prompt = OpenPrompt(made + 1, bool(moves) and state.is_interrupt(seat), moves)

    @property
    def game(self) -> str:
        return self._history.origin.game.id

    @property
    def table(self) -> Table:
        return self._history.origin.table

    @cached_property
    def events(self) -> Sequence[Event]:
        return self._history.messages(self._seat, self._moves_made)

    @cached_property
    def _update(self) -> Update:  # type: ignore[override]
        """Without the table and the events."""
        origin, update = self._history.origin, Update()
        prompt = self._prompt if self._prompt.moves else None
        write_position(origin.game, self._position, origin.names, update, prompt)
        return update

    @cached_property
    def _decision(self) -> Decision:
        game, prompt = self._history.origin.game, self._prompt
        events = self._history.events(self._seat, self._moves_made)
        return Decision(game, self._position, events, prompt.moves, prompt.interrupt)

    def __reduce__(self) -> tuple[object, ...]:
        whole = Update(table=self.table, events=self.events)
        whole.MergeFrom(self._update)
        return View, (self._seat, whole)
