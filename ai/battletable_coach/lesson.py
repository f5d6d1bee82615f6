"""What a lesson is made of: a set position, and a script that is played on it.

The learner has seat 0, and moves are in the game's notation. Texts are written for
`prose.marked`, as in `Call *Peng!* on the [G7]: press <peng>`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from battletable_games.scene import AnyScene
from battletable_games.state import State

LEARNER = 0


@dataclass(frozen=True)
class Read:
    """Something to read, with the table at rest."""

    text: str


@dataclass(frozen=True)
class Do:
    """One decision of the learner's. Pauses are ended until it is owed."""

    #: The idea.
    text: str
    #: What to do about it, in one line.
    task: str
    #: The moves that will do. The first is shown to a learner who asks. Empty: any move.
    #: Where a client sends a series in one go, commas part its moves, whose order is not judged.
    right: tuple[str, ...] = ()
    #: Why another move will not do, in words or worked out from the scene and the move.
    otherwise: str | Callable[[AnyScene, int], str] = "That is allowed, but try the task first."
    #: Answers to particular wrong moves.
    wrong: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Other:
    """Another seat's move. Pauses are ended until it is owed."""

    seat: int
    move: str


@dataclass(frozen=True)
class Advance:
    """Ends one pause, so that the text which follows can speak of its outcome."""


LessonPart: TypeAlias = Read | Do | Other | Advance


@dataclass(frozen=True)
class Lesson:
    title: str
    #: Makes the position afresh.
    position: Callable[[], State]
    #: Begins with a `Read` or a `Do`, and ends with a `Read`.
    script: tuple[LessonPart, ...]
    #: One for each seat.
    names: tuple[str, ...]
    #: The rules that the position is played by. None: the game's defaults.
    rules: Any = None
    #: For whatever is shuffled or drawn by lot.
    seed: int = 0
