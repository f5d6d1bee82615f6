"""The inner loop of the public simulator, which is here so that it is compiled."""

from typing import Any, Protocol, final

from mypy_extensions import i64, mypyc_attr

from battletable_ai.search.rng import Rng
from battletable_games.state import NOBODY, State


class MoveWriter(Protocol):
    """Gives one game's moves as text and as messages, which compiled code knows nothing of."""

    def text(self, move: int) -> str: ...

    def field(self, move: int, name: str) -> Any: ...


@final
@mypyc_attr(acyclic=True)
class Option:
    """A move in a `World`, with its message as `red_cliffs` or `battle_of`. It can key a dict."""

    def __init__(self, writer: MoveWriter, move: i64) -> None:
        self._writer = writer
        self._move = move

    def __getattr__(self, name: str) -> Any:
        return self._writer.field(self._move, name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Option):
            return False
        return self._move == other._move and self._writer == other._writer

    def __hash__(self) -> int:
        return self._move

    def __repr__(self) -> str:
        """The move as a record has it, such as `discard B7 C`."""
        return self._writer.text(self._move)

    def __reduce__(self) -> tuple[object, ...]:
        return Option, (self._writer, self._move)


@mypyc_attr(allow_interpreted_subclasses=True)
class Simulation:
    """A state that ends its own pauses, checks each move, and keeps a log of them."""

    def __init__(
        self, state: State, chance: Rng, writer: MoveWriter, log: list[tuple[int, int]]
    ) -> None:
        self._state = state
        self._chance = chance
        self._writer = writer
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

    def options(self, seat: int) -> list[Option]:
        """In the order of the seat's prompt; none if it owes no decision."""
        writer = self._writer
        return [Option(writer, move) for move in moves_of(self, seat)]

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


def moves_of(simulation: Simulation, seat: int) -> list[int]:
    state = simulation._state
    if not 0 <= seat < state.seats:
        raise ValueError(f"There is no seat {seat}: the seats are 0 to {state.seats - 1}.")
    if seat != simulation._listed_seat:
        simulation._listed, simulation._listed_seat = state.moves(seat), seat
    return simulation._listed


def _offered_move(simulation: Simulation, seat: int, option: object) -> int | None:
    if isinstance(option, Option) and option._writer == simulation._writer:
        for move in moves_of(simulation, seat):
            if move == option._move:
                return move
    return None


def end_pauses(state: State, chance: Rng) -> None:
    """A claims window waits for every answer, even one that can no longer matter."""
    while state.can_advance() and not state.owing():
        state.advance(chance)
