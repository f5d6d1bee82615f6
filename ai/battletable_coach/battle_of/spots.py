"""What can be picked: a lane of either line, or a hand card."""

from typing import Final, NamedTuple

ENEMY: Final = "enemy"
OWN: Final = "own"
HAND: Final = "hand"


class Spot(NamedTuple):
    row: str
    #: A lane; or in the hand, a card.
    at: int
