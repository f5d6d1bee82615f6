"""The network at one table: what a position is worth to a seat, and what each of its moves is.

A move is rated by where it leads once the seat has played on to its next unknown card, which
mostly means to the end of its turn.
"""

from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.blind import blinded, play_blind
from battletable_ai.red_cliffs.engine.evaluator import Evaluator
from battletable_ai.red_cliffs.engine.inputs import Inputs
from battletable_ai.red_cliffs.engine.playout_moves import PlayoutMoves
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.standing import Standing
from battletable_ai.search.ratings import WON, index_of_best
from battletable_ai.search.rng import Rng
from battletable_ai.search.rows import RunRows
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import Phase

#: The moves that the network chooses among, where it plays without a search.
FEW_MOVES: Final = 5


@final
class Judge:
    """Scratch space. It reads only what the seat may know. Ratings are the log odds of a win."""

    def __init__(
        self, network: RunRows, weights: PolicyWeights, evaluator: Evaluator, seats: int, sides: int
    ) -> None:
        target = weights.rules.target(seats, sides)
        self.inputs: Final = Inputs(weights, Standing(weights, evaluator, seats), target)
        self.playout_moves: Final = PlayoutMoves(weights)
        #: After `rating`: the part of it that is not the network's.
        self.guess = 0.0
        self._network = network

    def rating(self, state: RedCliffsState, seat: i64) -> float:
        """As a turn's Actions step begins, between rounds, or where `play_blind` stopped."""
        self.inputs.rows.clear()
        self.guess = self.inputs.write(state, seat)
        return self.guess + self.inputs.rows.run(self._network)[0]

    def ratings(
        self, world: RedCliffsState, seat: i64, moves: list[int], planned: bool
    ) -> list[float]:
        """The playout policy makes the moves that follow, or if `planned` the network does."""
        blind, rng = blinded(world, seat), Rng(0)
        ends = [blind.copy() for _ in moves]
        for index, end in enumerate(ends):
            move: i64 = moves[index]
            while play_blind(end, seat, move, rng):
                move = self.move(end, seat) if planned else self.playout_moves.best_move(end, seat)
        self.inputs.rows.clear()
        guesses = [self.inputs.write(end, seat) for end in ends]
        ratings = self.inputs.rows.run(self._network)
        for index, end in enumerate(ends):
            if end.phase is Phase.OVER:
                ratings[index] = WON if end.winning_side == end.side_of(seat) else -WON
            else:
                ratings[index] = ratings[index] + guesses[index]
        return ratings

    def move(self, world: RedCliffsState, seat: i64) -> i64:
        moves = self.likely_moves(world, seat)
        if len(moves) == 1:
            return moves[0]
        return moves[index_of_best(self.ratings(world, seat, moves, False))]

    def likely_moves(self, world: RedCliffsState, seat: i64) -> list[int]:
        """The few that the playout policy rates highest."""
        moves = world.moves(seat)
        if len(moves) <= FEW_MOVES:
            return moves
        priors = self.playout_moves.priors(world, seat, moves)
        return [moves[index] for index in best_indices(priors, FEW_MOVES)]


def best_indices(numbers: list[float], count: i64) -> list[int]:
    """Of the highest numbers, from the highest."""
    left, found = numbers.copy(), []
    for _ in range(min(count, i64(len(left)))):
        index = index_of_best(left)
        left[index] = -1e9
        found.append(int(index))
    return found
