"""Red Cliffs: every shape of table, the small ones most often, and in part under varied rules."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from battletable_ai.red_cliffs import GAME_AI
from battletable_ai.red_cliffs.engine import self_play
from battletable_ai.red_cliffs.engine.inputs import SIZES
from battletable_ai.search.experience import Experience
from battletable_ai.search.rng import Rng
from battletable_ai.search.rows import RunRows
from battletable_ai.training.course import Course
from battletable_games.game import Setup
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, Rules
from battletable_games.red_cliffs.engine.state import RedCliffsState, undealt
from battletable_games.red_cliffs.game import GAME

# The benchmarks take rules of higher numbers, which the network has then never met.
_VARIED_RULES = 5000


def varied_rules(number: int) -> Rules:
    random, usual = Random(number), DEFAULT_RULES
    table = tuple(
        tuple(round(points * factor) for points in row)
        for row in usual.score_table
        for factor in [random.choice((0.0, 0.5, 1.0, 1.0, 1.0, 1.5, 2.0))]
    )
    stretch = random.choice((0.6, 1.0, 1.0, 1.5))
    return replace(
        usual,
        score_table=random.choice((usual.score_table, table)),
        levels=random.choice(
            (usual.levels, usual.levels, tuple(range(0, 80, random.randint(1, 5))))
        ),
        target_alone=round(usual.target_alone * stretch),
        target_pairs=round(usual.target_pairs * stretch),
        target_trios=round(usual.target_trios * stretch),
        actions=random.choice((usual.actions, tuple(random.choices(usual.actions, k=8)))),
        actions_enabled=random.random() < 0.8,
        event_enabled=random.random() < 0.7,
        commands_enabled=random.random() < 0.6,
    )


class RedCliffsCourse(Course[Rules]):
    sizes = SIZES
    rate = 0.0015
    batch = 512
    lesson_games = 150

    def varied_setup(self, rules: Rules | None, random: Random) -> Setup[Rules]:
        if rules is None and random.random() < 0.3:
            rules = varied_rules(random.randrange(_VARIED_RULES))
        rules = rules or DEFAULT_RULES
        # Each seat needs a Command card of its own.
        most = len(rules.commands) if rules.commands_enabled else GAME.shapes[-1].seats
        shapes = [shape for shape in GAME.shapes if shape.seats <= most]
        return Setup(random.choices(shapes, [shape.seats**-3 for shape in shapes])[0], rules)

    def learn_from_game(
        self, network: RunRows, setup: Setup[Rules], rng: Rng, experience: Experience
    ) -> None:
        judge = GAME_AI.judge(network, setup.rules, setup.shape.seats, setup.shape.sides)
        self_play.SelfPlay(judge, _new_state(setup), rng, experience).play()

    def winning_side(self, networks: Sequence[RunRows], setup: Setup[Rules], rng: Rng) -> int:
        seats, sides = setup.shape.seats, setup.shape.sides
        judges = [GAME_AI.judge(network, setup.rules, seats, sides) for network in networks]
        return self_play.winning_side(judges, _new_state(setup), rng)


def _new_state(setup: Setup[Rules]) -> RedCliffsState:
    return undealt(setup.rules, setup.shape.seats, setup.shape.sides)


COURSE = RedCliffsCourse()
