"""What one worker does in a training run. Each task is plain data, so it can go to any machine."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from battletable.v1 import table_pb2
from battletable_ai.arena.match import derive_seed
from battletable_ai.network.inference import WholeNetwork
from battletable_ai.network.layers import Layers
from battletable_ai.search.experience import Experience
from battletable_ai.search.rng import Rng
from battletable_ai.training.course import AnyCourse, find_course
from battletable_ai.training.descent import Batch, Descent
from battletable_games.game import Setup
from battletable_games.registry import find_game


@dataclass(frozen=True)
class Plan:
    """All that decides a run's result."""

    game_id: str
    #: A serialized `Rules` message, or None for varied rules.
    rules: bytes | None
    games: int
    match_games: int
    seed: int
    #: How many tasks share each step.
    tasks: int
    #: Start from random weights, rather than from the network that plays now.
    fresh: bool

    def read_rules(self) -> Any:
        if self.rules is None:
            return None
        return find_game(self.game_id).read_rules(table_pb2.Rules.FromString(self.rules))

    def setups(self, count: int, seed: int) -> list[Setup[Any]]:
        """At every shape of table."""
        course, rules, random = find_course(self.game_id), self.read_rules(), Random(seed)
        return [course.varied_setup(rules, random) for _ in range(count)]


def learn(plan: Plan, descent: Descent, games: range) -> Descent:
    """Play these of the run's games, and learn from each position once, soon after its game."""
    course, descent = find_course(plan.game_id), descent.copy()
    with threadpool_limits(1):
        for start in games[:: course.lesson_games]:
            seed = derive_seed(plan.seed, 0, start)
            setups = plan.setups(min(course.lesson_games, games.stop - start), seed)
            # Ever shorter steps let the luck of the games average out.
            rate = course.rate * (1 if plan.fresh else 0.2) * (1 - start / plan.games)
            network, rng, experience = (
                WholeNetwork(descent.layers).fastest(),
                Rng(seed),
                Experience(),
            )
            for setup in setups:
                course.learn_from_game(network, setup, rng, experience)
            for batch in batches(experience, course, seed):
                descent.step(batch, rate)
    return descent


def batches(experience: Experience, course: AnyCourse, seed: int) -> Iterator[Batch]:
    count, inputs = len(experience.rows), course.sizes[0]
    if not count:
        return
    rows = np.frombuffer(b"".join(experience.rows), np.uint16).reshape(count, -1)
    guesses, targets = np.array([experience.guesses, experience.targets], np.float32)
    order = np.random.default_rng(seed).permutation(count)
    for some in np.array_split(order, max(1, round(count / course.batch))):
        dense = np.zeros((len(some), inputs), np.float32)
        cells = rows[some] + inputs * np.arange(len(some))[:, None]
        np.add.at(dense.reshape(-1), cells.reshape(-1), np.float32(1))
        dense[:, 0] = 0
        yield Batch(dense, guesses[some], targets[some])


def compete(plan: Plan, new: Layers, best: Layers, deals: range) -> list[int]:
    """For each deal, which is played from both sides: how many of its two games `new` won."""
    course, seed = find_course(plan.game_id), derive_seed(plan.seed, 1, deals.start)
    # With more sides, an even share of the wins would depend on the table.
    setups = [each for each in plan.setups(20 * len(deals) + 20, seed) if each.shape.sides == 2]
    pair = [WholeNetwork(layers).fastest() for layers in (new, best)]
    return [
        (course.winning_side(pair, setup, Rng(luck)) == 0)
        + (course.winning_side(pair[::-1], setup, Rng(luck)) == 1)
        for luck, setup in enumerate(setups[: len(deals)], seed)
    ]
