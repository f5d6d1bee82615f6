"""What one seat, or a spectator, may know (RC-11, RC-12)."""

from enum import Enum

from battletable_games.red_cliffs.engine.rulebook import Powers, rulebook
from battletable_games.red_cliffs.engine.rules import CommandCard, Rules
from battletable_games.red_cliffs.engine.stack import stacked
from battletable_games.state import View


class Phase(Enum):
    START = 1
    PENG = 2
    ACTIONS = 3
    LEFTOVERS = 4
    BEAUTY = 5
    TARGET = 6
    ROUND_END = 7
    OVER = 8


class RedCliffsView(View[Rules]):
    """red_cliffs.proto gives the contract of each field."""

    # Not a dataclass, which mypyc cannot compile on a base that has an `__init__`.
    def __init__(
        self,
        *,
        seat: int,
        rules: Rules,
        phase: Phase,
        round: int,
        turn: int,
        starter: int,
        active_seat: int,
        deciding_seat: int,
        last_lap: bool,
        scores: tuple[int, ...],
        commands: tuple[int, ...],
        hand: tuple[int, ...],
        hand_sizes: tuple[int, ...],
        score_cards: tuple[tuple[int, ...], ...],
        piles: tuple[tuple[int, ...], ...],
        draw_pile_size: int,
        trash_size: int,
        sets_made: int,
        actions_played: int,
        discards: int,
        leftovers: tuple[int, ...],
        beauties: tuple[int, ...],
        action_card: int,
        action_left: int,
        after_peng: bool,
        claim: int,
        winning_side: int,
    ) -> None:
        super().__init__(seat, rules, round, turn, active_seat, deciding_seat)
        self.phase = phase
        self.starter = starter
        self.last_lap = last_lap
        #: By side.
        self.scores = scores
        #: By seat, an index into `rules.commands`; or empty.
        self.commands = commands
        self.hand = hand
        self.hand_sizes = hand_sizes
        self.score_cards = score_cards
        #: A, B and C, each with its top card last.
        self.piles = piles
        self.draw_pile_size = draw_pile_size
        self.trash_size = trash_size
        self.sets_made = sets_made
        self.actions_played = actions_played
        self.discards = discards
        self.leftovers = leftovers
        self.beauties = beauties
        #: `NO_CARD` outside `Phase.TARGET`.
        self.action_card = action_card
        self.action_left = action_left
        self.after_peng = after_peng
        #: The viewer's own sealed answer in a Peng window, or `NO_MOVE`.
        self.claim = claim
        #: `NOBODY` until the game is over.
        self.winning_side = winning_side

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

    def powers_of(self, seat: int) -> Powers:
        return rulebook(self.rules).powers(self.seats, self.commands)[seat]

    def worth_of(self, seat: int) -> int:
        """What the seat would earn if the round ended now."""
        cards = stacked(self.score_cards[seat])
        return rulebook(self.rules).round_points(cards, self.powers_of(seat))
