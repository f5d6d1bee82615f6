"""What the seats of a simulated game were told.

Events cost more to make than the moves themselves, and a playout reads none. So a world only logs
its moves, and they are played again here when somebody asks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from battletable.v1 import update_pb2
from battletable.v1.table_pb2 import Table
from battletable_ai.search.rng import Rng
from battletable_ai.search.simulation import end_pauses
from battletable_bot.view import View
from battletable_games.decision import Decision
from battletable_games.game import AnyGame
from battletable_games.messages import WholeUpdates, write_events
from battletable_games.state import Event, Notice, State, events_for

Log: TypeAlias = list[tuple[int, int]]


@dataclass
class Origin:
    """Where a world and all its copies began."""

    game: AnyGame
    #: Never played on.
    state: State
    seed: int
    #: What it was sampled from. None for a new game.
    view: View | None = None

    @cached_property
    def table(self) -> Table:
        if self.view is not None:
            return self.view.table
        names = [f"Seat {seat}" for seat in range(self.state.seats)]
        undealt = Decision(self.game, self.state.view(0), (), ())
        return WholeUpdates(names, self.state.sides).write(undealt).table

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.table.seats]


class History:
    def __init__(self, origin: Origin, log: Log) -> None:
        self.origin = origin
        self._log = log
        #: What was told before the first move, and then after each.
        self._notices: list[list[Notice]] = []
        #: By seat: its events, and how many there were before the first move and after each.
        self._told: dict[int, tuple[list[Event], list[int]]] = {}
        self._written: dict[int, update_pb2.Update] = {}

    def events(self, seat: int, moves_made: int) -> list[Event]:
        source = self._source_for(seat)
        earlier = () if source is None else source._decision.history
        return [*earlier, *self._own_events(seat, moves_made)]

    def messages(self, seat: int, moves_made: int) -> Sequence[update_pb2.Event]:
        origin, events = self.origin, self._own_events(seat, moves_made)
        written = self._written.setdefault(seat, update_pb2.Update())
        rules = origin.state.view(seat).rules
        write_events(origin.game, events[len(written.events) :], rules, origin.names, written)
        source = self._source_for(seat)
        return [*(() if source is None else source.events), *written.events[: len(events)]]

    def _source_for(self, seat: int) -> View | None:
        """The past is known for one seat alone, and it holds that seat's secrets."""
        view = self.origin.view
        return view if view is not None and view.seat == seat else None

    def _own_events(self, seat: int, moves_made: int) -> list[Event]:
        events, counts = self._told.setdefault(seat, ([], []))
        for number in range(len(counts), moves_made + 1):
            if number == len(self._notices):
                self._replay_next()
            events += events_for(seat, self._notices[number])
            counts.append(len(events))
        return events[: counts[moves_made]]

    @cached_property
    def _replay(self) -> tuple[State, Rng]:
        return self.origin.state.copy(), Rng(self.origin.seed)

    def _replay_next(self) -> None:
        state, chance = self._replay
        notices = state.notices = []
        if self._notices:
            state.apply(*self._log[len(self._notices) - 1], chance)
        end_pauses(state, chance)
        self._notices.append(notices)
