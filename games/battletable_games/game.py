"""The one interface that every game implements: its set-up, its words and its messages."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from battletable.v1 import table_pb2, update_pb2
from battletable_games.errors import SetupError
from battletable_games.manifest import Manifest, Shape
from battletable_games.phrases import counted, listed
from battletable_games.state import Event, Notice, State, View

RulesT = TypeVar("RulesT")
ViewT = TypeVar("ViewT", bound=View)


@dataclass(frozen=True)
class Setup(Generic[RulesT]):
    """All that is fixed before the first deal."""

    shape: Shape
    rules: RulesT
    starting_seat: int | None = None


class Game(ABC, Generic[RulesT, ViewT]):
    """A kind of game. Its rules are an immutable value, and its views carry them."""

    default_rules: RulesT

    def __init__(self, manifest: Manifest) -> None:
        self.id, self.title = manifest.id, manifest.title
        self.shapes, self.usual_shape = manifest.shapes, manifest.usual_shape

    def shape(self, seats: int, team_size: int) -> Shape:
        """The shape asked for, where a `team_size` of 0 means 1; or a `SetupError`."""
        shape = Shape(seats, team_size or 1)
        if shape in self.shapes:
            return shape
        by_size: dict[int, list[str]] = {}
        for known in self.shapes:
            by_size.setdefault(known.team_size, []).append(str(known.seats))
        choices = "; ".join(
            f"{listed(numbers, 'or')} seats {_teams(size)}" for size, numbers in by_size.items()
        )
        raise SetupError(
            f"{self.title} cannot be played with {counted(seats, 'seat')} "
            f"{_teams(shape.team_size)}. It takes {choices}."
        )

    @abstractmethod
    def new_state(self, setup: Setup[RulesT]) -> State:
        """An undealt game. Raises `SetupError` or `RulesError` if the set-up does not fit."""

    @abstractmethod
    def fallback_move(self, view: ViewT, moves: Sequence[int]) -> int:
        """A harmless move for a seat that gave no answer. In a claims window, the pass."""

    def claimant(self, notices: Sequence[Notice]) -> int | None:
        """Of a step that ends a pause: the seat whose sealed claim it carries out, if any."""
        return None

    def continues(self, earlier: int, later: int) -> bool:
        """Whether a seat's successive moves are one to its player, and are taken back as one."""
        return False

    @abstractmethod
    def side_scores(self, view: ViewT) -> Sequence[int]:
        """Each side's points."""

    # Rules

    @abstractmethod
    def read_rules(self, message: table_pb2.Rules, base: RulesT | None = None) -> RulesT:
        """`base`, or the defaults, with what the message sets. Raises `RulesError`."""

    @abstractmethod
    def write_rules(self, rules: RulesT) -> table_pb2.Rules:
        """The rules with every field set, so that they read back the same over any base."""

    @abstractmethod
    def rule_changes(self, rules: RulesT) -> list[str]:
        """A line for each difference from the defaults."""

    @abstractmethod
    def rulebook_text(self, rules: RulesT) -> str:
        """The numbered rules to read, in Markdown, with the values and names of `rules`."""

    # Words

    @abstractmethod
    def describe_event(self, event: Event, rules: RulesT, names: Sequence[str]) -> str:
        """A sentence that names seats by `names`, and reads the same to all who are told it."""

    @abstractmethod
    def describe_move(self, move: int, view: ViewT, names: Sequence[str]) -> str: ...

    @abstractmethod
    def question(self, view: ViewT, names: Sequence[str]) -> str:
        """What is asked of a seat that owes a decision."""

    # Messages. Each `write_` fills the game's arm of the message's oneof, for `messages.py`.

    @abstractmethod
    def write_view(self, view: ViewT, message: update_pb2.Update) -> None: ...

    @abstractmethod
    def read_view(self, message: update_pb2.Update, rules: RulesT) -> ViewT: ...

    @abstractmethod
    def write_event(self, event: Event, message: update_pb2.Event) -> None: ...

    @abstractmethod
    def read_event(self, message: update_pb2.Event) -> Event | None:
        """None for a kind of event that this version does not know."""

    @abstractmethod
    def write_move(
        self, move: int, view: ViewT, names: Sequence[str], message: update_pb2.PromptOption
    ) -> None:
        """With `describe_move` as its label, so that a game can cache the two together."""

    @abstractmethod
    def read_move(self, message: update_pb2.PromptOption) -> int: ...

    # Notation, in which journals and records are stored. It never changes its meaning.

    @abstractmethod
    def format_move(self, move: int) -> str:
        """The move in a few ASCII words on one line, such as `discard B7 C`."""

    @abstractmethod
    def parse_move(self, text: str) -> int:
        """Raises `NotationError`."""

    @abstractmethod
    def format_item(self, purpose: str, item: int) -> str:
        """One ASCII word for an item that chance shuffled or picked: a card, or a number."""

    @abstractmethod
    def parse_item(self, purpose: str, text: str) -> int:
        """Raises `NotationError`."""


AnyGame: TypeAlias = Game[Any, Any]


def _teams(team_size: int) -> str:
    return "without teams" if team_size == 1 else f"in teams of {team_size}"
