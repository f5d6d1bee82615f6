"""The network at one table: what a position is worth to a seat, and what each of its moves is.

A move is rated by where it leads: to an unknown card, or else to the seat's next choice in the
Actions step. The playout policy makes the small choices on the way, such as where leftovers go.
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

#: How many moves the network chooses among, where it plays without a search.
WIDTH: Final = 12


@final
class Plan:
    """A seat's next moves, and the blind state that they lead to."""

    def __init__(self, moves: list[int], end: RedCliffsState) -> None:
        self.moves: Final = moves
        self.end: Final = end
        #: Whether it goes on until the seat has to wait, for a card or for another seat.
        self.is_whole = True


@final
class Judge:
    """Scratch space. It reads only what the seat may know. Ratings are the log odds of a win."""

    def __init__(
        self, network: RunRows, weights: PolicyWeights, evaluator: Evaluator, seats: int, sides: int
    ) -> None:
        self.weights: Final = weights
        self.evaluator: Final = evaluator
        target = weights.rules.target(seats, sides)
        self.inputs: Final = Inputs(weights, Standing(weights, evaluator, seats), target)
        self.playout_moves: Final = PlayoutMoves(weights)
        #: After `rating`: the part of it that is not the network's.
        self.guess = 0.0
        self._network = network
        self._rng: Final = Rng(0)

    def rating(self, state: RedCliffsState, seat: i64) -> float:
        """As a turn's Actions step begins, between rounds, or where `play_blind` stopped."""
        self.inputs.rows.clear()
        self.guess = self.inputs.write(state, seat)
        return _rating(state, seat, self.guess + self.inputs.rows.run(self._network)[0])

    def rate(self, states: list[RedCliffsState], seat: i64) -> list[float]:
        """Faster than one at a time, if they are much alike."""
        self.inputs.rows.clear()
        guesses = [self.inputs.write(state, seat) for state in states]
        outputs = self.inputs.rows.run(self._network)
        return [_rating(state, seat, guesses[i] + outputs[i]) for i, state in enumerate(states)]

    def plan(self, blind: RedCliffsState, seat: i64, move: i64) -> Plan:
        end = blind.copy()
        plan = Plan([move], end)
        while play_blind(end, seat, move, self._rng):
            if end.phase is not Phase.ACTIONS:
                move = self.playout_moves.best_move(end, seat)
            else:
                moves = end.moves(seat)
                if len(moves) > 1:
                    plan.is_whole = False
                    break
                move = moves[0]
            plan.moves.append(move)
        return plan

    def ratings(self, world: RedCliffsState, seat: i64, moves: list[int]) -> list[float]:
        blind = blinded(world, seat)
        return self.rate([self.plan(blind, seat, move).end for move in moves], seat)

    def move(self, world: RedCliffsState, seat: i64, width: i64) -> i64:
        """Of so many likely moves, the one that is rated best."""
        moves = self.likely_moves(world, seat, width)
        if len(moves) == 1:
            return moves[0]
        return moves[index_of_best(self.ratings(world, seat, moves))]

    def likely_moves(self, world: RedCliffsState, seat: i64, width: i64) -> list[int]:
        """Those that the playout policy rates highest."""
        moves = world.moves(seat)
        if len(moves) <= width:
            return moves
        priors = self.playout_moves.priors(world, seat, moves)
        return [moves[index] for index in best_indices(priors, width)]


def _rating(state: RedCliffsState, seat: i64, unless_over: float) -> float:
    if state.phase is not Phase.OVER:
        return unless_over
    return WON if state.winning_side == state.side_of(seat) else -WON


def best_indices(numbers: list[float], count: i64) -> list[int]:
    """Of the highest numbers, from the highest."""
    left, found = numbers.copy(), []
    for _ in range(min(count, i64(len(left)))):
        index = index_of_best(left)
        left[index] = -1e9
        found.append(int(index))
    return found
