"""No rules that a file or a message can hold will hang or crash a table."""

import random
from dataclasses import replace

import pytest

from battletable_games.battle_of.engine.rules import LIMITS, BattleRules, DamageFrom
from battletable_games.game import Setup
from battletable_games.house_rules.file import export_rules, parse_rules
from battletable_games.red_cliffs.engine import limits
from battletable_games.red_cliffs.engine.rules import (
    Ability,
    Action,
    Category,
    CommandCard,
    Rules,
    sizes_of,
)
from battletable_games.registry import GAMES
from tests.games.conformance.promises import play_quickly, play_thoroughly

NAMES = ["[/]", "[@click=app.quit]x", "a|b*_`", '"\\', "{name} %s", "周瑜", "🔥", "# true", "“x”"]


def number(dice, least, most):
    """Often a limit itself."""
    return dice.choice([least, most, dice.randint(least, most), dice.randint(least, most)])


def some(dice, items, least=0):
    return [
        items[i] for i in sorted(dice.sample(range(len(items)), number(dice, least, len(items))))
    ]


def red_cliffs_rules(dice):
    def with_amount(make, kind, allowed):
        return make(kind, number(dice, allowed.least, allowed.most))

    def command(index):
        kinds = some(dice, list(limits.ABILITY_AMOUNTS.items()))
        abilities = tuple(with_amount(Ability, *kind) for kind in kinds)
        return CommandCard(f"{dice.choice(NAMES)}{index}", abilities)

    most_points = number(dice, 0, limits.MOST_POINTS)
    effects = dice.choices(some(dice, list(limits.ACTION_AMOUNTS.items()), 1), k=8)
    levels = dice.sample(
        range(1, limits.HIGHEST_SCORE + 1), number(dice, 0, limits.MOST_LEVELS - 1)
    )
    return Rules(
        score_table=tuple(
            tuple(number(dice, 0, most_points) for _ in sizes_of(row)) for row in Category
        ),
        levels=(0, *sorted(levels)),
        target_alone=number(dice, 1, limits.HIGHEST_SCORE),
        target_pairs=number(dice, 1, limits.HIGHEST_SCORE),
        target_trios=number(dice, 1, limits.HIGHEST_SCORE),
        target_long=number(dice, 1, limits.HIGHEST_SCORE),
        long_game=dice.random() < 0.5,
        actions_enabled=dice.random() < 0.8,
        actions=tuple(with_amount(Action, *effect) for effect in effects),
        event_enabled=dice.random() < 0.8,
        event_name=dice.choice(NAMES),
        event_piles=tuple(some(dice, range(3), 1)),
        commands_enabled=dice.random() < 0.8,
        commands=tuple(map(command, range(number(dice, 1, limits.MOST_COMMANDS)))),
        max_actions=number(dice, 1, limits.MOST_ACTIONS),
        max_turns=number(dice, 1, limits.MOST_TURNS),
        max_rounds=number(dice, 1, limits.MOST_ROUNDS),
    )


def battle_of_rules(dice):
    numbers = {key: number(dice, *allowed) for key, allowed in LIMITS.items()}
    return BattleRules(damage_from=dice.choice(list(DamageFrom)), **numbers)


RANDOM_RULES = {"red-cliffs": red_cliffs_rules, "battle-of": battle_of_rules}


def check_random_rules(game, seed, thoroughly):
    dice = random.Random(seed)
    rules = RANDOM_RULES[game.id](dice)
    assert parse_rules(export_rules(game, rules)) == (game, rules)
    assert game.read_rules(game.write_rules(rules)) == rules
    assert game.rulebook_text(rules).startswith("# ")
    shape = dice.choice(game.shapes)
    play_quickly(game, Setup(shape, rules), seed)
    if thoroughly:
        if isinstance(rules, Rules):
            # The thorough checks cost a hundred times as much for each step.
            rules = replace(rules, max_rounds=min(rules.max_rounds, 2))
        play_thoroughly(game, Setup(shape, rules), seed)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_random_rules_pass_the_suite(game, seed):
    check_random_rules(game, seed, thoroughly=seed < 6)


@pytest.mark.long
@pytest.mark.timeout(7200)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_many_random_rules_pass_the_suite(game, scaled):
    for seed in range(1000, 1000 + scaled(1000)):
        check_random_rules(game, seed, thoroughly=seed % 10 == 0)
