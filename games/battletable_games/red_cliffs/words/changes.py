"""How a table's rules differ from the defaults, in a line for each difference."""

from collections.abc import Iterable, Iterator

from battletable_games.phrases import listed
from battletable_games.red_cliffs.engine.rules import (
    ACTION_CARDS,
    DEFAULT_RULES,
    Action,
    Category,
    Rules,
)
from battletable_games.red_cliffs.words.cards import (
    action_name,
    category_name,
    explain_command,
    explain_event,
    spelt_count,
)

_NUMBERS = {
    "target_alone": "Target without teams",
    "target_pairs": "Target in teams of two",
    "target_trios": "Target in teams of three",
    "target_long": "Target of a long game",
    "max_actions": "Most Zeros played in a turn",
    "max_turns": "Most turns each in a round",
    "max_rounds": "Most rounds",
}


def rule_changes(rules: Rules) -> list[str]:
    return [*_scoring(rules), *_actions(rules), *_event(rules), *_commands(rules)]


def _scoring(rules: Rules) -> Iterator[str]:
    rows = zip(Category, rules.score_table, DEFAULT_RULES.score_table, strict=True)
    for category, row, usual in rows:
        if row != usual:
            yield f"{category_name(category)}: {_row(row)} (usually {_row(usual)})"
    if rules.levels != DEFAULT_RULES.levels:
        yield f"Levels: {_row(rules.levels)}"
    if rules.long_game:
        yield f"Long game: 2 or 3 players play to {rules.target_long}"
    for field, title in _NUMBERS.items():
        number, usual = getattr(rules, field), getattr(DEFAULT_RULES, field)
        if number != usual:
            yield f"{title}: {number} (usually {usual})"


def _actions(rules: Rules) -> Iterator[str]:
    if not rules.actions_enabled:
        yield "No actions"
        return
    for card, action, usual in zip(ACTION_CARDS, rules.actions, DEFAULT_RULES.actions, strict=True):
        if action != usual:
            name = card.replace("_", " ").title()
            yield f"{name}: {_action(action)} (usually {_action(usual)})"


def _event(rules: Rules) -> Iterator[str]:
    usual = (DEFAULT_RULES.event_name, DEFAULT_RULES.event_piles)
    if not rules.event_enabled:
        yield "No Event"
    elif (rules.event_name, rules.event_piles) != usual:
        yield f"The Event is {rules.event_name}. {explain_event(rules)}"


def _commands(rules: Rules) -> Iterator[str]:
    if not rules.commands_enabled:
        yield "No Command cards"
        return
    for command in rules.commands:
        if command not in DEFAULT_RULES.commands:
            yield f"Command card {command.name}: {explain_command(command)}"
    names = {command.name for command in rules.commands}
    if missing := [card.name for card in DEFAULT_RULES.commands if card.name not in names]:
        yield f"Command cards left out: {listed(missing)}"


def _row(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _action(action: Action) -> str:
    amount = f" {spelt_count(action.amount, 'card')}" if action.amount else ""
    return action_name(action) + amount
