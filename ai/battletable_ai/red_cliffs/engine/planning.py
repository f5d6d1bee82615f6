"""The ways to play a turn that are worth a search's playouts."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.blind import blinded, play_blind
from battletable_ai.red_cliffs.engine.judge import Judge, Plan
from battletable_ai.red_cliffs.engine.policy import fold_cards, fold_progress
from battletable_ai.search.model import Line, fold
from battletable_ai.search.ratings import chance_of, index_of_best
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.cards import NO_CARD, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.state import RedCliffsState

# The moves that are rated at each decision but the first.
_WIDTH: Final = 24
# Beyond these, a plan is kept only if it is its first move's best.
_MOST_PLANS: Final = 32
# A plan's chance is lowered by this for each better one that leaves the seat the same cards, so
# that the playouts go to plans that differ.
_ALIKE_LOSS: Final = 0.01
# And by this if it is kept only for its first move's sake: only a hint then tries it.
_SPARE_LOSS: Final = 0.2


@final
class Branch:
    """What is kept of a plan. Most plans' end states would only burden the garbage collector."""

    def __init__(self, start: RedCliffsState, made: list[int], plan: Plan, seat: i64) -> None:
        #: The blind state after the first `made` moves.
        self.start: Final = start
        self.made: i64 = len(made)
        self.moves: Final = made + plan.moves
        self.is_whole = plan.is_whole
        self.own_cards = _own_cards(plan.end, seat)
        self.tops = _piles(plan.end, 1)
        self.position = _position(plan.end, self.own_cards)
        self.rating = 0.0
        #: Whether longer plans have taken its place.
        self.is_outdone = False


@final
class Planner:
    """A best-first search of one seat's moves, as far as its next unknown card."""

    def __init__(self, judge: Judge, world: RedCliffsState, seat: i64, moves: list[int]) -> None:
        self._judge: Final = judge
        self._seat = seat
        self._rng: Final = Rng(0)
        self._branches: Final[list[Branch]] = []
        # The branches whose next decision is still to be looked at, and their ratings.
        self._open: Final[list[Branch]] = []
        self._open_ratings: Final[list[float]] = []
        # By position, since many orders of moves lead to the same one.
        self._ratings: Final[dict[int, float]] = {}
        self._decided: Final[set[int]] = set()
        self._branch(blinded(world, seat), [], moves)

    def explore(self, most_plans: i64, has_time: Callable[[], bool]) -> None:
        seat = self._seat
        while self._open and len(self._branches) < most_plans and has_time():
            best = index_of_best(self._open_ratings)
            branch = self._open.pop(best)
            self._open_ratings.pop(best)
            branch.is_outdone = not branch.is_whole
            blind = branch.start.copy()
            if play_blind(blind, seat, branch.moves[branch.made], self._rng):
                position = _position(blind, _own_cards(blind, seat))
                if position not in self._decided:
                    self._decided.add(position)
                    moves = self._judge.likely_moves(blind, seat, _WIDTH)
                    self._branch(blind, branch.moves[: branch.made + 1], moves)

    def _branch(self, blind: RedCliffsState, made: list[int], moves: list[int]) -> None:
        branches: list[Branch] = []
        unrated: dict[int, RedCliffsState] = {}
        for move in moves:
            plan = self._judge.plan(blind, self._seat, move)
            branches.append(Branch(blind, made, plan, self._seat))
            if branches[-1].position not in self._ratings:
                unrated[branches[-1].position] = plan.end
        ratings = self._judge.rate(list(unrated.values()), self._seat)
        self._ratings.update(zip(unrated, ratings, strict=True))
        for branch in branches:
            branch.rating = self._ratings[branch.position]
            if len(branch.moves) > branch.made + 1 or not branch.is_whole:
                self._open.append(branch)
                self._open_ratings.append(branch.rating)
        self._branches.extend(branches)

    def lines(self) -> list[Line]:
        """The best so far, and at least one for each first move. Their priors are chances."""
        lines: list[Line] = []
        spares: dict[int, Line] = {}
        # By the cards that they leave the seat, the tops of the plans that were taken.
        taken: dict[int, list[int]] = {}
        for branch in sorted(self._branches, key=_best_first):
            line = Line(branch.moves, chance_of(branch.rating))
            spares.setdefault(branch.moves[0], line)
            alike = taken.setdefault(branch.own_cards, [])
            if not branch.is_outdone and branch.tops not in alike:
                line.prior -= _ALIKE_LOSS * len(alike)
                alike.append(branch.tops)
                lines.append(line)
        lines = sorted(lines, key=_highest_prior_first)[:_MOST_PLANS]
        left_out = [line for line in spares.values() if line not in lines]
        return lines + [Line(line.moves, line.prior - _SPARE_LOSS) for line in left_out]


def _position(state: RedCliffsState, own_cards: i64) -> i64:
    return fold_progress(fold(own_cards, _piles(state, 2)), state)


def _own_cards(state: RedCliffsState, seat: i64) -> i64:
    cards, key = state.score_cards[seat], fold(1, state.turn)
    for index in range(cards.size):
        key += fold(fold(1, cards.at(index)), 0) >> 3  # A sum, since their order does not matter.
    for hand in state.hands:
        key = fold(key, hand.size)
    return fold_cards(key, state.hands[seat])


def _piles(state: RedCliffsState, depth: i64) -> i64:
    """The top cards of B and C, whichever pile has which."""
    first, second = _top_cards(state.piles[PILE_B], depth), _top_cards(state.piles[PILE_C], depth)
    return min(first, second) << 16 | max(first, second)


def _top_cards(pile: Stack, depth: i64) -> i64:
    key: i64 = 0
    for place in range(pile.size - depth, pile.size):
        key = key << 8 | (pile.at(place) if place >= 0 else i64(NO_CARD))
    return key


def _best_first(branch: Branch) -> float:
    return -branch.rating


def _highest_prior_first(line: Line) -> float:
    return -line.prior
