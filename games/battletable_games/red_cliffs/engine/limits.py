"""The values that rules may take. Within them, every game can be dealt and comes to an end."""

from typing import Final, NamedTuple

from battletable_games.errors import RulesError
from battletable_games.plain_text import text_fault
from battletable_games.red_cliffs.engine.cards import PILE_A, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.rules import (
    ACTION_CARDS,
    AbilityKind,
    Action,
    Category,
    CommandCard,
    Effect,
    Rules,
    sizes_of,
)

MOST_POINTS: Final = 99
HIGHEST_SCORE: Final = 999
MOST_LEVELS: Final = 100
MOST_COMMANDS: Final = 32
LONGEST_NAME: Final = 24
MOST_ACTIONS: Final = 20
MOST_TURNS: Final = 100
MOST_ROUNDS: Final = 100


class Amounts(NamedTuple):
    least: int
    #: Taken when none is given.
    usual: int
    most: int


NO_AMOUNT: Final = Amounts(0, 0, 0)

ACTION_AMOUNTS: Final = {
    Effect.NONE: NO_AMOUNT,
    Effect.RAID: Amounts(1, 1, 6),
    Effect.MUSTER: Amounts(1, 2, 6),
    Effect.SALVAGE: Amounts(1, 1, 6),
    Effect.REDEPLOY: NO_AMOUNT,
}

ABILITY_AMOUNTS: Final = {
    AbilityKind.PENG_REFILL: NO_AMOUNT,
    AbilityKind.HAND_LIMIT: Amounts(1, 1, 4),
    AbilityKind.EXTRA_DRAW: Amounts(1, 1, 4),
    AbilityKind.WIDE_STRAIGHTS: Amounts(2, 2, 4),
    AbilityKind.WILD_ZEROS: NO_AMOUNT,
    AbilityKind.PENG_ANY_SET: NO_AMOUNT,
    AbilityKind.SET_DRAW: Amounts(1, 1, 4),
    AbilityKind.HOLD_SCORE: Amounts(0, 0, MOST_POINTS),
    AbilityKind.FULL_BONUS: Amounts(1, 2, MOST_POINTS),
    AbilityKind.ROUND_BONUS: Amounts(1, 1, MOST_POINTS),
    AbilityKind.EXTRA_DEAL: Amounts(1, 1, 4),
    AbilityKind.PENG_DRAW: Amounts(1, 1, 4),
    AbilityKind.EXTRA_SETS: Amounts(1, 1, 4),
}


def changed_action(base: Action, effect: Effect | None, amount: int | None) -> Action:
    """`base` with what is given. A new effect without an amount takes its usual one."""
    if effect is None or effect is base.effect:
        return Action(base.effect, base.amount if amount is None else amount)
    return Action(effect, ACTION_AMOUNTS[effect].usual if amount is None else amount)


def check_rules(rules: Rules) -> Rules:
    """The same rules; or a `RulesError` that starts with the key, as files and messages name it."""
    _check_score_table(rules)
    _check_levels(rules.levels)
    _check_number("target_alone", rules.target_alone, 1, HIGHEST_SCORE)
    _check_number("target_pairs", rules.target_pairs, 1, HIGHEST_SCORE)
    _check_number("target_trios", rules.target_trios, 1, HIGHEST_SCORE)
    _check_number("target_long", rules.target_long, 1, HIGHEST_SCORE)
    for card, action in zip(ACTION_CARDS, rules.actions, strict=True):
        _check_amount(f"actions.{card}.amount", action.amount, ACTION_AMOUNTS[action.effect])
    _check_name("event.name", rules.event_name)
    piles = [pile for pile in (PILE_A, PILE_B, PILE_C) if pile in rules.event_piles]
    if not piles or tuple(piles) != rules.event_piles:
        raise RulesError("event.piles must name at least one of A, B and C, each only once")
    _check_commands(rules.commands)
    _check_number("max_actions", rules.max_actions, 1, MOST_ACTIONS)
    _check_number("max_turns", rules.max_turns, 1, MOST_TURNS)
    _check_number("max_rounds", rules.max_rounds, 1, MOST_ROUNDS)
    return rules


def _check_score_table(rules: Rules) -> None:
    for category, row in zip(Category, rules.score_table, strict=True):
        key, sizes = category.name.lower(), sizes_of(category)
        if len(row) != len(sizes):
            raise RulesError(
                f"{key} needs {len(sizes)} values, one for each size from {sizes[0]} to "
                f"{sizes[-1]}, and has {len(row)}"
            )
        for points in row:
            _check_number(key, points, 0, MOST_POINTS)


def _check_levels(levels: tuple[int, ...]) -> None:
    if len(levels) > MOST_LEVELS:
        raise RulesError(f"levels has {len(levels)} values, and the limit is {MOST_LEVELS}")
    for level in levels:
        _check_number("levels", level, 0, HIGHEST_SCORE)
    for index in range(1, len(levels)):
        if levels[index] <= levels[index - 1]:
            raise RulesError(f"levels must rise, but {levels[index]} follows {levels[index - 1]}")
    if not levels or levels[0] != 0:
        raise RulesError("levels must start with 0")


def _check_commands(commands: tuple[CommandCard, ...]) -> None:
    if not 1 <= len(commands) <= MOST_COMMANDS:
        raise RulesError(f"commands must have 1 to {MOST_COMMANDS} cards, not {len(commands)}")
    names = [command.name.casefold() for command in commands]
    for number, command in enumerate(commands, 1):
        _check_name(f"commands: the name of card {number}", command.name)
        if names.count(command.name.casefold()) > 1:
            raise RulesError(f"commands has two cards named {command.name!r}")
        kinds = [ability.kind for ability in command.abilities]
        for ability in command.abilities:
            key = f"commands: {ability.kind.name.lower()} of {command.name!r}"
            if kinds.count(ability.kind) > 1:
                raise RulesError(f"{key} is given twice")
            _check_amount(key, ability.amount, ABILITY_AMOUNTS[ability.kind])


def _check_name(key: str, name: str) -> None:
    fault = text_fault(name, LONGEST_NAME) if name.strip() else "is empty"
    if fault is not None:
        raise RulesError(f"{key} {fault}")


def _check_amount(key: str, amount: int, allowed: Amounts) -> None:
    if allowed == NO_AMOUNT and amount != 0:
        raise RulesError(f"{key} takes no number")
    _check_number(key, amount, allowed.least, allowed.most)


def _check_number(key: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise RulesError(f"{key} must be from {least} to {most}, not {number}")
