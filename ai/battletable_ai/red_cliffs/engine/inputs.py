"""What the network sees: a position as one seat knows it, and the table's rules.

Scores are given by how much is still needed. A change here or in `card_inputs` needs a newly
trained network.
"""

from math import floor, sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.card_inputs import CardInputs, effect_number
from battletable_ai.red_cliffs.engine.outlook import group_points
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.prospects import NEVER, Prospects, has_played
from battletable_ai.red_cliffs.engine.reach import Reach
from battletable_ai.red_cliffs.engine.set_choice import SetChoice
from battletable_ai.red_cliffs.engine.standing import Standing, is_done
from battletable_ai.search.rows import Rows
from battletable_games.red_cliffs.engine.cards import FACES, NO_CARD, PILE_B, PILE_C, ZERO
from battletable_games.red_cliffs.engine.rulebook import Powers
from battletable_games.red_cliffs.engine.rules import (
    HAND_LIMIT,
    LAST_LAP_CARDS,
    MOST_SCORE_CARDS,
    Category,
)
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase

#: The slots of a row, and the inputs that they can name.
SLOTS: Final = 165
INPUTS: Final = 2624
#: With the units of the hidden layers.
SIZES: Final = (INPUTS, 128, 32)

# The default score table's scale, to which points are converted.
_USUAL_SCALE: Final = 5.2
_CATEGORIES: Final = [row for row in Category if row.name not in ("RED", "BLUE", "GREEN")]


@final
class Inputs:
    """Scratch space for one table. It reads no hand but the seat's own."""

    def __init__(self, weights: PolicyWeights, standing: Standing, target: i64) -> None:
        self.rows: Final = Rows(SLOTS)
        self._standing: Final = standing
        self._cards: Final = CardInputs(self.rows, standing)
        self._prospects: Final = Prospects(weights)
        self._sets: Final = SetChoice(self._prospects)
        self._own_reach: Final = Reach(weights)
        self._rival_reach: Final = Reach(weights)
        self._target = target
        # For each category whose cards the inputs tell apart, its points beside the others'.
        self._table: Final = vec[i64](
            [round(2 * group_points(weights.rules, row, 4) / weights.scale) for row in _CATEGORIES]
        )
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
        lead = self._points(float(standing.totals[side] - standing.totals[rival_side]))
        rows.number(min(max(lead, i64(-15)), i64(15)) + 31 * i64(state.last_lap), -15, 46)
        third = standing.best_side(side, rival_side)
        behind = 99.0 if third < 0 else standing.expected[rival_side] - standing.expected[third]
        rows.number(self._points(behind) >> 1, 0, 8)
        if state.phase is not Phase.ROUND_END:
            cards, may_set = self._cards, state.deciding_seat == seat and _may_set(state)
            self._write_turn(state, seat)
            self._write_others(state, seat, rival)
            self._own_reach.look(state.score_cards[seat])
            self._rival_reach.look(state.score_cards[rival])
            self._write_needs(state, seat, self._own_reach, self._write_plan(state, seat, may_set))
            self._write_needs(state, rival, self._rival_reach, self._offered(state, seat))
            cards.look(state, seat)
            cards.write_score_cards(state, seat)
            cards.write_score_cards(state, rival)
            cards.write_hand(state, seat, may_set)
            cards.write_piles(state, seat)
        rows.end()
        return guess

    def _points(self, points: float) -> i64:
        return floor(points * self._per_point + 0.5)

    def _write_table(self, state: Tableau, seat: i64) -> None:
        rows, seats = self.rows, i64(state.seats)
        rows.number(seats, 2, 9)
        rows.number(seats // i64(state.sides), 1, 3)
        rows.number(state.book.max_actions, 0, 1)
        for index in range(len(self._table)):
            rows.number(self._table[index], 0, 6)
        place = 0 if seat == state.starter else 1 if seat == state.last_seat() else 2
        stage = 0 if state.phase is Phase.ROUND_END else 1 if state.phase is Phase.PENG else 2
        rows.number(3 * (3 if state.deciding_seat == seat else stage) + place, 0, 11)

    def _write_side(self, state: Tableau, seat: i64) -> None:
        rows, side, target = self.rows, seat % i64(state.sides), self._target
        total = self._standing.totals[side]
        kept, above = self._levels_around(state, total)
        rows.number(_power_kind(state.powers[seat]), 0, 9)
        rows.number(self._points(float(target - total)), -6, 25)
        rows.number(self._points(float(target) - self._standing.expected[side]) >> 1, -5, 14)
        rows.number(self._points(float(total - kept)), 0, 5)
        rows.number(self._points(float(above - total)), 0, 6)

    def _levels_around(self, state: Tableau, total: i64) -> tuple[i64, i64]:
        kept, above = i64(0), self._target
        for level in state.book.rules.levels:
            if level <= total:
                kept = level
            elif level < above:
                above = level
        return kept, above

    def _write_needs(self, state: Tableau, seat: i64, reach: Reach, at_hand: i64) -> None:
        """How far the seat is from a win and from a level, with the points that it has at hand."""
        totals, side = self._standing.totals, seat % i64(state.sides)
        to_win = self._target
        for other in range(i64(state.sides)):
            to_win = to_win if other == side else max(to_win, totals[other] + 1)
        done = is_done(state, seat)
        self._write_need(to_win - totals[side], reach, at_hand, done)
        above = self._levels_around(state, totals[side])[1]
        self._write_need(above - totals[side], reach, at_hand, done)

    def _write_need(self, need: i64, reach: Reach, at_hand: i64, done: bool) -> None:
        rows = self.rows
        left = min(max(self._points(float(need - at_hand)), i64(-4)), i64(14))
        rows.number(-5 if done else left, -5, 14)
        rows.number(-1 if done else _outs_grade(reach.outs(need)), -1, 10)
        rows.number(-1 if done else _outs_grade(reach.outs((need + 1) >> 1)), -1, 10)
        rows.number(-1 if done else _outs_grade(reach.outs(need - at_hand)), -1, 10)

    def _offered(self, state: Tableau, seat: i64) -> i64:
        """The most points that the rival gains by a top card, once the seat has left it there."""
        points: i64 = 0
        for pile in range(i64(PILE_B), PILE_C + 1):
            if state.deciding_seat != seat and state.top_of(pile) != NO_CARD:
                points = max(points, self._rival_reach.gain(state.top_of(pile)))
        return points

    def _write_turn(self, state: Tableau, seat: i64) -> None:
        rows, seats, own = self.rows, i64(state.seats), state.deciding_seat == seat
        rows.number(2 * i64(state.last_lap) + i64(has_played(state, seat)), 0, 3)
        rows.number((seat - state.active_seat + seats) % seats, 0, 5)
        sets_left = state.powers[seat].sets_per_turn - state.sets_made
        rows.number(sets_left if own else -1, -1, 2)
        rows.number(i64(state.may_play_zero()) + 2 * i64(state.may_discard()) if own else 4, 0, 4)
        rows.number(state.turn // seats, 0, 5)
        rows.number(state.round, 1, 3)
        effects: i64 = 0
        for index in range(state.beauties.size if own else i64(0)):
            effects |= i64(1) << effect_number(state, state.beauties.at(index))
        rows.number(effects >> 1, 0, 15)

    def _write_plan(self, state: Tableau, seat: i64, may_set: bool) -> i64:
        """The best sets that the known cards make. Returns about the points that they add."""
        rows, sets, own = self.rows, self._sets, state.deciding_seat == seat
        rating: i64 = NEVER
        if may_set if own else state.has_room(seat) and not is_done(state, seat):
            self._prospects.look(state, seat)
            rating = sets.find(state, seat, False)
        count = i64(0) if rating == NEVER else i64(2) if sets.has_second else i64(1)
        rows.number(count + (3 if own else 0), 0, 5)
        rows.number(rating >> 9 if count else -1, -1, 14)
        gain = min(sets.gain // 200, i64(19)) if count else i64(0)
        rows.number(gain + (20 if own else 0), 0, 39)
        held, powers = state.score_cards[seat].size, state.powers[seat]
        stage = i64(2) if state.last_lap else i64(seat == state.last_seat())
        rows.number(3 * min(held + count, i64(LAST_LAP_CARDS + 1)) + stage, 0, 20)
        points = self._own_reach.points(sets.gain) if count else i64(0)
        return points + powers.bonus(held + count) - powers.bonus(held)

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
        rows.number(state.hands[rival].size, 2, 8)
        rows.number(state.score_cards[following].size, 0, MOST_SCORE_CARDS)


def _outs_grade(cards: i64) -> i64:
    return i64(sqrt(float(cards)))


def _may_set(state: Tableau) -> bool:
    """After a Peng, only a seat whose turn it is may."""
    return state.deciding_seat == state.active_seat and state.may_create_set()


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
