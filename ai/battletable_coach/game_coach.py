"""What a game supplies so that it can be coached. Each game's folder has a `GAME_COACH`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from battletable_coach.contrast import Facts
from battletable_coach.lesson import Lesson
from battletable_games.manifest import find_manifest
from battletable_games.prose import Prose
from battletable_games.scene import AnyScene


@dataclass(frozen=True)
class GameCoach:
    #: For a move, or a series that a client sends in one go: a short name, and a short reason
    #: from facts that the viewer knows.
    describe: Callable[[AnyScene, Sequence[int]], tuple[str, str]]
    #: From the player's view: the facts of a series, worded to tell it from a rival series.
    facts: Callable[[Any, Sequence[int], Sequence[int]], Facts]
    #: How to play under a table's rules: headings and their text.
    guide: Callable[[Any], Sequence[tuple[str, Prose]]]
    #: The tutorial, in order.
    lessons: Sequence[Lesson]


@cache
def find_coach(game_id: str) -> GameCoach:
    coach: GameCoach = find_manifest(game_id).load("battletable_coach.{}:GAME_COACH")
    return coach
