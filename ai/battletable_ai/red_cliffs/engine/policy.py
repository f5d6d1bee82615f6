"""Red Cliffs as the search sees it: who moves, and where the tree and a playout end."""

from typing import Final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.evaluator import Evaluator
from battletable_ai.red_cliffs.engine.playout_moves import PlayoutMoves
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.prospects import sets_before_refill
from battletable_ai.search.model import ADVANCE, OFF_TREE, STOP, Policy, fold, with_score
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.peng import first_in_line
from battletable_games.red_cliffs.engine.rules import SETS_PER_TURN
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.tableau import UNANSWERED, Tableau
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.state import NOBODY, State

# The first forecast's share of a playout's worth.
_NEAR_SHARE: Final = 0.35
_SHORTFALL_A_SET: Final = 0.015
# More cards than a seat draws in all but a rare turn.
_TURNS_DRAWS: Final = 10


class RedCliffsPolicy(Policy):
    """The tree covers the searching seat's decisions in turn `turn`.

    A playout stops at the Actions step of turn `stop`. In the last lap, where each point may cross
    a level or the target, it goes on to the round's end.
    """

    def __init__(self, weights: PolicyWeights, evaluator: Evaluator, turn: i64, stop: i64) -> None:
        super().__init__()
        self._playout_moves: Final = PlayoutMoves(weights)
        self._evaluator: Final = evaluator
        self._turn = turn
        self._stop = stop
        self._second_stop = stop
        self._cut_at: i64 = 0
        self.exploration = 0.05
        self.prior_weight = 0.03

    def look_further(self, second_stop: i64, draw_pile_size: i64) -> None:
        """Have `judge` play on to that turn, in worlds that begin with a draw pile of this size."""
        self._second_stop = second_stop
        self._cut_at = draw_pile_size - _TURNS_DRAWS

    def actor(self, world: State) -> i64:
        assert isinstance(world, RedCliffsState)
        return _actor(world, self._stop)

    def move(self, world: State, seat: i64, rng: Rng) -> i64:
        assert isinstance(world, RedCliffsState)
        return self._playout_moves.best_move(world, seat)

    def play_out(self, world: State, rng: Rng) -> None:
        assert isinstance(world, RedCliffsState)
        self._play_until(world, self._stop, rng)

    def _play_until(self, world: RedCliffsState, stop: i64, rng: Rng) -> None:
        while (seat := _actor(world, stop)) != STOP:
            if seat == ADVANCE:
                world.advance(rng)
            else:
                world.apply(seat, self._playout_moves.best_move(world, seat), rng)

    def priors(self, world: State, seat: i64, options: list[int]) -> list[float]:
        assert isinstance(world, RedCliffsState)
        return self._playout_moves.priors(world, seat, options)

    def position(self, world: State, seat: i64) -> i64:
        assert isinstance(world, RedCliffsState)
        if world.turn != self._turn:
            return OFF_TREE
        key = fold_progress(1, world)
        key = fold_cards(fold_cards(key, world.hands[seat]), world.score_cards[seat])
        for pile in world.piles:
            key = fold_cards(key, pile)
        for hand in world.hands:
            key = fold(key, hand.size)
        return key

    def chance(self, world: RedCliffsState, side: i64) -> float:
        return self._evaluator.chance(world, side)

    def value(self, world: State, side: i64) -> float:
        assert isinstance(world, RedCliffsState)
        chance = self.chance(world, side)
        if not self.for_score:
            return chance
        return with_score(chance, self._evaluator.share_of_target(world, side))

    def judge(self, world: State, side: i64, rng: Rng) -> float:
        """A blend of the forecast at the stop, which is steady, and a later one, which is truer."""
        assert isinstance(world, RedCliffsState)
        near = self.value(world, side)
        if self._second_stop <= self._stop or world.phase is not Phase.ACTIONS:
            return near
        # Give the later turns the same cards however many the seat drew, and so the same luck.
        # Nobody has seen the pile, so a cut changes no odds.
        if 0 < self._cut_at < world.draw_pile.size:
            world.draw_pile.cut(self._cut_at)
        self._play_until(world, self._second_stop, rng)
        far = self.value(world, side)
        return far + _NEAR_SHARE * (near - far)

    def shortfall(self, world: State, seat: i64) -> float:
        assert isinstance(world, RedCliffsState)
        if world.turn != self._turn or seat != world.active_seat or not world.has_room(seat):
            return 0.0
        return _SHORTFALL_A_SET * float(min(sets_before_refill(world, seat), i64(SETS_PER_TURN)))


def _actor(world: Tableau, stop: i64) -> i64:
    if world.turn >= stop and world.phase is Phase.ACTIONS and not world.last_lap:
        return STOP
    return next_actor(world)


def next_turn(view: RedCliffsView) -> int:
    """The number of the seat's first turn after the present one."""
    return view.turn + (view.seat - view.active_seat - 1) % view.seats + 1


def next_actor(world: Tableau) -> i64:
    """The seat to move, `ADVANCE`, or between rounds `STOP`."""
    if world.deciding_seat != NOBODY:
        return world.deciding_seat
    if world.phase is not Phase.PENG:
        return STOP
    seat = first_in_line(world)
    return seat if seat != NOBODY and world.claims[seat] == UNANSWERED else i64(ADVANCE)


def fold_progress(key: i64, world: Tableau) -> i64:
    """How far the turn has come. The phase follows from the leftovers, Beauties and action card."""
    key = fold(key, world.action_card | world.action_left << 6)
    key = fold(key, world.sets_made | world.actions_played << 8 | world.discards << 16)
    key = fold(key, 1 if world.after_peng else 2 if world.phase is Phase.PENG else 0)
    return fold_cards(fold_cards(key, world.leftovers), world.beauties)


def fold_cards(key: i64, cards: Stack) -> i64:
    for index in range(cards.size):
        key = fold(key, cards.at(index))
    return fold(key, 64)
