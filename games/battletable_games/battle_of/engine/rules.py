"""A table's rules, as a value, and the numbers that no table can change."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from battletable_games.errors import RulesError

LANES: Final = 4
HAND_SIZE: Final = 7
ROYAL_WORTH: Final = 10
TURN_LIMIT: Final = 200

#: The least and the most that each number of the rules may be.
LIMITS: Final = {"points_to_win": (1, 20), "ace_worth": (1, 20), "arrow_range": (0, 20)}


class DamageFrom(Enum):
    """Where the card that replaces a winning unit is sought."""

    COMBAT_POWER = "combat-power"
    DISCARD = "discard"


@dataclass(frozen=True)
class BattleRules:
    """Raises `RulesError` if a number is outside its `LIMITS`."""

    points_to_win: int = 9
    ace_worth: int = 1
    damage_from: DamageFrom = DamageFrom.COMBAT_POWER
    arrow_range: int = 3

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            value = getattr(self, name)
            if not least <= value <= most:
                raise RulesError(f"{name} is {value}, and must be from {least} to {most}.")
