"""A record, played through once, so that any moment can be shown to any viewer."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from battletable.v1.update_pb2 import Update
from battletable_games.messages import write_events
from battletable_games.playthrough import SceneBuilder
from battletable_games.records.record import Mover, Record, credited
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
        self._names = list(record.names_by_step())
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

    def decisions(self, seat: int, player: str | None = None) -> list[int]:
        """The moments just before the seat chose among several moves; or only `player` did."""
        return [
            moment
            for moment in range(self.last)
            if self.is_decision(moment, seat)
            and (player is None or self.record.mover(moment + 1) == Mover(player))
        ]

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
        record, state = self.record, self._transitions[moment].state
        builder = SceneBuilder(record.game, record.setup.rules, self._names[moment], viewer)
        scene = builder.scene(state, asking=asking, open_hands=open_hands)
        return replace(
            scene,
            seats=tuple(
                replace(seat, covered=self._is_covered(seat.number, moment)) for seat in scene.seats
            ),
            history=history[: counts[moment + 1]],
            fresh=counts[moment + 1] - counts[moment],
            winners=record.winners if moment == self.last else None,  # also after a resignation
            replayed=True,
            prompt=scene.prompt and replace(scene.prompt, id=moment + 1),
        )

    def write_events(self, moments: range, viewer: int, update: Update) -> None:
        """As the table sent them."""
        record = self.record
        for moment in moments:
            events = events_for(viewer, self._transitions[moment].notices)
            names = self._names[moment]
            seat, mover = record.credit(moment, self._transitions[moment])
            write_events(record.game, events, record.setup.rules, names, update, seat, mover)

    def _is_covered(self, seat: int, moment: int) -> bool:
        """Whether a stand-in made the seat's latest move."""
        steps = self.record.steps
        latest = next((at for at in range(moment, -1, -1) if steps[at].seat == seat), None)
        mover = None if latest is None else self.record.mover(latest)
        return mover is not None and mover.stand_in

    def _history(self, viewer: int) -> tuple[tuple[LogEntry, ...], list[int]]:
        """All that a viewer was told, and how much of it came before each step."""
        if viewer not in self._histories:
            record, history, counts = self.record, [], [0]
            for moment, step in enumerate(self._transitions):
                seat, mover = record.credit(moment, step)
                for event in events_for(viewer, step.notices):
                    text = record.game.describe_event(
                        event, record.setup.rules, self._names[moment]
                    )
                    history.append(LogEntry(event, credited(text, mover), seat, mover))
                counts.append(len(history))
            self._histories[viewer] = tuple(history), counts
        return self._histories[viewer]


def next_among(moments: Sequence[int], now: int, direction: int) -> int | None:
    """The nearest of these moments after `now`, or with a negative direction before it."""
    index = bisect_right(moments, now) if direction > 0 else bisect_left(moments, now) - 1
    return moments[index] if 0 <= index < len(moments) else None


def _changes(values: Sequence[object]) -> list[int]:
    return [n for n, value in enumerate(values) if n == 0 or value != values[n - 1]]
