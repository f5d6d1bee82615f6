"""The Battle Of…: the network plays both seats, in half of the games under varied rules."""

from collections.abc import Sequence
from random import Random

from battletable_ai.battle_of.engine import self_play
from battletable_ai.battle_of.engine.inputs import SIZES
from battletable_ai.battle_of.engine.judge import Judge
from battletable_ai.search.experience import Experience
from battletable_ai.search.rng import Rng
from battletable_ai.search.rows import RunRows
from battletable_ai.training.course import Course
from battletable_games.battle_of.engine.rules import LIMITS, BattleRules, DamageFrom
from battletable_games.battle_of.game import GAME
from battletable_games.game import Setup


class BattleOfCourse(Course[BattleRules]):
    sizes = SIZES
    rate = 0.0015
    lesson_games = 50

    def varied_setup(self, rules: BattleRules | None, random: Random) -> Setup[BattleRules]:
        if rules is None and random.random() < 0.5:
            changes = {key: random.randint(*LIMITS[key]) for key in LIMITS if random.random() < 0.6}
            rules = BattleRules(damage_from=random.choice(list(DamageFrom)), **changes)
        return Setup(GAME.usual_shape, rules or GAME.default_rules)

    def learn_from_game(
        self, network: RunRows, setup: Setup[BattleRules], rng: Rng, experience: Experience
    ) -> None:
        self_play.learn_from_game(Judge(network, setup.rules), setup.rules, rng, experience)

    def winning_side(
        self, networks: Sequence[RunRows], setup: Setup[BattleRules], rng: Rng
    ) -> int | None:
        judges = [Judge(network, setup.rules) for network in networks]
        return self_play.winning_seat(judges, setup.rules, rng)


COURSE = BattleOfCourse()
