"""Which set or Peng to make, and which of its cards to keep.

A turn's two sets are planned together, since their two score cards may score as a pair, and the
second set may pick up a leftover of the first.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.outlook import Outlook
from battletable_ai.red_cliffs.engine.prospects import NEVER, Prospects
from battletable_ai.red_cliffs.engine.set_list import MOST_OFFSETS, MOST_SETS, SetList, offset_in
from battletable_games.red_cliffs.engine.cards import is_wild
from battletable_games.red_cliffs.engine.tableau import Tableau


@final
class SetChoice:
    """Reused between calls. Offsets and sets are numbered as in `SetList`."""

    def __init__(self, prospects: Prospects) -> None:
        self._prospects: Final = prospects
        self._sets: Final = SetList()
        self._after_two: Final = Outlook(prospects.weights.tables)
        # By offset: its card's gain, alone and as one of two; the cost of using it up.
        self._gains: Final = vec[i64]([0] * MOST_OFFSETS)
        self._gains_of_two: Final = vec[i64]([0] * MOST_OFFSETS)
        self._costs: Final = vec[i64]([0] * MOST_OFFSETS)
        # By two offsets, the gain of keeping both; by one, its best with any other.
        self._pair_gains: Final = vec[i64]([0] * (MOST_OFFSETS * MOST_OFFSETS))
        self._best_pairs: Final = vec[i64]([0] * MOST_OFFSETS)
        # By set, its rating but for the cards kept: alone, as the first of two, as the second.
        self._alone: Final = vec[i64]([0] * MOST_SETS)
        self._leading: Final = vec[i64]([0] * MOST_SETS)
        self._following: Final = vec[i64]([0] * MOST_SETS)
        self._best_following: i64 = NEVER
        self._wild_offsets: i64 = 0
        self._plans_two = False

        self._best: i64 = NEVER
        self._best_set: i64 = 0
        self._best_keep: i64 = 0
        self._best_offsets: i64 = 0
        #: After `find`: whether the best plan has two sets, and the gain of what it keeps.
        self.has_second = False
        self.gain: i64 = 0

    def find(self, state: Tableau, seat: i64, peng: bool) -> i64:
        """After `Prospects.look`: the rating of the best plan, or `NEVER`."""
        self._sets.find(state, seat, peng)
        self._best = NEVER
        self.has_second = False
        self.gain = 0
        self._plans_two = not peng and self._prospects.sets_left > 1 and self._sets.count > 1
        if self._sets.count:
            self._read_offsets()
            self._rate_sets(self._prospects.rating_of_a_card(state, seat, peng), peng)
        if self._plans_two:
            self._after_two.look_at(state.score_cards[seat], self._prospects.slots_after_two, -1)
            self._read_pairs()
            self._plan_two_sets()
        return self._best

    def best_move(self) -> i64:
        """After a `find` that found a set."""
        return self._sets.move(self._best_set, self._best_keep)

    def spares(self, card: i64) -> bool:
        """After a `find` that found a set: whether the best plan leaves this card in the hand."""
        for offset in range(self._sets.hand_size):
            if self._sets.cards[offset] == card and not self._best_offsets >> offset & 1:
                return True
        return False

    def ratings(self) -> dict[int, int]:
        """After `find`, which gives only the best: for each move, the best plan that begins so."""
        sets = self._sets
        found: dict[int, int] = {}
        for first in range(sets.count):
            for which in range(i64(3)):
                keep = offset_in(sets.triples[first], which)
                rating = self._alone[first] + self._gains[keep]
                for second in range(sets.count if self._plans_two else i64(0)):
                    shared = sets.masks[first] & sets.masks[second]
                    if self._may_follow(sets.masks[second], shared) and not shared >> keep & 1:
                        both = self._leading[first] + self._following[second]
                        both += self._prospects.weights.pick_up if shared else i64(0)
                        rating = max(rating, both + self._gain_with(keep, sets.triples[second]))
                found[sets.move(first, keep)] = rating
        return found

    def _read_offsets(self) -> None:
        sets, prospects = self._sets, self._prospects
        one: i64 = 1
        wild_offsets: i64 = 0
        for offset in range(sets.hand_size + 2):
            if sets.used >> offset & 1:
                card = sets.cards[offset]
                gain = prospects.outlook.gain(card)
                self._gains[offset] = gain
                self._costs[offset] = prospects.cost(card, gain) if offset < sets.hand_size else 0
                wild_offsets |= one << offset if is_wild(card) else i64(0)
        self._wild_offsets = wild_offsets

    def _rate_sets(self, base: i64, peng: bool) -> None:
        sets, prospects, gains, costs = self._sets, self._prospects, self._gains, self._costs
        weights, cards = prospects.weights, sets.cards
        thrift = prospects.thrift * weights.peng_thrift >> 10 if peng else prospects.thrift
        if prospects.sets_left > 1:
            for_action = weights.action_in_peng if peng else weights.action_before_set
        else:
            for_action = weights.action_last
        best_following: i64 = NEVER
        for index in range(sets.count):
            triple = sets.triples[index]
            a, b, c = offset_in(triple, 0), offset_in(triple, 1), offset_in(triple, 2)
            gain = max(max(gains[a], gains[b]), gains[c])
            cost = costs[a] + costs[b] + costs[c]
            actions = (
                weights.actions[cards[a]] | weights.actions[cards[b]] | weights.actions[cards[c]]
            )
            alone = base + for_action[actions] - (cost * thrift >> 10)
            self._alone[index] = alone
            if alone + gain > self._best:
                keep = a if gains[a] == gain else b if gains[b] == gain else c
                self._choose(alone + gain, index, keep, sets.masks[index], gain)
            if self._plans_two:
                cost = cost * prospects.thrift_after_two >> 10
                self._leading[index] = prospects.two_cards + weights.action_first[actions] - cost
                self._following[index] = weights.action_last[actions] - cost
                best_following = max(best_following, self._following[index])
        self._best_following = best_following + max(weights.pick_up, i64(0))

    def _read_pairs(self) -> None:
        sets, outlook = self._sets, self._after_two
        cards, used = sets.cards, sets.used
        gains, pair_gains, best_pairs = self._gains_of_two, self._pair_gains, self._best_pairs
        for offset in range(sets.hand_size + 2):
            if used >> offset & 1:
                gains[offset] = outlook.gain(cards[offset])
                best: i64 = NEVER
                for other in range(offset):
                    if used >> other & 1:
                        gain = gains[offset] + gains[other]
                        gain += outlook.synergy(cards[offset], cards[other])
                        pair_gains[offset * MOST_OFFSETS + other] = gain
                        pair_gains[other * MOST_OFFSETS + offset] = gain
                        best_pairs[other] = max(best_pairs[other], gain)
                        best = max(best, gain)
                best_pairs[offset] = best

    def _plan_two_sets(self) -> None:
        sets, best_pairs, following = self._sets, self._best_pairs, self._following
        masks, triples, pick_up = sets.masks, sets.triples, self._prospects.weights.pick_up
        for first in range(sets.count):
            triple, mask, leading = triples[first], masks[first], self._leading[first]
            most_gain = max(best_pairs[offset_in(triple, 0)], best_pairs[offset_in(triple, 1)])
            most_gain = max(most_gain, best_pairs[offset_in(triple, 2)])
            if leading + self._best_following + most_gain <= self._best:
                continue
            for second in range(sets.count):
                shared = mask & masks[second]
                both = leading + following[second] + (pick_up if shared else i64(0))
                if both + most_gain > self._best and self._may_follow(masks[second], shared):
                    for which in range(i64(3)):
                        keep = offset_in(triple, which)
                        gain = self._gain_with(keep, triples[second])
                        if both + gain > self._best and not shared >> keep & 1:
                            self._choose(both + gain, first, keep, mask | masks[second], gain)
                            self.has_second = True

    def _may_follow(self, second: i64, shared: i64) -> bool:
        """It may pick up one leftover of the first set, if its other two cards are in the hand."""
        if shared == 0:
            return True
        from_piles = (second ^ shared) >> self._sets.hand_size
        return shared & (shared - 1) == 0 and shared & self._wild_offsets == 0 and from_piles == 0

    def _gain_with(self, keep: i64, triple: i64) -> i64:
        """Of the card at one offset, with the best to keep of another set."""
        gains, row = self._pair_gains, keep * MOST_OFFSETS
        gain = max(gains[row + offset_in(triple, 0)], gains[row + offset_in(triple, 1)])
        return max(gain, gains[row + offset_in(triple, 2)])

    def _choose(self, rating: i64, index: i64, keep: i64, offsets: i64, gain: i64) -> None:
        self._best = rating
        self._best_set = index
        self._best_keep = keep
        self._best_offsets = offsets
        self.gain = gain
