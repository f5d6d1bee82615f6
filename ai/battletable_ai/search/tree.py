"""The searching seat's later decisions, keyed by what it would know when it made them."""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.search.model import ADVANCE, OFF_TREE, STOP, Policy
from battletable_ai.search.rng import Rng
from battletable_games.state import State

# Most positions are met once or twice. The policy plays those, which lists no moves.
_VISITS_TO_EXPAND: Final = 3
_MOST_NODES: Final = 100_000


@final
class Node:
    """One decision, and how each of its moves has fared."""

    def __init__(self, moves: list[int], priors: list[float]) -> None:
        total = sum(priors)
        self.moves = moves
        self.priors = [prior / total for prior in priors]
        self.visits = [0] * len(moves)
        self.wins = [0.0] * len(moves)
        self.all_visits: i64 = 0
        self.all_wins = 0.0

    def select(self, exploration: float) -> i64:
        """PUCT, where each move starts with one visit at the node's mean."""
        mean = self.all_wins / float(self.all_visits) if self.all_visits else 0.0
        reach = exploration * sqrt(float(self.all_visits + 1))
        best: i64 = 0
        best_score = -1e9
        for index in range(len(self.moves)):
            visits = float(self.visits[index] + 1)
            score = (self.wins[index] + mean + reach * self.priors[index]) / visits
            if score > best_score:
                best, best_score = index, score
        return best

    def record(self, index: i64, value: float) -> None:
        self.visits[index] += 1
        self.wins[index] = self.wins[index] + value
        self.all_visits += 1
        self.all_wins += value


@final
class Tree:
    def __init__(self, policy: Policy, seat: i64) -> None:
        self.policy = policy
        self.seat = seat
        self.nodes: dict[int, Node] = {}
        self._met: dict[int, int] = {}

    def simulate(self, world: State, rng: Rng, line: list[int], made: i64) -> float:
        """Play the world to its stop, learn from it, and return the seat's chance of winning.

        The seat first makes the line's moves, of which it has `made` so many.
        """
        policy = self.policy
        shortfall = 0.0
        while True:
            seat = policy.actor(world)
            if seat == STOP:
                break
            if seat == ADVANCE:
                world.advance(rng)
            elif seat != self.seat:
                world.apply(seat, policy.move(world, seat, rng), rng)
            elif made < len(line):
                world.apply(seat, line[made], rng)
                made += 1
            else:
                node = self._node(world)
                if node is None:
                    shortfall = policy.shortfall(world, seat)
                    policy.play_out(world, rng)
                    break
                index = node.select(policy.exploration)
                world.apply(seat, node.moves[index], rng)
                value = self.simulate(world, rng, line, made)
                node.record(index, value)
                return value
        value = policy.judge(world, world.side_of(self.seat), rng)
        # In full at even chances, and not at all once the game is decided.
        return value + shortfall * 4.0 * value * (1.0 - value)

    def _node(self, world: State) -> Node | None:
        key: int = self.policy.position(world, self.seat)
        if key == OFF_TREE:
            return None
        node = self.nodes.get(key)
        if node is not None or len(self._met) >= _MOST_NODES:
            return node
        met = self._met.get(key, 0) + 1
        self._met[key] = met
        if met < _VISITS_TO_EXPAND:
            return None
        moves = world.moves(self.seat)
        node = Node(moves, self.policy.priors(world, self.seat, moves))
        self.nodes[key] = node
        return node
