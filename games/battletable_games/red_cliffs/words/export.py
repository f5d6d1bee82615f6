"""The text of a whole rules file for Red Cliffs, with its comments."""

from collections.abc import Iterator

from battletable_games.house_rules.toml_text import quoted
from battletable_games.red_cliffs.engine.limits import (
    ABILITY_AMOUNTS,
    HIGHEST_SCORE,
    MOST_ACTIONS,
    MOST_COMMANDS,
    MOST_POINTS,
    MOST_ROUNDS,
    MOST_TURNS,
    NO_AMOUNT,
)
from battletable_games.red_cliffs.engine.rules import (
    ACTION_CARDS,
    DEFAULT_RULES,
    Ability,
    Category,
    Rules,
    sizes_of,
)
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import explain_ability

_FIRST_VALUE_IS_THE_SOURCES = (Category.SAME_NUMBER, Category.BLUE, Category.STRAIGHT)
_NEWLINE = "\n"


def export_text(rules: Rules) -> str:
    piles = ", ".join(quoted(PILE_LETTERS[pile]) for pile in rules.event_piles)
    return f"""\
# --- Scoring (RC-32) ---
# Points for each size of group, smallest first, from 0 to {MOST_POINTS}. The sizes are fixed (S).
# (R) Each group of one number or Beauty scores, but only the longest straight (RC-33).
{_NEWLINE.join(_score_rows(rules))}

# (H) Between rounds, a score falls back to the highest level that it has reached (RC-38).
# They rise from 0. The source implies 3, 6, 10, 20, 30 and 50.
levels = {list(rules.levels)}

# --- Winning (RC-35) ---
# (S) The score that ends the game, from 1 to {HIGHEST_SCORE}: alone, and in teams of two and three.
target_alone = {rules.target_alone}
target_pairs = {rules.target_pairs}
target_trios = {rules.target_trios}
# (S) In a long game, 2 or 3 players play to target_long instead.
long_game = {_switch(rules.long_game)}
target_long = {rules.target_long}

# (H) Limits that make every game end (RC-39).
max_actions = {rules.max_actions}  # Zeros played in a turn, up to {MOST_ACTIONS}
max_turns = {rules.max_turns}  # turns each in a round, up to {MOST_TURNS}
max_rounds = {rules.max_rounds}  # up to {MOST_ROUNDS}

# --- Actions (H) ---
# An effect is "raid", "muster" or "salvage", with an amount of cards; or "redeploy" or "none".
actions.enabled = {_switch(rules.actions_enabled)}
{_NEWLINE.join(_actions(rules))}

# --- The Event (H) ---
event.enabled = {_switch(rules.event_enabled)}
event.name = {quoted(rules.event_name)}
event.piles = [{piles}]  # the piles that it sends to the Trash

# --- Command cards (H; the peng_refill ability is S) ---
# Change a card on its line, add one with a new number up to {MOST_COMMANDS}, or drop one with
# commands.3 = {{ enabled = false }}. A card may have any of these abilities:
{_NEWLINE.join(_ability_list())}
commands.enabled = {_switch(rules.commands_enabled)}
{_NEWLINE.join(_commands(rules))}
"""


def _switch(on: bool) -> str:
    return "true" if on else "false"


def _score_rows(rules: Rules) -> Iterator[str]:
    for category, row in zip(Category, rules.score_table, strict=True):
        sizes = sizes_of(category)
        unit = "colours" if category is Category.DIFFERENT_COLOURS else "cards"
        marks = "first (S), others (H)" if category in _FIRST_VALUE_IS_THE_SOURCES else "(H)"
        line = f"{category.name.lower()} = {list(row)}"
        yield f"{line:34}  # {sizes[0]} to {sizes[-1]} {unit}; {marks}"


def _actions(rules: Rules) -> Iterator[str]:
    for card, action in zip(ACTION_CARDS, rules.actions, strict=True):
        amount = f", amount = {action.amount}" if action.amount else ""
        yield f'actions.{card} = {{ effect = "{action.effect.name.lower()}"{amount} }}'


def _ability(ability: Ability) -> str:
    return f"{ability.kind.name.lower()} = {ability.amount or 'true'}"


def _ability_list() -> Iterator[str]:
    for kind, amounts in ABILITY_AMOUNTS.items():
        usual = Ability(kind, amounts.usual)
        allowed = "" if amounts == NO_AMOUNT else f" (to {amounts.most})"
        yield f"#   {_ability(usual) + allowed:26} {explain_ability(usual)}"


def _commands(rules: Rules) -> Iterator[str]:
    for number, card in enumerate(rules.commands, 1):
        abilities = f"{{ {', '.join(map(_ability, card.abilities))} }}" if card.abilities else "{}"
        yield f"commands.{number} = {{ name = {quoted(card.name)}, abilities = {abilities} }}"
    for number in range(len(rules.commands) + 1, len(DEFAULT_RULES.commands) + 1):
        yield f"commands.{number} = {{ enabled = false }}"
