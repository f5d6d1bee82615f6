"""What a game supplies so that its network can be trained. Each has a `COURSE` in this folder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeAlias

from battletable_ai.search.experience import Experience
from battletable_ai.search.rng import Rng
from battletable_ai.search.rows import RunRows
from battletable_games.game import RulesT, Setup
from battletable_games.manifest import find_manifest


class Course(ABC, Generic[RulesT]):
    #: How many inputs the network has, and how many units in each hidden layer.
    sizes: tuple[int, ...]
    #: Adam's step size at the start, and the positions of each step.
    rate: float
    batch: int = 1024
    #: A lesson is so many games, played by one state of the network and then learned from.
    lesson_games: int

    @abstractmethod
    def varied_setup(self, rules: RulesT | None, random: Random) -> Setup[RulesT]:
        """Any shape of table, with these rules or else with varied ones."""

    @abstractmethod
    def learn_from_game(
        self, network: RunRows, setup: Setup[RulesT], rng: Rng, experience: Experience
    ) -> None:
        """Play one game, and add its positions to the experience."""

    @abstractmethod
    def winning_side(
        self, networks: Sequence[RunRows], setup: Setup[RulesT], rng: Rng
    ) -> int | None:
        """Of a game with no search, and a network for each side."""


AnyCourse: TypeAlias = Course[Any]


def find_course(game_id: str) -> AnyCourse:
    course: AnyCourse = find_manifest(game_id).load("battletable_ai.training.{}_course:COURSE")
    return course
