"""How simulated seats play Red Cliffs: the best-rated move, found without listing the moves."""

from math import exp
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.action_choice import ActionChoice
from battletable_ai.red_cliffs.discard_choice import DiscardChoice
from battletable_ai.red_cliffs.evaluator import Evaluator
from battletable_ai.red_cliffs.outlook import UNIT
from battletable_ai.red_cliffs.prospects import NEVER, Prospects
from battletable_ai.red_cliffs.set_choice import SetChoice
from battletable_ai.red_cliffs.tastes import Tastes
from battletable_ai.search.model import ADVANCE, OFF_TREE, STOP, Policy, fold
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs import moves
from battletable_games.red_cliffs.cards import is_zero
from battletable_games.red_cliffs.peng import first_in_line
from battletable_games.red_cliffs.state import RedCliffsState
from battletable_games.red_cliffs.tableau import UNANSWERED, Tableau
from battletable_games.red_cliffs.view import NOBODY, Phase
from battletable_games.state import State

# A move's prior falls by a factor of e for each 1/_SHARPNESS of a unit that it rates lower.
_SHARPNESS: Final = 2.5
_LEAST_PRIOR: Final = 0.02


@final
class RedCliffsPolicy(Policy):
    """The tree covers the searching seat's decisions in turn `turn`.

    A playout stops at the Actions step of turn `stop`. In the last lap, where each point may cross
    a level or the target, it goes on to the round's end.
    """

    def __init__(self, tastes: Tastes, evaluator: Evaluator, turn: i64, stop: i64) -> None:
        super().__init__()
        self._evaluator = evaluator
        self._stop = stop
        self._turn = turn
        self.exploration = 0.05
        self.prior_weight = 0.03
        self._prospects = Prospects(tastes)
        self._sets = SetChoice(self._prospects)
        self._actions = ActionChoice(self._prospects)
        self._discards = DiscardChoice(self._prospects)

    def actor(self, world: State) -> i64:
        assert isinstance(world, RedCliffsState)
        if world.deciding_seat != NOBODY:
            if world.turn >= self._stop and world.phase is Phase.ACTIONS and not world.last_lap:
                return STOP
            return world.deciding_seat
        if world.phase is not Phase.PENG:
            return STOP
        seat = first_in_line(world)
        return seat if seat != NOBODY and world.claims[seat] == UNANSWERED else i64(ADVANCE)

    def move(self, world: State, seat: i64, rng: Rng) -> i64:
        assert isinstance(world, RedCliffsState)
        return self._best_move(world, seat)

    def _best_move(self, state: Tableau, seat: i64) -> i64:
        self._prospects.look(state, seat)
        phase = state.phase
        if phase is Phase.ACTIONS:
            return self._best_in_actions_step(state, seat)
        if phase is Phase.LEFTOVERS:
            return self._discards.best_placing(state)
        if phase is Phase.PENG:
            claims = self._sets.find(state, seat, True) > 0
            return self._sets.best_move() if claims else i64(moves.NO_PENG)
        if phase is Phase.TARGET:
            return self._actions.best_target(state)
        move: i64 = moves.NO_BEAUTY
        best: i64 = 0
        for beauty in state.beauties:
            rating = self._actions.rating(state, beauty)
            if rating > best:
                best, move = rating, moves.beauty_move(beauty)
        return move

    def _best_in_actions_step(self, state: Tableau, seat: i64) -> i64:
        move: i64 = moves.END_TURN
        best: i64 = 0
        if state.may_play_zero():
            hand = state.hands[seat]
            # A hand is sorted, so its Zeros come first.
            for place in range(i64(len(hand))):
                card: i64 = hand[place]
                if not is_zero(card):
                    break
                rating = self._actions.rating(state, card)
                if rating > best:
                    best, move = rating, moves.play_zero_move(card)
        if state.may_create_set() and self._sets.find(state, seat, False) > best:
            return self._sets.best_move()
        if move == moves.END_TURN and state.may_discard():
            worthwhile = self._discards.find_discard(state) > 0
            if worthwhile or state.must_discard():
                return self._discards.best_discard(state)
        return move

    def ratings(self, state: Tableau, seat: i64, options: list[int]) -> list[int]:
        """The plain twin of `move`. A discard never outranks a move that is worth making."""
        self._prospects.look(state, seat)
        if state.phase is Phase.PENG or state.phase is Phase.ACTIONS:
            self._sets.find(state, seat, state.phase is Phase.PENG)
        if seat == state.active_seat:
            self._discards.read_hand(state)
        return [self._rating(state, move) for move in options]

    def _rating(self, state: Tableau, move: i64) -> i64:
        kind, card = moves.kind_of(move), moves.card_of(move)
        if kind == moves.SET or kind == moves.PENG:
            return self._sets.rating(move)
        if kind == moves.PLAY_ZERO or kind == moves.BEAUTY:
            return self._actions.rating(state, card)
        if kind == moves.PLACE:
            return self._discards.placing_rating(state, card, moves.pile_of(move))
        if kind == moves.DISCARD:
            return self._discards.discard_rating(state, card)
        if kind == moves.RAID or kind == moves.SALVAGE or kind == moves.REDEPLOY:
            return self._actions.target_rating(state, move)
        return 0

    def priors(self, world: State, seat: i64, options: list[int]) -> list[float]:
        assert isinstance(world, RedCliffsState)
        ratings = self.ratings(world, seat, options)
        own = self._best_move(world, seat)
        best: i64 = NEVER
        for index, move in enumerate(options):
            if move == own:
                best = ratings[index]
        priors: list[float] = []
        for index, move in enumerate(options):
            behind = float(max(best - ratings[index], 0)) / UNIT
            priors.append(2.0 if move == own else _LEAST_PRIOR + exp(-_SHARPNESS * behind))
        return priors

    def position(self, world: State, seat: i64) -> i64:
        assert isinstance(world, RedCliffsState)
        if world.turn != self._turn:
            return OFF_TREE
        # The phase follows from the leftovers, the Beauties and the action card.
        key = fold(1, world.action_card | world.action_left << 6)
        key = fold(key, world.sets_made | world.actions_played << 8 | world.discards << 16)
        key = fold(key, 1 if world.after_peng else 2 if world.phase is Phase.PENG else 0)
        key = _fold_cards(_fold_cards(key, world.hands[seat]), world.score_cards[seat])
        key = _fold_cards(_fold_cards(key, world.leftovers), world.beauties)
        for pile in world.piles:
            key = _fold_cards(key, pile)
        for hand in world.hands:
            key = fold(key, len(hand))
        return key

    def value(self, world: State, side: i64) -> float:
        assert isinstance(world, RedCliffsState)
        return self._evaluator.chance(world, side)


def _fold_cards(key: i64, cards: list[int]) -> i64:
    for card in cards:
        key = fold(key, card)
    return fold(key, 64)
