"""Whether to take the action of a Zero or a Beauty, and at which target."""

from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.outlook import Outlook
from battletable_ai.red_cliffs.engine.prospects import NEVER, Prospects, wanted_faces
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.actions import can_act, can_raid
from battletable_games.red_cliffs.engine.cards import NO_CARD, PILE_B, PILE_C, is_zero
from battletable_games.red_cliffs.engine.rules import Effect
from battletable_games.red_cliffs.engine.sets import face_bit
from battletable_games.red_cliffs.engine.tableau import Tableau


@final
class ActionChoice:
    """Reused between calls. Every method is for the seat to move, after `Prospects.look`."""

    def __init__(self, prospects: Prospects) -> None:
        self._prospects: Final = prospects
        self._after_swap: Final = Outlook(prospects.weights.tables)
        self._target: i64 = moves.NO_MOVE

    def rating(self, state: Tableau, card: i64) -> i64:
        """Of the action of a Zero in the hand or a Beauty just used; `NEVER` if it has none."""
        if not can_act(state, card):
            return NEVER
        weights, effect = self._prospects.weights, state.book.effects[card]
        busy = self._prospects.sets_left > 0
        free = not is_zero(card)
        if effect is Effect.MUSTER:
            if free:
                return weights.free_muster if busy else i64(1)
            return weights.muster if busy else -weights.zero
        if effect is Effect.RAID:
            return weights.free_raid if free else weights.raid if busy else weights.idle_raid
        if effect is Effect.SALVAGE:
            if not busy:
                return i64(1) if free else -weights.zero
            return self._best_salvage(state) + (i64(0) if free else weights.salvage)
        if free:
            return self._best_swap(state, NO_CARD)
        return self._best_swap(state, card) + (weights.redeploy if busy else weights.idle_redeploy)

    def early_rating(self, state: Tableau, zero: i64) -> i64:
        """Of playing a Zero that has a target first, over making the planned sets at once."""
        prospects, effect = self._prospects, state.book.effects[zero]
        weights = prospects.weights
        rating = -(prospects.cost(zero, prospects.outlook.gain(zero)) * prospects.thrift >> 10)
        if effect is Effect.MUSTER:
            return rating + weights.early_muster
        if effect is Effect.RAID:
            return rating + weights.early_raid
        if effect is Effect.SALVAGE:
            return rating + self._best_salvage(state) + weights.early_salvage
        return rating + self._best_swap(state, zero) + weights.early_redeploy

    def best_target(self, state: Tableau) -> i64:
        effect = state.book.effects[state.action_card]
        if effect is Effect.SALVAGE:
            self._best_salvage(state)
        elif effect is Effect.REDEPLOY:
            self._best_swap(state, NO_CARD)
        else:
            best: i64 = NEVER
            for victim in range(i64(state.seats)):
                if can_raid(state, victim) and _threat(state, victim) > best:
                    best = _threat(state, victim)
                    self._target = moves.raid_move(victim)
        return self._target

    def target_rating(self, state: Tableau, move: i64) -> i64:
        seat, kind, card = state.deciding_seat, moves.kind_of(move), moves.card_of(move)
        if kind == moves.RAID:
            return _threat(state, moves.victim_of(move))
        if kind == moves.SALVAGE:
            wanted = wanted_faces(state.hands[seat], state.powers[seat].sets)
            return self._salvage_rating(card, wanted)
        scored = state.score_cards[seat]
        self._after_swap.look_at(scored, self._prospects.slots, scored.find(card))
        return self._after_swap.gain(moves.second_of(move)) - self._after_swap.gain(card)

    def _salvage_rating(self, card: i64, wanted: i64) -> i64:
        gain = self._prospects.outlook.gain(card)
        return gain if wanted & face_bit(card) else gain >> 2

    def _best_salvage(self, state: Tableau) -> i64:
        seat = state.deciding_seat
        wanted = wanted_faces(state.hands[seat], state.powers[seat].sets)
        best: i64 = NEVER
        for pile in range(i64(PILE_B), PILE_C + 1):
            cards = state.piles[pile]
            for index in range(cards.size):
                rating = self._salvage_rating(cards.at(index), wanted)
                if rating > best:
                    best = rating
                    self._target = moves.salvage_move(cards.at(index), pile, False)
        return best

    def _best_swap(self, state: Tableau, leaving: i64) -> i64:
        """`leaving` is a Zero that is still in the hand, but will not be by then."""
        scored, hand = state.score_cards[state.deciding_seat], state.hands[state.deciding_seat]
        outlook = self._after_swap
        best: i64 = NEVER
        for index in range(scored.size):
            old = scored.at(index)
            outlook.look_at(scored, self._prospects.slots, index)
            lost = outlook.gain(old)
            skipped = leaving
            for in_hand in range(hand.size):
                new = hand.at(in_hand)
                if new == skipped:
                    skipped = NO_CARD
                elif new != old:
                    rating = outlook.gain(new) - lost
                    if rating > best:
                        best = rating
                        self._target = moves.redeploy_move(old, new)
        return best


def _threat(state: Tableau, victim: i64) -> i64:
    """Raid the leader, and one who can still use a card."""
    room = 200 if state.has_room(victim) else 0
    return 20 * i64(state.scores[state.side_of(victim)]) + room
