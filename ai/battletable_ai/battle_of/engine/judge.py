"""The network at one table: what a position is worth to a seat, and what each of its moves is."""

from typing import Final, final

from mypy_extensions import i64

from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_ai.battle_of.engine.inputs import Inputs
from battletable_ai.search.ratings import pick
from battletable_ai.search.rng import Rng
from battletable_ai.search.rows import RunRows
from battletable_games.battle_of.engine.rules import BattleRules


@final
class Judge:
    """Scratch space. It reads only what the seat may know. Ratings are the log odds of a win."""

    def __init__(self, network: RunRows, rules: BattleRules) -> None:
        self.inputs: Final = Inputs(rules)
        self._network = network

    def rating(self, world: CountedBattle, seat: i64) -> float:
        """At the start of either seat's turn."""
        self.inputs.look(world, seat)
        self.inputs.write()
        return self.inputs.rows.run(self._network)[0]

    def ratings(self, world: CountedBattle, seat: i64, moves: list[int]) -> list[float]:
        self.inputs.look(world, seat)
        for move in moves:
            self.inputs.write_after(move)
        return self.inputs.rows.run(self._network)

    def move(self, world: CountedBattle, seat: i64, looseness: float, rng: Rng) -> i64:
        moves = world.moves(seat)
        if len(moves) == 1:
            return moves[0]
        return moves[pick(self.ratings(world, seat, moves), looseness, rng)]
