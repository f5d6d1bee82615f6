"""A record, played through once, so that any moment can be shown to any viewer."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from battletable_games.playthrough import SceneBuilder
from battletable_games.records.record import Record
from battletable_games.scene import AnyScene, LogEntry
from battletable_games.state import SPECTATOR, events_for


class RoundAndTurn(NamedTuple):
    """From the `round` and the `turn` of a game's view. Either is 0 where there is none."""

    round: int
    turn: int

    def __str__(self) -> str:
        parts = [f"{name} {number}" for name, number in self._asdict().items() if number]
        return ", ".join(parts).capitalize() or "The start"


class Timeline:
    """A moment is the number of the step that led to it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._transitions = list(record.transitions())
        views = (transition.state.view(SPECTATOR) for transition in self._transitions)
        self.dates = [RoundAndTurn(view.round, view.turn) for view in views]
        self.last = len(self._transitions) - 1
        self._histories: dict[int, tuple[tuple[LogEntry, ...], list[int]]] = {}

    def stops(self, viewer: int, open_hands: bool) -> list[int]:
        """The moments that differ, for this viewer, from the one before."""
        return [
            moment
            for moment, step in enumerate(self._transitions)
            if open_hands
            or moment in (0, self.last)
            or step.step.seat == viewer
            or events_for(viewer, step.notices)
        ]

    def turn_starts(self) -> list[int]:
        return _changes(self.dates)

    def round_starts(self) -> list[int]:
        return _changes([date.round for date in self.dates])

    def decisions(self, seat: int) -> list[int]:
        """The moments just before the seat chose among several moves."""
        return [moment for moment in range(self.last) if self.is_decision(moment, seat)]

    def is_decision(self, moment: int, seat: int) -> bool:
        state = self._transitions[moment].state
        return self.moves_next(moment, seat) and len(state.moves(seat)) > 1

    def moves_next(self, moment: int, seat: int) -> bool:
        return moment < self.last and self._transitions[moment + 1].step.seat == seat

    def move_after(self, moment: int) -> int:
        return self.record.game.parse_move(self._transitions[moment + 1].step.move)

    def scene(
        self, moment: int, viewer: int, *, asking: bool = False, open_hands: bool = False
    ) -> AnyScene:
        history, counts = self._history(viewer)
        state = self._transitions[moment].state
        scene = self._scene_builder(viewer).scene(state, asking=asking, open_hands=open_hands)
        return replace(
            scene,
            history=history[: counts[moment + 1]],
            fresh=counts[moment + 1] - counts[moment],
            replayed=True,
            prompt=scene.prompt and replace(scene.prompt, id=moment + 1),
        )

    def _scene_builder(self, viewer: int) -> SceneBuilder:
        return SceneBuilder(self.record.game, self.record.setup.rules, self.record.names, viewer)

    def _history(self, viewer: int) -> tuple[tuple[LogEntry, ...], list[int]]:
        """All that a viewer was told, and how much of it came before each step."""
        if viewer not in self._histories:
            steps = self._transitions
            notices = [notice for step in steps for notice in step.notices]
            history = (
                self._scene_builder(viewer).scene(steps[-1].state, notices, asking=False).history
            )
            counts = accumulate((len(events_for(viewer, s.notices)) for s in steps), initial=0)
            self._histories[viewer] = history, list(counts)
        return self._histories[viewer]


def next_among(moments: Sequence[int], now: int, direction: int) -> int | None:
    """The nearest of these moments after `now`, or with a negative direction before it."""
    index = bisect_right(moments, now) if direction > 0 else bisect_left(moments, now) - 1
    return moments[index] if 0 <= index < len(moments) else None


def _changes(values: Sequence[object]) -> list[int]:
    return [n for n, value in enumerate(values) if n == 0 or value != values[n - 1]]
