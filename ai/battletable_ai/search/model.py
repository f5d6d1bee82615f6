"""What the search needs from a game: worlds to try moves in, and a way to play them out."""

from collections.abc import Callable
from typing import Final, TypeAlias, final

from mypy_extensions import i64, mypyc_attr

from battletable_ai.search.rng import Rng
from battletable_games.state import State

#: From `Policy.actor`: no seat is to move, and the pause ends.
ADVANCE: Final = -1
#: From `Policy.actor`: the playout goes no further, and `Policy.value` judges it.
STOP: Final = -2
#: From `Policy.position`: the tree ends here, and the policy plays the rest.
OFF_TREE: Final = 0
_KEY_MASK: Final = (1 << 60) - 1

#: Gives the share of a search's time that has passed.
TimeSpent: TypeAlias = Callable[[], float]


@final
class Line:
    """A move, and any that the seat is to make after it, which are legal in every world."""

    def __init__(self, moves: list[int], prior: float) -> None:
        self.moves = moves
        self.prior = prior


@mypyc_attr(allow_interpreted_subclasses=True)
class Worlds:
    """All the states that one seat cannot tell apart, made from its view and its history."""

    def sample(self, rng: Rng) -> State:
        """A new state that has the whole deck and gives the seat the view that it has.

        Where others may have given sealed answers, they owe them still: the policy answers.
        """
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    """How simulated seats play, and what the outcome is worth.

    Only the searching seat has a tree. All others follow `move`, so they cannot learn its cards
    from the search's statistics. `move`, `priors` and `position` are handed a whole world, for
    speed, and must read only what `seat` may know of it.
    """

    def __init__(self) -> None:
        #: How hard the tree explores, in chances of winning.
        self.exploration = 0.3
        #: At the root, a move with e times another's prior starts this many wins ahead.
        self.prior_weight = 0.2
        #: At the root, a move with less than this share of the best prior need not be tried.
        self.least_prior = 0.0
        #: Set once the game is found to be lost. `value` should then go through `with_score`.
        self.for_score = False

    def actor(self, world: State) -> i64:
        """The seat to move next, `ADVANCE` or `STOP`. A game may override it to be faster."""
        if world.is_over():
            return STOP
        return ADVANCE if world.can_advance() else world.owing()[0]

    def move(self, world: State, seat: i64, rng: Rng) -> i64:
        """A legal move, found without listing them all."""
        raise NotImplementedError

    def priors(self, world: State, seat: i64, moves: list[int], /) -> list[float]:
        """How promising each move looks, as weights above 0 on any scale."""
        return [1.0] * len(moves)

    def lines(
        self, world: State, seat: i64, moves: list[int], simulations: int, spent: TimeSpent, /
    ) -> list[Line]:
        """What a search of this budget is to try: at least one line for each move."""
        priors = self.priors(world, seat, moves)
        return [Line([move], priors[index]) for index, move in enumerate(moves)]

    def position(self, world: State, seat: i64) -> i64:
        """The key of the tree's node for a later decision of the searching seat, or `OFF_TREE`.

        Worlds with one key share statistics, and must offer the seat the same moves.
        """
        return OFF_TREE

    def value(self, world: State, side: i64) -> float:
        """The side's chance of winning the game from a world where `actor` says `STOP`."""
        winners = world.winners()
        if not winners:
            return 1.0 / float(world.sides)
        return 1.0 if world.side_of(winners[0]) == side else 0.0

    def judge(self, world: State, side: i64, rng: Rng) -> float:
        """What the search takes such a world to be worth. It may play the world further."""
        return self.value(world, side)

    def shortfall(self, world: State, seat: i64) -> float:
        """The chance of winning, from 0 to 0.25, that is lost when `move` plays for the tree.

        It is measured in an even game, and added back where a playout leaves the tree. Otherwise
        a move that draws a card would seem worse than one that the tree can follow to the end.
        """
        return 0.0

    def play_out(self, world: State, rng: Rng) -> None:
        """Play on until `STOP`. A game may override it with a faster loop that does the same."""
        while True:
            seat = self.actor(world)
            if seat == STOP:
                return
            if seat == ADVANCE:
                world.advance(rng)
            else:
                world.apply(seat, self.move(world, seat, rng), rng)


def with_score(chance: float, share_of_target: float) -> float:
    """A value for a lost game: it rises with the side's own score, and ignores who else wins."""
    share = max(share_of_target, 0.0)
    return chance + (1.0 - chance) * share / (1.0 + share)


def fold(key: i64, item: i64) -> i64:
    """Mix a number from 0 to 2**62 into a position's key. The result is never `OFF_TREE`.

    Begin with `fold(1, first)`: two raw numbers can cancel out.
    """
    mixed = key ^ item
    spread = (mixed & 0x7FFFFFFF) * 1540483477 + (mixed >> 31) * 461845907 + (mixed >> 17)
    return (spread & _KEY_MASK) + 1
