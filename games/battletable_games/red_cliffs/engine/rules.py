"""A table's rules as a value, and the defaults."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from battletable_games.red_cliffs.engine.cards import (
    PILE_B,
    PILE_C,
    WARRIOR,
    face_of,
    is_beauty,
    is_zero,
)

# What the source fixes.
DEALT_CARDS: Final = 5  # beside the TZQ
HAND_LIMIT: Final = 6
SETS_PER_TURN: Final = 2
FREE_DISCARDS: Final = 2
LAST_LAP_CARDS: Final = 5
MOST_SCORE_CARDS: Final = 6


class Category(Enum):
    """A row of the score table. Its value is its index."""

    SAME_NUMBER = 0
    SAME_BEAUTY = 1
    ANY_BEAUTIES = 2
    RED = 3
    BLUE = 4
    GREEN = 5
    WHITE = 6
    BLACK = 7
    DIFFERENT_COLOURS = 8
    STRAIGHT = 9


def sizes_of(category: Category) -> range:
    """The sizes that score, for each of which the category's row has a value."""
    if category is Category.DIFFERENT_COLOURS:
        return range(4, 6)
    if category is Category.STRAIGHT:
        return range(4, 7)
    return range(2 if category.value <= Category.ANY_BEAUTIES.value else 3, 7)


class Effect(Enum):
    NONE = 1
    RAID = 2
    MUSTER = 3
    SALVAGE = 4
    REDEPLOY = 5


class AbilityKind(Enum):
    PENG_REFILL = 1
    HAND_LIMIT = 2
    EXTRA_DRAW = 3
    WIDE_STRAIGHTS = 4
    WILD_ZEROS = 5
    PENG_ANY_SET = 6
    SET_DRAW = 7
    HOLD_SCORE = 8
    FULL_BONUS = 9
    ROUND_BONUS = 10
    EXTRA_DEAL = 11
    PENG_DRAW = 12
    EXTRA_SETS = 13


@dataclass(frozen=True)
class Action:
    effect: Effect
    #: How many cards; 0 for an effect that has no number.
    amount: int = 0


@dataclass(frozen=True)
class Ability:
    kind: AbilityKind
    #: 0 for a kind that has no number.
    amount: int = 0


@dataclass(frozen=True)
class CommandCard:
    name: str
    abilities: tuple[Ability, ...]


NO_ACTION: Final = Action(Effect.NONE)

#: The cards that `Rules.actions` lists, by their names in messages and files.
ACTION_CARDS: Final = (
    "red_zero",
    "blue_zero",
    "green_zero",
    "white_zero",
    "warrior",
    "dancer",
    "maiden",
    "damsel",
)

#: The fields of `Rules` that its message holds as they are, under the same name.
PLAIN_FIELDS: Final = (
    "target_alone",
    "target_pairs",
    "target_trios",
    "target_long",
    "long_game",
    "commands_enabled",
    "max_actions",
    "max_turns",
    "max_rounds",
)


@dataclass(frozen=True)
class Rules:
    """Change them with `dataclasses.replace`, and check the result with `limits.check_rules`."""

    #: A row for each `Category`, with a value for each of its `sizes_of`.
    score_table: tuple[tuple[int, ...], ...]
    levels: tuple[int, ...]
    target_alone: int
    target_pairs: int
    target_trios: int
    target_long: int
    #: Two or three seats play to `target_long`.
    long_game: bool
    actions_enabled: bool
    #: In the order of `ACTION_CARDS`.
    actions: tuple[Action, ...]
    event_enabled: bool
    event_name: str
    #: The piles that the Event sends to the Trash, in order.
    event_piles: tuple[int, ...]
    commands_enabled: bool
    commands: tuple[CommandCard, ...]
    max_actions: int
    max_turns: int
    max_rounds: int

    def target(self, seats: int, sides: int) -> int:
        """The score that ends the game (RC-35)."""
        if seats == sides:
            return self.target_long if self.long_game and seats <= 3 else self.target_alone
        return self.target_pairs if seats == 2 * sides else self.target_trios

    def level_at(self, score: int) -> int:
        """The highest ranking level that the score has reached (RC-37)."""
        reached = 0
        for level in self.levels:
            if level <= score:
                reached = level
        return reached

    def action_of(self, card: int) -> Action:
        if self.actions_enabled and is_zero(card):
            return self.actions[card]
        if self.actions_enabled and is_beauty(card):
            return self.actions[4 + face_of(card) - WARRIOR]
        return NO_ACTION


_FOUR_ACTIONS: Final = (
    Action(Effect.RAID, 1),
    Action(Effect.MUSTER, 2),
    Action(Effect.SALVAGE, 1),
    Action(Effect.REDEPLOY),
)

DEFAULT_RULES: Final = Rules(
    score_table=(
        (2, 5, 9, 14, 20),
        (2, 4, 7, 11, 16),
        (1, 2, 4, 6, 9),
        (2, 4, 7, 10),
        (2, 4, 7, 10),
        (2, 4, 7, 10),
        (3, 6, 10, 15),
        (3, 6, 10, 15),
        (2, 5),
        (6, 10, 15),
    ),
    levels=(0, 3, 6, 10, 15, 20, 25, 30, 40, 50),
    target_alone=20,
    target_pairs=30,
    target_trios=50,
    target_long=30,
    long_game=False,
    actions_enabled=True,
    actions=(*_FOUR_ACTIONS, *_FOUR_ACTIONS),
    event_enabled=True,
    event_name="Fire on the River",
    event_piles=(PILE_B, PILE_C),
    commands_enabled=True,
    commands=(
        CommandCard("Rally", (Ability(AbilityKind.PENG_REFILL),)),
        CommandCard(
            "Reserves", (Ability(AbilityKind.HAND_LIMIT, 1), Ability(AbilityKind.EXTRA_DEAL, 1))
        ),
        CommandCard("Forage", (Ability(AbilityKind.EXTRA_DRAW, 1),)),
        CommandCard("Chained Ships", (Ability(AbilityKind.WIDE_STRAIGHTS, 3),)),
        CommandCard("Decoy", (Ability(AbilityKind.WILD_ZEROS), Ability(AbilityKind.EXTRA_DEAL, 1))),
        CommandCard("Ambush", (Ability(AbilityKind.PENG_ANY_SET),)),
        CommandCard("Pursuit", (Ability(AbilityKind.SET_DRAW, 2),)),
        CommandCard(
            "Hold the Line", (Ability(AbilityKind.HOLD_SCORE), Ability(AbilityKind.ROUND_BONUS, 1))
        ),
        CommandCard("Banner", (Ability(AbilityKind.FULL_BONUS, 3),)),
    ),
    max_actions=6,
    max_turns=30,
    max_rounds=50,
)
