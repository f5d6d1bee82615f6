"""The places on the board that the cursor can rest on, and that can be clicked."""

from typing import Final, NamedTuple

ENEMY: Final = "enemy"
OWN: Final = "own"
HAND: Final = "hand"
BUTTONS: Final = "button"
#: From the top down.
ROWS: Final = (ENEMY, OWN, HAND, BUTTONS)


class Spot(NamedTuple):
    row: str
    #: A lane; in the hand, a card; among the buttons, a `Button`.
    at: int
