"""One moment of a game, as one viewer may know it: all that a client draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias

from battletable_games.decision import Decision
from battletable_games.game import AnyGame, ViewT
from battletable_games.records.record import Mover
from battletable_games.state import SPECTATOR, Event


@dataclass(frozen=True)
class SeatInfo:
    number: int
    side: int
    #: A user's text.
    name: str
    bot: bool = False
    #: Such as "normal", for a bot that the server seated.
    level: str = ""
    away: bool = False
    covered: bool = False

    @property
    def mark(self) -> str:
        """What a board shows beside the name: at most seven cells, and mostly none."""
        return "covered" if self.covered else "away" if self.away else ""


class LogEntry(NamedTuple):
    """An event, and its sentence in the log."""

    #: None for a kind that this version does not know.
    event: Event | None
    text: str
    #: The seat whose move led to the event, and who made that move.
    seat: int | None = None
    mover: Mover | None = None


@dataclass(frozen=True)
class ScenePrompt:
    """A decision that the viewer owes."""

    id: int
    text: str
    moves: tuple[int, ...]
    #: Each move in words.
    labels: tuple[str, ...]
    interrupt: bool = False
    #: By `time.monotonic`. None: no limit.
    deadline: float | None = None

    def label(self, move: int) -> str:
        return self.labels[self.moves.index(move)]


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    game: AnyGame
    view: ViewT
    seats: tuple[SeatInfo, ...]
    #: All that the viewer was told, from the first deal on.
    history: tuple[LogEntry, ...] = ()
    #: How many of those came with this scene.
    fresh: int = 0
    prompt: ScenePrompt | None = None
    #: Every seat's view, when a replay shows all hands.
    open_views: tuple[ViewT, ...] = ()
    #: None until the game is over; empty after a draw.
    winners: tuple[int, ...] | None = None
    hints: bool = False
    #: The viewer steps through a finished game, so nothing need stay up for them to read.
    replayed: bool = False

    @property
    def rules(self) -> Any:
        return self.view.rules

    @property
    def seat(self) -> int | None:
        """The viewer's seat, or None for a spectator."""
        return None if self.view.seat == SPECTATOR else self.view.seat

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def prompt_id(self) -> int | None:
        return self.prompt.id if self.prompt else None

    @property
    def moves(self) -> tuple[int, ...]:
        return self.prompt.moves if self.prompt else ()

    @property
    def events(self) -> list[Event]:
        """What just happened."""
        return _known(self.history[len(self.history) - self.fresh :])

    @property
    def all_events(self) -> list[Event]:
        return _known(self.history)

    @property
    def decision(self) -> Decision:
        interrupt = self.prompt is not None and self.prompt.interrupt
        return Decision(self.game, self.view, self.all_events, self.moves, interrupt)


AnyScene: TypeAlias = Scene[Any]


def _known(history: Sequence[LogEntry]) -> list[Event]:
    return [entry.event for entry in history if entry.event is not None]
