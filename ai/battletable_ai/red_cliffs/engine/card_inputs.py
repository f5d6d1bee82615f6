"""The network's inputs for single cards: in the hand, among the score cards, and on the piles.

A card is given by the groups that it joins, and by what it adds under the table's score table.
Zeros, numbers, Beauties and TZQs are told apart, since the deck has far more of some.
"""

from math import sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.features import count_faces
from battletable_ai.red_cliffs.engine.hand_shape import MOST_CARDS, HandShape
from battletable_ai.red_cliffs.engine.outlook import Outlook
from battletable_ai.red_cliffs.engine.standing import Standing, is_done
from battletable_ai.search.rows import Rows
from battletable_games.red_cliffs.engine.cards import (
    FACES,
    PILE_B,
    PILE_C,
    TZQ,
    TZQ_FACE,
    WHITE,
    ZERO,
    colour_of,
    face_of,
    is_beauty,
    is_zero,
)
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS, Effect
from battletable_games.red_cliffs.engine.sets import face_bit
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase

_GRADES: Final = 14
_USES: Final = 14
_KINDS: Final = 4
# The values of `_groups`.
_GROUPS: Final = 96
# The deck's Zeros, and its cards of any other face but the TZQ.
_ZEROS: Final = 16
_COPIES: Final = 7


@final
class CardInputs:
    """Scratch space. After `look`, each `write` adds its fields to the row."""

    def __init__(self, rows: Rows, standing: Standing) -> None:
        self._rows: Final = rows
        self._standing: Final = standing
        self._hand: Final = HandShape()
        # By face, the cards in the seat's sight.
        self._seen: Final = vec[i64]([0] * FACES)

    def look(self, state: Tableau, seat: i64) -> None:
        self._hand.look(state, seat)
        for face in range(i64(FACES)):
            self._seen[face] = 0
        self._see(state.hands[seat])
        for cards in state.piles:
            self._see(cards)
        for cards in state.score_cards:
            self._see(cards)

    def _see(self, cards: Stack) -> None:
        for index in range(cards.size):
            self._seen[face_of(cards.at(index))] += 1

    def _scarcity(self, card: i64) -> i64:
        """From 0 to 3, as more cards of its face are in sight."""
        seen = self._seen[face_of(card)] - 1
        return min(seen >> 1 if is_zero(card) else seen, i64(3))

    def write_score_cards(self, state: Tableau, seat: i64) -> None:
        rows, cards, outlook = self._rows, state.score_cards[seat], self._standing.outlooks[seat]
        held, done = cards.size, is_done(state, seat)
        rows.number(held + (MOST_SCORE_CARDS + 1 if done else 0), 0, 2 * MOST_SCORE_CARDS + 1)
        rows.number(_grade(self._standing.hopes[seat]), 0, 19)
        shown = i64(0) if done else held
        for index in range(shown):
            card = cards.at(index)
            kind, of_face = _kind(card), min(outlook.of_face(card), i64(4)) - 1
            colour = max(colour_of(card) - WHITE + 1, i64(0))
            of_colour = min(outlook.of_colour(card), i64(5)) - 1
            rows.member((kind * 4 + of_face) * MOST_SCORE_CARDS + held - 1)
            rows.member(96 + (colour * 5 + of_colour) * MOST_SCORE_CARDS + held - 1)
            scarce = kind * 4 + self._scarcity(card)
            rows.member(186 + scarce * 7 + (_gain_grade(outlook, card) >> 1))
        rows.skip(3 * (MOST_SCORE_CARDS - shown))
        rows.end_set(186 + _KINDS * 4 * 7)
        self._write_outs(outlook, not done and state.has_room(seat))

    def _write_outs(self, outlook: Outlook, has_room: bool) -> None:
        """What the faces add that are still to be had: on average, and the best two."""
        total = best = second = i64(0)
        for face in range(i64(TZQ_FACE) if has_room else i64(0)):
            gain = outlook.face_gain(face)
            total += gain * ((_ZEROS if face == ZERO else _COPIES) - self._seen[face])
            second = max(second, min(best, gain))
            best = max(best, gain)
        self._rows.number(_grade(total >> 4), 0, 19)
        self._rows.number(_grade(best), 0, _GRADES - 1)
        self._rows.number(_grade(second), 0, _GRADES - 1)

    def write_hand(self, state: Tableau, seat: i64, may_set: bool) -> None:
        rows, hand, shape = self._rows, state.hands[seat], self._hand
        outlook = self._standing.outlooks[seat]
        is_open = state.has_room(seat) and not is_done(state, seat)
        shown = shape.known if is_open or state.deciding_seat == seat else i64(0)
        stage = i64(2) if not is_open else i64(may_set)
        for index in range(shown):
            card = hand.at(index)
            kind, ready = _kind(card), shape.ready >> face_of(card) & 1
            chance = i64(4) if stage == 2 else 2 * stage + ready
            rows.member((chance * _KINDS + kind) * _GRADES + _gain_grade(outlook, card))
            rows.member(280 + (stage * _USES + _use(state, card)) * 4 + shape.nearness(card))
            rows.member(448 + _groups(outlook, card))
            of_face = 3 * min(outlook.of_face(card), i64(2)) + min(shape.of_face(card), i64(3)) - 1
            of_colour = min(outlook.of_colour(card) + shape.of_colour(card), i64(6)) - 1
            rows.member(448 + _GROUPS + (kind * 9 + of_face) * 6 + of_colour)
        rows.skip(4 * (MOST_CARDS - shown))
        rows.end_set(448 + _GROUPS + _KINDS * 9 * 6)
        unknown = min(hand.size - shape.known, i64(6))
        rows.number(unknown + (7 if state.deciding_seat == seat else 0), 0, 13)
        rows.number(hand.size, 2, 9)
        in_set = in_peng = i64(0)
        for face in range(i64(TZQ_FACE) if is_open else i64(0)):
            if shape.for_set >> face & 1:
                gain = outlook.face_gain(face)
                in_set = max(in_set, gain)
                in_peng = max(in_peng, gain * (shape.for_peng >> face & 1))
        rows.number(_grade(in_set), 0, _GRADES - 1)
        rows.number(_grade(in_peng), 0, _GRADES - 1)
        rows.number(count_faces(shape.for_set), 0, 15)
        rows.number(count_faces(shape.for_peng), 0, 7)
        rows.number(self._seen[ZERO], 0, 11)
        rows.number(self._seen[TZQ_FACE], 0, 7)

    def write_piles(self, state: Tableau, seat: i64) -> None:
        """What B and C offer to the seat, to the next to play, and to its other foes and allies."""
        rows, own = self._rows, state.deciding_seat == seat
        player = state.next_seat(seat) if state.active_seat == seat else state.active_seat
        self._write_buried(state, seat)
        self._write_buried(state, player)
        first = rows.inputs
        for pile in range(i64(PILE_B), PILE_C + 1):
            cards, rows.inputs = state.piles[pile], first  # The two piles share their inputs.
            if cards.size:
                top = cards.top()
                use = 0 if not self._hand.for_set & face_bit(top) else 1 if own else 2
                use = (
                    3 if state.phase is Phase.PENG and self._hand.for_peng & face_bit(top) else use
                )
                rows.number(use * _GRADES + self._offer(state, seat, top), 0, 4 * _GRADES - 1)
                if not own:
                    self._write_offers(state, seat, player, cards)

    def _write_buried(self, state: Tableau, seat: i64) -> None:
        outlook, best = self._standing.outlooks[seat], i64(0)
        for pile in range(i64(PILE_B), PILE_C + 1):
            cards = state.piles[pile]
            for index in range(cards.size if state.has_room(seat) else i64(0)):
                best = max(best, outlook.gain(cards.at(index)))
        self._rows.number(_grade(best), 0, _GRADES - 1)

    def _write_offers(self, state: Tableau, seat: i64, player: i64, pile: Stack) -> None:
        rows, sides, top = self._rows, i64(state.sides), pile.top()
        foes = allies = i64(0)
        other = state.next_seat(seat)
        while other != seat:
            if other % sides == seat % sides:
                allies = max(allies, self._offer(state, other, top))
            else:
                foes = max(foes, self._offer(state, other, top))
            other = state.next_seat(other)
        offer = self._offer(state, player, top)
        rows.number(_use(state, top) * 4 + self._scarcity(top), 0, 8 * 4 - 1)
        rows.number(i64(is_beauty(top)) * _GRADES + offer, 0, 2 * _GRADES - 1)
        rows.number(_groups(self._standing.outlooks[player], top) if offer else -1, -1, 47)
        rows.number(self._scarcity(top) * _GRADES + foes, 0, 4 * _GRADES - 1)
        rows.number(allies, 0, _GRADES - 1)
        under = self._offer(state, player, pile.at(pile.size - 2)) if pile.size > 1 else i64(0)
        rows.number(under, 0, _GRADES - 1)

    def _offer(self, state: Tableau, seat: i64, card: i64) -> i64:
        """0 only if the seat can score no more cards."""
        if not state.has_room(seat):
            return 0
        return max(_gain_grade(self._standing.outlooks[seat], card), i64(1))


def _grade(gain: i64) -> i64:
    """Of `UNIT`s, in steps that widen."""
    return i64(sqrt(float(max(gain, i64(0))) * 0.07))


def _gain_grade(outlook: Outlook, card: i64) -> i64:
    return min(_grade(outlook.gain(card)), i64(_GRADES - 1))


def _kind(card: i64) -> i64:
    return i64(3) if card == TZQ else i64(2) if is_zero(card) else i64(is_beauty(card))


def _groups(outlook: Outlook, card: i64) -> i64:
    """Its kind, whether it is white, and the score cards of its face and of its colour."""
    kind = 2 * _kind(card) + i64(colour_of(card) == WHITE)
    of_face, of_colour = min(outlook.of_face(card), i64(2)), min(outlook.of_colour(card), i64(3))
    return (kind * 3 + of_face) * 4 + of_colour


def _use(state: Tableau, card: i64) -> i64:
    """Numbers by how many straights they fit, then Beauties and Zeros by their action, and TZQ."""
    if card == TZQ:
        return _USES - 1
    if not is_zero(card) and not is_beauty(card):
        return min(min(face_of(card) - 1, 9 - face_of(card)), i64(2))
    return (i64(8) if is_zero(card) else i64(3)) + effect_number(state, card)


def effect_number(state: Tableau, card: i64) -> i64:
    """From 0 for a card with no action, to 4."""
    effect = state.book.effects[card]
    if effect is Effect.RAID or effect is Effect.MUSTER:
        return 1 if effect is Effect.RAID else 2
    return 3 if effect is Effect.SALVAGE else 4 if effect is Effect.REDEPLOY else 0
