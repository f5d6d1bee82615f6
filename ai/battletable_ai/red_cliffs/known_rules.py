"""The house rules that the shipped network can be trusted with."""

from functools import lru_cache

from battletable_ai.red_cliffs.engine.outlook import table_scale
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, NO_ACTION, Rules

# Limits from which on a round or a game hardly ever ends by them. The network sees neither.
_FEWEST_TURNS = 8
_FEWEST_ROUNDS = 8


@lru_cache(maxsize=64)
def is_like_trained_rules(rules: Rules, seats: int, sides: int) -> bool:
    """It has met other score tables, levels and targets, but only the usual cards' powers."""
    usual = DEFAULT_RULES
    length = rules.target(seats, sides) / table_scale(rules)
    usual_length = usual.target(seats, sides) / table_scale(usual)
    abilities = {card.abilities for card in rules.commands if rules.commands_enabled}
    return (
        0.5 <= length / usual_length <= 2
        and rules.max_turns >= _FEWEST_TURNS
        and rules.max_rounds >= _FEWEST_ROUNDS
        and abilities <= {card.abilities for card in usual.commands}
        and (not rules.actions_enabled or set(rules.actions) <= {*usual.actions, NO_ACTION})
    )
