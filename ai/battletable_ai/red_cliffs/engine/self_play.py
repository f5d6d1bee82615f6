"""Games with no search, and what the network should learn from them."""

from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.blind import blinded, play_blind
from battletable_ai.red_cliffs.engine.judge import WIDTH, Judge
from battletable_ai.red_cliffs.engine.policy import next_actor
from battletable_ai.search.experience import Experience, Trace
from battletable_ai.search.ratings import chance_of, index_of_best, pick
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import Phase

# One move in this many is any move at all, since a search asks about poor moves too.
_ODD_MOVE: Final = 30
_LOOSENESS: Final = 0.02
# See `Trace`. High, since so much of a game's result is luck.
_TRUST: Final = 0.7


@final
class SelfPlay:
    """One game. Where a seat's next moves meet no luck, it learns the rating that they reach."""

    def __init__(
        self, judge: Judge, world: RedCliffsState, rng: Rng, experience: Experience
    ) -> None:
        self._judge: Final = judge
        self._world: Final = world
        self._rng: Final = rng
        self._experience: Final = experience
        self._traces: Final = [Trace(experience, _TRUST) for _ in range(world.seats)]
        # The experience's rows since the last unknown card.
        self._on_the_way: Final[list[int]] = []

    def play(self) -> None:
        world = self._world
        while not world.is_over():
            if world.phase is Phase.ROUND_END:
                for seat in range(i64(world.seats)):
                    # Such positions are few, so their ratings are soon good.
                    self._keep(world, seat)
                    self._traces[seat].trust_last()
            if world.can_advance():
                world.advance(self._rng)
            else:
                self._move(next_actor(world))
        for other, trace in enumerate(self._traces):
            trace.end(1.0 if world.side_of(other) == world.winning_side else 0.0)

    def _move(self, seat: i64) -> None:
        world, blind = self._world, blinded(self._world, seat)
        move = self._explore(seat)
        world.apply(seat, move, self._rng)
        if play_blind(blind, seat, move, self._rng):
            return
        if blind.is_over() or blind.phase is Phase.ROUND_END:
            chance = chance_of(self._judge.rating(blind, seat))
        else:
            chance = chance_of(self._keep(blind, seat))
        self._learn_on_the_way(chance)
        self._on_the_way.clear()

    def _keep(self, state: RedCliffsState, seat: i64) -> float:
        rating = self._judge.rating(state, seat)
        self._traces[seat].add(self._judge.inputs.rows.last(), rating, self._judge.guess)
        return rating

    def _learn_on_the_way(self, chance: float) -> None:
        targets = self._experience.targets
        for place in self._on_the_way:
            targets[place] = targets[place] + chance

    def _explore(self, seat: i64) -> i64:
        judge, world, rng = self._judge, self._world, self._rng
        moves, is_odd = judge.likely_moves(world, seat, WIDTH), not rng.below(_ODD_MOVE)
        if len(moves) == 1:
            return moves[0]
        if world.phase is Phase.ACTIONS:
            self._on_the_way.append(len(self._experience.rows))
            guess = judge.inputs.write(world, seat)
            self._experience.add(judge.inputs.rows.last(), guess, 0.0)
        if is_odd:
            moves.append(rng.pick("move", world.moves(seat)))
        ratings = judge.ratings(world, seat, moves)
        index: i64 = len(moves) - 1 if is_odd else pick(ratings, _LOOSENESS, rng)
        regret = chance_of(ratings[index_of_best(ratings)]) - chance_of(ratings[index])
        self._learn_on_the_way(regret)
        for other, trace in enumerate(self._traces):
            is_ally = world.side_of(other) == world.side_of(seat)
            trace.regret += regret if is_ally else -regret / float(world.sides - 1)
        return moves[index]


def winning_side(judges: list[Judge], world: RedCliffsState, rng: Rng) -> int:
    """Of a game in which each side makes the moves that its judge rates best."""
    while not world.is_over():
        if world.can_advance():
            world.advance(rng)
        else:
            seat = next_actor(world)
            world.apply(seat, judges[world.side_of(seat)].move(world, seat, WIDTH), rng)
    return world.winning_side
