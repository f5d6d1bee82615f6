"""What one seat, or a spectator, may know (RC-11, RC-12)."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from battletable_games.red_cliffs.rules import CommandCard, Rules
from battletable_games.state import View

#: In place of a seat or a side.
NOBODY: Final = -1


class Phase(Enum):
    START = 1
    PENG = 2
    ACTIONS = 3
    LEFTOVERS = 4
    BEAUTY = 5
    TARGET = 6
    ROUND_END = 7
    OVER = 8


@dataclass
class RedCliffsView(View):
    """red_cliffs.proto gives the contract of each field."""

    seat: int
    rules: Rules
    phase: Phase
    round: int
    turn: int
    starter: int
    active: int
    #: `NOBODY` in a Peng window, and in every other pause.
    to_move: int
    last_lap: bool
    #: By side.
    scores: tuple[int, ...]
    #: By seat, an index into `rules.commands`; or empty.
    commands: tuple[int, ...]
    hand: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    score_cards: tuple[tuple[int, ...], ...]
    #: A, B and C, each with its top card last.
    piles: tuple[tuple[int, ...], ...]
    draw_size: int
    trash_size: int
    sets_made: int
    actions_played: int
    discards: int
    leftovers: tuple[int, ...]
    beauties: tuple[int, ...]
    #: `NO_CARD` outside `Phase.TARGET`.
    action_card: int
    action_left: int
    after_peng: bool
    #: The viewer's own sealed answer in a Peng window, or `NO_MOVE`.
    claim: int
    #: `NOBODY` until the game is over.
    winning_side: int

    @property
    def seats(self) -> int:
        return len(self.hand_sizes)

    @property
    def sides(self) -> int:
        return len(self.scores)

    @property
    def target(self) -> int:
        return self.rules.target(self.seats, self.sides)

    def command_of(self, seat: int) -> CommandCard | None:
        return self.rules.commands[self.commands[seat]] if self.commands else None
