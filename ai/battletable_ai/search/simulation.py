"""The inner loop of the public simulator, which is here so that it is compiled."""

from typing import Generic, TypeVar

from mypy_extensions import i64, mypyc_attr

from battletable_ai.search.rng import Rng
from battletable_games.state import NOBODY, State

OptionT = TypeVar("OptionT")


@mypyc_attr(allow_interpreted_subclasses=True)
class Simulation(Generic[OptionT]):
    """A state that ends its own pauses, checks each move, and keeps a log of them."""

    def __init__(
        self, state: State, chance: Rng, options: dict[int, OptionT], log: list[tuple[int, int]]
    ) -> None:
        self._state = state
        self._chance = chance
        #: What stands for each move. It is one object for each, so identity compares them.
        self._options = options
        #: Each seat and its move.
        self._log = log
        # The last listing, which saves `apply` from making it again.
        self._listed_seat: i64 = NOBODY
        self._listed: list[int] = []
        end_pauses(state, chance)

    @property
    def to_move(self) -> list[int]:
        """The seats that owe a decision."""
        return self._state.owing()

    @property
    def winners(self) -> list[int] | None:
        """None until the end, and empty after a draw."""
        return self._state.winners() if self._state.is_over() else None

    def options(self, seat: int) -> list[OptionT]:
        """In the order of the seat's prompt; none if it owes no decision."""
        options = self._options
        return [_option_for(options, move) for move in moves_of(self, seat)]

    def apply(self, seat: int, option: object) -> None:
        """Make a move. Raises `ValueError`, and changes nothing, if the seat was not offered it."""
        move = _offered_move(self, seat, option)
        if move is None:
            move = self._other_move(seat, option)
        self._state.apply(seat, move, self._chance)
        self._log.append((seat, move))
        self._listed_seat = NOBODY
        end_pauses(self._state, self._chance)

    def _other_move(self, seat: int, option: object) -> int:
        """The legal move for what is not among `options(seat)`, or a `ValueError`."""
        raise NotImplementedError


def moves_of(simulation: Simulation[OptionT], seat: int) -> list[int]:
    state = simulation._state
    if not 0 <= seat < state.seats:
        raise ValueError(f"There is no seat {seat}: the seats are 0 to {state.seats - 1}.")
    if seat != simulation._listed_seat:
        simulation._listed, simulation._listed_seat = state.moves(seat), seat
    return simulation._listed


def _offered_move(simulation: Simulation[OptionT], seat: int, option: object) -> int | None:
    options = simulation._options
    for move in moves_of(simulation, seat):
        if _option_for(options, move) is option:
            return move
    return None


def _option_for(options: dict[int, OptionT], move: int) -> OptionT:
    """Compiled, `get` reads a dict's subclass directly, where `[]` makes a Python call."""
    found = options.get(move)
    return options[move] if found is None else found


def end_pauses(state: State, chance: Rng) -> None:
    """A claims window waits for every answer, even one that can no longer matter."""
    while state.can_advance() and not state.owing():
        state.advance(chance)
