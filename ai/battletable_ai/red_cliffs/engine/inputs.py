"""What the network sees: a position as one seat knows it, and the table's rules.

Cards are given by what they would add under the table's score table, and scores by how much is
still needed. A change here needs a newly trained network.
"""

from math import floor, sqrt
from typing import Final, final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.blind import UNKNOWN
from battletable_ai.red_cliffs.engine.features import count_faces
from battletable_ai.red_cliffs.engine.outlook import Outlook
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.prospects import NEVER, Prospects, has_played, wanted_faces
from battletable_ai.red_cliffs.engine.set_choice import SetChoice
from battletable_ai.red_cliffs.engine.standing import Standing, is_done
from battletable_ai.search.rows import Rows
from battletable_games.red_cliffs.engine.cards import (
    FACES,
    NO_CARD,
    PILE_B,
    PILE_C,
    TZQ,
    TZQ_FACE,
    WHITE,
    ZERO,
    face_of,
    is_beauty,
    is_wild,
    is_zero,
    make_card,
)
from battletable_games.red_cliffs.engine.rulebook import Powers
from battletable_games.red_cliffs.engine.rules import HAND_LIMIT, MOST_SCORE_CARDS, Effect
from battletable_games.red_cliffs.engine.sets import completions, face_bit
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase

#: The slots of a row, and the inputs that they can name.
SLOTS: Final = 81
INPUTS: Final = 1053

_HAND_SLOTS: Final = 9
_GRADES: Final = 10
_USES: Final = 14
_HELD: Final = MOST_SCORE_CARDS + 1
# The default score table's scale, to which points are converted.
_USUAL_SCALE: Final = 5.2
_PLAIN_FACES: Final = 0b11_1111_1111_1110


@final
class Inputs:
    """Scratch space for one table. It reads no hand but the seat's own."""

    def __init__(self, weights: PolicyWeights, standing: Standing, target: i64) -> None:
        self.rows: Final = Rows(SLOTS)
        self._standing: Final = standing
        self._prospects: Final = Prospects(weights)
        self._sets: Final = SetChoice(self._prospects)
        self._target = target
        self._per_point = _USUAL_SCALE / weights.scale

    def write(self, state: Tableau, seat: i64) -> float:
        """Add a row. Returns the guess that the network's output is added to."""
        standing, rows, sides = self._standing, self.rows, i64(state.sides)
        standing.look(state)
        guess, side = standing.guess(state, seat % sides), seat % sides
        rival = state.next_seat(seat)
        rival_side = standing.best_side(side, side)
        while rival % sides != rival_side:
            rival = state.next_seat(rival)
        rows.begin()
        rows.number(floor(3.0 * guess), -15, 14)
        self._write_table(state, seat)
        self._write_side(state, seat)
        self._write_side(state, rival)
        third = standing.best_side(side, rival_side)
        behind = 99.0 if third < 0 else standing.expected[rival_side] - standing.expected[third]
        rows.number(self._points(behind) >> 1, 0, 8)
        if state.phase is not Phase.ROUND_END:
            self._write_turn(state, seat)
            self._write_score_cards(state, seat)
            self._write_hand(state, seat)
            self._write_plan(state, seat)
            self._write_outs(state, seat)
            self._write_others(state, seat, rival)
            self._write_tops(state, seat)
        rows.end()
        return guess

    def _points(self, points: float) -> i64:
        return floor(points * self._per_point + 0.5)

    def _write_table(self, state: Tableau, seat: i64) -> None:
        rows, seats = self.rows, i64(state.seats)
        rows.number(seats, 2, 9)
        rows.number(seats // i64(state.sides), 1, 3)
        rows.number(state.book.max_actions, 0, 1)
        place = 0 if seat == state.starter else 1 if seat == state.last_seat() else 2
        stage = 0 if state.phase is Phase.ROUND_END else 1 if state.phase is Phase.PENG else 2
        rows.number(3 * (3 if state.deciding_seat == seat else stage) + place, 0, 11)

    def _write_side(self, state: Tableau, seat: i64) -> None:
        rows, side, target = self.rows, seat % i64(state.sides), self._target
        total, kept, above = self._standing.totals[side], i64(0), target
        for level in state.book.rules.levels:
            if level <= total:
                kept = level
            elif level < above:
                above = level
        rows.number(_power_kind(state.powers[seat]), 0, 9)
        rows.number(self._points(float(target - total)), -6, 25)
        rows.number(self._points(float(target) - self._standing.expected[side]) >> 1, -5, 14)
        rows.number(self._points(float(total - kept)), 0, 5)
        rows.number(self._points(float(above - total)), 0, 6)

    def _write_turn(self, state: Tableau, seat: i64) -> None:
        rows, seats, own = self.rows, i64(state.seats), state.deciding_seat == seat
        rows.number(2 * i64(state.last_lap) + i64(has_played(state, seat)), 0, 3)
        rows.number((seat - state.active_seat + seats) % seats, 0, 5)
        sets_left = state.powers[seat].sets_per_turn - state.sets_made
        rows.number(sets_left if own else -1, -1, 2)
        rows.number(state.beauties.size if own else 0, 0, 3)

    def _write_score_cards(self, state: Tableau, seat: i64) -> None:
        outlook, held = self._standing.outlooks[seat], state.score_cards[seat].size
        done = is_done(state, seat)
        self.rows.number(held + (_HELD if done else 0), 0, 2 * _HELD - 1)
        self.rows.number(_fine_grade(self._standing.hopes[seat]), 0, 23)
        near = i64(0) if done or held == MOST_SCORE_CARDS else i64(1)
        far = i64(0) if done else min(MOST_SCORE_CARDS - held, i64(3))
        self._write_growth(
            outlook.worth_of_numbers(0),
            outlook.worth_of_numbers(near),
            outlook.worth_of_numbers(far),
        )
        self._write_growth(
            outlook.worth_of_straight(0),
            outlook.worth_of_straight(near),
            outlook.worth_of_straight(far),
        )
        self._write_growth(
            outlook.worth_of_beauties(0),
            outlook.worth_of_beauties(near),
            outlook.worth_of_beauties(far),
        )
        self._write_growth(
            outlook.worth_of_colours(0),
            outlook.worth_of_colours(near),
            outlook.worth_of_colours(far),
        )

    def _write_growth(self, now: i64, near: i64, far: i64) -> None:
        self.rows.number(_fine_grade(2 * (near - now)), 0, 15)
        self.rows.number(_fine_grade(far - near), 0, 15)

    def _write_hand(self, state: Tableau, seat: i64) -> None:
        """Each card by what it would score, and by its other uses, with how near a set it is."""
        rows, hand, outlook = self.rows, state.hands[seat], self._standing.outlooks[seat]
        known, done = _known_cards(hand), is_done(state, seat)
        nearness = _nearness(hand, min(known, i64(_HAND_SLOTS)), state.powers[seat])
        for index in range(i64(_HAND_SLOTS)):
            if index < known and state.has_room(seat):
                card = hand.at(index)
                kind = 4 if done else 3 if card == TZQ else 2 if is_zero(card) else is_beauty(card)
                near = nearness >> 2 * index & 3
                rows.member((4 * i64(kind) + near) * _GRADES + _grade(outlook.gain(card)))
            else:
                rows.member(-1)
        rows.end_set(20 * _GRADES)
        for index in range(i64(_HAND_SLOTS)):
            if index < known and not done:
                rows.member(4 * _use(state, hand.at(index)) + (nearness >> 2 * index & 3))
            else:
                rows.member(-1)
        rows.end_set(4 * _USES)
        unknown = min(hand.size - known, i64(6))
        rows.number(unknown + (7 if state.deciding_seat == seat else 0), 0, 13)
        rows.number(hand.size, 2, 9)

    def _write_plan(self, state: Tableau, seat: i64) -> None:
        """The best sets that the known cards make."""
        rows, sets, own = self.rows, self._sets, state.deciding_seat == seat
        rating: i64 = NEVER
        if state.may_create_set() if own else state.has_room(seat) and not is_done(state, seat):
            self._prospects.look(state, seat)
            rating = sets.find(state, seat, False)
        count = i64(0) if rating == NEVER else i64(2) if sets.has_second else i64(1)
        rows.number(count + (3 if own else 0), 0, 5)
        rows.number(rating >> 9 if count else -1, -1, 14)
        gain = min(_fine_grade(sets.gain >> 1), i64(15)) if count else i64(0)
        rows.number(gain + (16 if own else 0), 0, 31)

    def _write_outs(self, state: Tableau, seat: i64) -> None:
        """What the cards would add that the seat may yet draw, pick up or Peng."""
        rows, outlook = self.rows, self._standing.outlooks[seat]
        hand, powers = state.hands[seat], state.powers[seat]
        for_set, for_peng = wanted_faces(hand, powers.sets), wanted_faces(hand, powers.pengs)
        best = second = best_face = in_set = in_peng = colour_gain = buried = i64(0)
        for face in range(i64(TZQ_FACE) if state.has_room(seat) else i64(0)):
            gain = outlook.face_gain(face)
            second = max(second, min(best, gain))
            if gain > best:
                best, best_face = gain, face
            in_set = max(in_set, gain * (for_set >> face & 1))
            in_peng = max(in_peng, gain * (for_peng >> face & 1))
        for colour in range(i64(WHITE + 1)):
            gain = outlook.gain(make_card(colour, ZERO)) - outlook.face_gain(ZERO)
            colour_gain = max(colour_gain, gain)
        for pile in range(i64(PILE_B), PILE_C + 1):
            for index in range(state.piles[pile].size):
                buried = max(buried, outlook.gain(state.piles[pile].at(index)))
        rows.number(_unseen(state, seat, best_face) * _GRADES + _grade(best), 0, 4 * _GRADES - 1)
        rows.number(_grade(second), 0, _GRADES - 1)
        rows.number(_grade(in_set), 0, _GRADES - 1)
        rows.number(_grade(in_peng), 0, _GRADES - 1)
        rows.number(_grade(colour_gain), 0, _GRADES - 1)
        rows.number(_grade(buried), 0, _GRADES - 1)
        rows.number(count_faces(for_set), 0, 15)
        rows.number(count_faces(for_peng), 0, 7)

    def _write_others(self, state: Tableau, seat: i64, rival: i64) -> None:
        rows, sides, following = self.rows, i64(state.sides), state.next_seat(seat)
        most = most_to_play = close = foes_short = allies_short = allies_held = i64(0)
        other = following
        while other != seat:
            held = state.score_cards[other].size
            short = state.powers[other].hand_limit - state.hands[other].size
            most = max(most, held)
            close += i64(held >= 3)
            if not has_played(state, other):
                most_to_play = max(most_to_play, held)
            if other % sides == seat % sides:
                allies_held += held
                allies_short += short
            elif not is_done(state, other):
                foes_short += short
            other = state.next_seat(other)
        rows.number(most, 0, MOST_SCORE_CARDS)
        rows.number(most_to_play, 0, MOST_SCORE_CARDS)
        rows.number(close, 0, 4)
        rows.number(foes_short, -1, 5)
        rows.number(allies_short, -1, 3)
        rows.number(allies_held, 0, 10)
        held = state.score_cards[rival].size
        rows.number(held + (_HELD if is_done(state, rival) else 0), 0, 2 * _HELD - 1)
        rows.number(_fine_grade(self._standing.hopes[rival]), 0, 23)
        rows.number(state.hands[rival].size, 2, 8)
        rows.number(state.score_cards[following].size, 0, MOST_SCORE_CARDS)

    def _write_tops(self, state: Tableau, seat: i64) -> None:
        """What the tops of B and C offer to the seat, the next to play, its foes and its allies."""
        rows, hand, powers = self.rows, state.hands[seat], state.powers[seat]
        for_set, for_peng = wanted_faces(hand, powers.sets), wanted_faces(hand, powers.pengs)
        own, first = state.deciding_seat == seat, rows.inputs
        for pile in range(i64(PILE_B), PILE_C + 1):
            top, rows.inputs = state.top_of(pile), first  # The two piles share their inputs.
            if top == NO_CARD:
                continue
            use = 0 if not for_set & face_bit(top) else 1 if own else 2
            use = 3 if state.phase is Phase.PENG and for_peng & face_bit(top) else use
            rows.number(use * _GRADES + self._gain_grade(state, seat, top), 0, 4 * _GRADES - 1)
            if not own:
                self._write_offer(state, seat, top)

    def _write_offer(self, state: Tableau, seat: i64, top: i64) -> None:
        rows, sides = self.rows, i64(state.sides)
        foes = allies = i64(0)
        other = state.next_seat(seat)
        while other != seat:
            if other % sides == seat % sides:
                allies = max(allies, self._gain_grade(state, other, top))
            else:
                foes = max(foes, self._gain_grade(state, other, top))
            other = state.next_seat(other)
        rows.number(_use(state, top), 0, _USES - 1)
        rows.number(self._gain_grade(state, state.active_seat, top), 0, _GRADES - 1)
        rows.number(_unseen(state, seat, face_of(top)) * _GRADES + foes, 0, 4 * _GRADES - 1)
        rows.number(allies, 0, _GRADES - 1)

    def _gain_grade(self, state: Tableau, seat: i64, card: i64) -> i64:
        outlook: Outlook = self._standing.outlooks[seat]
        return max(_grade(outlook.gain(card)), i64(1)) if state.has_room(seat) else i64(0)


def _grade(gain: i64) -> i64:
    """Of `UNIT`s, in steps that widen."""
    return min(_fine_grade(gain // 3), i64(_GRADES - 1))


def _fine_grade(gain: i64) -> i64:
    return i64(sqrt(float(max(gain, i64(0))) * 0.125))


def _known_cards(hand: Stack) -> i64:
    known = hand.size
    while known and hand.at(known - 1) == UNKNOWN:
        known -= 1
    return known


def _nearness(hand: Stack, count: i64, powers: Powers) -> i64:
    """Two bits a card: 0 alone, 1 with a neighbour, 2 in a pair, 3 in a set with two such cards."""
    nearness: i64 = 0
    for index in range(count):
        card, near = hand.at(index), i64(0)
        for first in range(count):
            other = hand.at(first)
            faces = completions(powers.sets, card, other)
            if first == index or is_wild(other) or not faces & _PLAIN_FACES:
                continue
            near = max(near, i64(2) if face_of(other) == face_of(card) else i64(1))
            for second in range(first + 1, count):
                if second != index and hand.at(second) != TZQ and faces & face_bit(hand.at(second)):
                    near = 3
        nearness |= near << 2 * index
    return nearness


def _use(state: Tableau, card: i64) -> i64:
    """Numbers by how many straights they fit, then Beauties and Zeros by their action, and TZQ."""
    if card == TZQ:
        return _USES - 1
    if not is_zero(card) and not is_beauty(card):
        return min(min(face_of(card) - 1, 9 - face_of(card)), i64(2))
    effect, first = state.book.effects[card], i64(8) if is_zero(card) else i64(3)
    if effect is Effect.RAID or effect is Effect.MUSTER:
        return first + (1 if effect is Effect.RAID else 2)
    return first + (3 if effect is Effect.SALVAGE else 4 if effect is Effect.REDEPLOY else 0)


def _unseen(state: Tableau, seat: i64, face: i64) -> i64:
    """From 0 to 3, as fewer cards of the face lie in the seat's sight."""
    seen = _count(state.hands[seat], face)
    seen += _count(state.piles[PILE_B], face) + _count(state.piles[PILE_C], face)
    for cards in state.score_cards:
        seen += _count(cards, face)
    return min(max(4 - seen, i64(0)), i64(3))


def _count(cards: Stack, face: i64) -> i64:
    count: i64 = 0
    for index in range(cards.size):
        count += i64(face_of(cards.at(index)) == face)
    return count


def _power_kind(powers: Powers) -> i64:
    """The default Command card that is most like these powers, or 0."""
    if powers.peng_refill or powers.peng_draw:
        return 1
    if powers.hand_limit > HAND_LIMIT:
        return 2
    if powers.draws > 1:
        return 3
    if powers.sets[1 * FACES + 3] >> 5 & 1:  # 1 3 5 is a straight
        return 4
    if powers.pengs[1 * FACES + 1] >> ZERO & 1:  # 1 1 0 is trips
        return 5
    if powers.peng_any_set:
        return 6
    if powers.set_draw:
        return 7
    return 8 if powers.holds or powers.round_bonus else 9 if powers.full_bonus else 0
