"""Where each part of the board goes, in the room that there is.

```
advantage legend (if there is room)
enemy's name and points
enemy's line     │
front            │ report
own line         │
own name and points
hand
buttons
```
"""

from dataclasses import dataclass

from battletable_games.battle_of.engine.rules import LANES

LEAST_ROWS = 16


@dataclass(frozen=True)
class Layout:
    roomy: bool
    left: int
    width: int
    card_width: int
    card_height: int
    lane_width: int
    #: Rows, from the top down.
    legend: int | None
    enemy_name: int
    enemy_line: int
    #: The front has a row of notes on each side of its middle one, if it has more than one.
    front_rows: int
    own_line: int
    own_name: int
    hand: int
    buttons: int

    @property
    def front(self) -> int:
        return self.own_line - 1 - self.front_rows // 2

    @property
    def report_left(self) -> int:
        return self.left + LANES * self.lane_width + 1

    def lane_left(self, lane: int) -> int:
        """The column of a lane's card."""
        return self.left + lane * self.lane_width + (self.lane_width - self.card_width) // 2

    def lane_middle(self, lane: int) -> int:
        return self.lane_left(lane) + self.card_width // 2 - 1


def lay_out(width: int, height: int, roomy: bool) -> Layout:
    used, card_width, card_height, lane_width = (102, 12, 7, 15) if roomy else (80, 10, 4, 12)
    used = min(used, width)
    spare = height - 3 * card_height - 4

    def afford(rows: int) -> int:
        nonlocal spare
        granted = rows if spare >= rows else 0
        spare -= granted
        return granted

    front_rows = 1 + afford(2)
    legend, above_hand, above_buttons = afford(1), afford(1), afford(1)
    front_rows += afford(2 if roomy else 0)
    below_legend, around_lines = afford(1), afford(2) // 2
    top = max(0, spare) // 2
    enemy_name = top + legend + below_legend
    enemy_line = enemy_name + 1 + around_lines
    own_line = enemy_line + card_height + front_rows
    own_name = own_line + card_height + around_lines
    hand = own_name + 1 + above_hand
    return Layout(
        roomy=roomy,
        left=(width - used) // 2,
        width=used,
        card_width=card_width,
        card_height=card_height,
        lane_width=lane_width,
        legend=top if legend else None,
        enemy_name=enemy_name,
        enemy_line=enemy_line,
        front_rows=front_rows,
        own_line=own_line,
        own_name=own_name,
        hand=hand,
        buttons=hand + card_height + above_buttons,
    )
