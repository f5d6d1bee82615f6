"""How a simulated seat plays: the best-rated move, found without listing the moves."""

from math import exp
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.action_choice import ActionChoice
from battletable_ai.red_cliffs.engine.discard_choice import DiscardChoice
from battletable_ai.red_cliffs.engine.outlook import UNIT
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.prospects import NEVER, Prospects
from battletable_ai.red_cliffs.engine.set_choice import SetChoice
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.actions import can_act
from battletable_games.red_cliffs.engine.cards import is_zero
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase

# A move's prior falls by a factor of e for each 1/_SHARPNESS of a unit that it rates lower.
_SHARPNESS: Final = 2.5
_LEAST_PRIOR: Final = 0.02


@final
class PlayoutMoves:
    """Reused between calls. Reads only what the seat may know."""

    def __init__(self, weights: PolicyWeights) -> None:
        self._prospects: Final = Prospects(weights)
        self._sets: Final = SetChoice(self._prospects)
        self._actions: Final = ActionChoice(self._prospects)
        self._discards: Final = DiscardChoice(self._prospects)

    def best_move(self, state: Tableau, seat: i64) -> i64:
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
        for index in range(state.beauties.size):
            beauty = state.beauties.at(index)
            rating = self._actions.rating(state, beauty)
            if rating > best:
                best, move = rating, moves.beauty_move(beauty)
        return move

    def _best_in_actions_step(self, state: Tableau, seat: i64) -> i64:
        move: i64 = moves.END_TURN
        plan = self._sets.find(state, seat, False) if state.may_create_set() else i64(NEVER)
        best = max(plan, i64(0))
        if state.may_play_zero():
            hand = state.hands[seat]
            # A hand is sorted, so its Zeros come first.
            for in_hand in range(hand.size):
                card = hand.at(in_hand)
                if not is_zero(card):
                    break
                rating = self._zero_rating(state, card, plan)
                if rating > best:
                    best, move = rating, moves.play_zero_move(card)
        if move == moves.END_TURN and plan > 0:
            return self._sets.best_move()
        if move == moves.END_TURN and state.may_discard():
            worthwhile = self._discards.find_discard(state) > 0
            if worthwhile or state.must_discard():
                return self._discards.best_discard(state)
        return move

    def _zero_rating(self, state: Tableau, zero: i64, plan: i64) -> i64:
        """`plan` is what `SetChoice.find` has just given."""
        if plan <= 0:
            return self._actions.rating(state, zero)
        if not can_act(state, zero):
            return NEVER
        weights, two_sets = self._prospects.weights, self._sets.has_second
        rating = plan + self._actions.early_rating(state, zero)
        if self._sets.spares(zero):
            return rating + (weights.early_with_two if two_sets else i64(0))
        return rating + (weights.needed_for_two if two_sets else weights.needed_for_one)

    def ratings(self, state: Tableau, seat: i64, options: list[int]) -> list[int]:
        """`best_move` picks the best of these. No discard outranks a move that is worth making."""
        self._prospects.look(state, seat)
        plan: i64 = NEVER
        sets: dict[int, int] = {}
        if state.phase is Phase.PENG or (state.phase is Phase.ACTIONS and state.may_create_set()):
            plan = self._sets.find(state, seat, state.phase is Phase.PENG)
            sets = self._sets.ratings()
        if seat == state.active_seat:
            self._discards.read_hand(state)
        return [sets[move] if move in sets else self._rating(state, move, plan) for move in options]

    def priors(self, state: Tableau, seat: i64, options: list[int]) -> list[float]:
        """The move of `best_move` has the highest."""
        ratings = self.ratings(state, seat, options)
        own = self.best_move(state, seat)
        best: i64 = NEVER
        for index, move in enumerate(options):
            if move == own:
                best = ratings[index]
        priors: list[float] = []
        for index, move in enumerate(options):
            behind = float(max(best - ratings[index], 0)) / UNIT
            priors.append(2.0 if move == own else _LEAST_PRIOR + exp(-_SHARPNESS * behind))
        return priors

    def _rating(self, state: Tableau, move: i64, plan: i64) -> i64:
        kind, card = moves.kind_of(move), moves.card_of(move)
        if kind == moves.PLAY_ZERO:
            return self._zero_rating(state, card, plan)
        if kind == moves.BEAUTY:
            return self._actions.rating(state, card)
        if kind == moves.PLACE:
            return self._discards.placing_rating(state, card, moves.pile_of(move))
        if kind == moves.DISCARD:
            return self._discards.discard_rating(state, card)
        if kind == moves.RAID or kind == moves.SALVAGE or kind == moves.REDEPLOY:
            return self._actions.target_rating(state, move)
        return 0
