"""What a score card is likely to be worth by the round's end, under the table's own score table.

Each category is taken alone: its worth is the points that it can expect once the seat's remaining
slots are filled, each with fixed odds of adding to it.
"""

from itertools import pairwise
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_games.red_cliffs.engine.cards import (
    BLACK,
    TZQ,
    TZQ_FACE,
    WARRIOR,
    colour_of,
    face_of,
    is_beauty,
)
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS, Category, Rules, sizes_of
from battletable_games.red_cliffs.engine.stack import Stack

#: Ratings are whole numbers, and this many make one unit of the score table's scale.
UNIT: Final = 1000

#: About how often a later score card adds to a group, for a seat that tries. The policy has fitted
#: odds of its own.
PLAIN_ODDS: Final = {
    "number_odds": 0.15,
    "beauty_odds": 0.15,
    "any_beauty_odds": 0.25,
    "colour_odds": 0.3,
    "white_odds": 0.15,
    "black_odds": 0.12,
    "new_colour_odds": 0.12,
    "straight_odds": 0.08,
}

_COUNTS: Final = 8
_ROWS: Final = 9
_NUMBER_MASKS: Final = 1024
# Where a category's row starts, among the rows for one number of slots.
_SAME_BEAUTY: Final = 1 * _COUNTS
_ANY_BEAUTIES: Final = 2 * _COUNTS
_RED: Final = 3 * _COUNTS
_DIFFERENT_COLOURS: Final = 8 * _COUNTS


def table_scale(rules: Rules) -> float:
    """The mean points of a group of four, by which weights carry over to other score tables."""
    return max(
        sum([group_points(rules, category, 4) for category in Category]) / len(Category), 0.1
    )


def group_points(rules: Rules, category: Category, size: int) -> float:
    sizes = sizes_of(category)
    if size < sizes[0]:
        return 0.0
    return float(rules.score_table[category.value][min(size, sizes[-1]) - sizes[0]])


def _odds(category: Category, count: int, weights: dict[str, float]) -> float:
    if category is Category.SAME_NUMBER:
        return weights["number_odds"] * (7 - count) / 6
    if category is Category.SAME_BEAUTY:
        return weights["beauty_odds"] * (7 - count) / 6
    if category is Category.DIFFERENT_COLOURS:
        return weights["new_colour_odds"] * max(5 - count, 0)
    if category is Category.ANY_BEAUTIES:
        return weights["any_beauty_odds"]
    if category is Category.WHITE:
        return weights["white_odds"]
    return weights["black_odds" if category is Category.BLACK else "colour_odds"]


def _group_worths(rules: Rules, weights: dict[str, float]) -> list[float]:
    """By slots left, category and cards in the group."""
    rows = [
        [group_points(rules, Category(row), count) for count in range(_COUNTS + 1)]
        for row in range(_ROWS)
    ]
    worths: list[float] = []
    for _ in range(MOST_SCORE_CARDS):
        for row, worth in enumerate(rows):
            for count in range(_COUNTS):
                gain = worth[count + 1] - worth[count]
                worths.append(worth[count])
                worth[count] += gain * min(max(_odds(Category(row), count, weights), 0.0), 1.0)
    return worths


def _straight_worths(rules: Rules, odds: float) -> list[float]:
    """By slots left and the mask of numbers held."""
    by_length = [group_points(rules, Category.STRAIGHT, length) for length in range(WARRIOR + 1)]
    worth = [by_length[max(map(len, f"{mask:b}".split("0")))] for mask in range(_NUMBER_MASKS)]
    worths: list[float] = []
    for _ in range(MOST_SCORE_CARDS):
        worths += worth
        # In rising order, so that each mask reads larger ones that have not yet changed.
        for mask in range(_NUMBER_MASKS):
            gains = 0.0
            for face in range(WARRIOR):
                gains += worth[mask | 1 << face] - worth[mask]
            worth[mask] += odds * gains
    return worths


@final
class OutlookTables:
    def __init__(self, rules: Rules, weights: dict[str, float]) -> None:
        per_point = UNIT / table_scale(rules)
        straights = _straight_worths(rules, max(weights["straight_odds"], 0.0))
        self.groups = vec[i64](
            [round(worth * per_point) for worth in _group_worths(rules, weights)]
        )
        #: What one more card adds to each of those.
        self.steps = vec[i64]([above - worth for worth, above in pairwise(self.groups)])
        self.straights = vec[i64]([round(worth * per_point) for worth in straights])


@final
class Outlook:
    """One seat's score cards, summed up so that any card's gain takes a few look-ups."""

    def __init__(self, tables: OutlookTables) -> None:
        self._groups: Final = tables.groups
        self._steps: Final = tables.steps
        self._straights: Final = tables.straights
        self._slots: i64 = 0
        # Counts, three bits each.
        self._faces: i64 = 0
        self._colours: i64 = 0
        self._numbers: i64 = 0
        self._beauties: i64 = 0
        self._different: i64 = 0

    def look_at(self, cards: Stack, slots: i64, without: i64) -> None:
        """`slots` more cards may follow the next one. The card at index `without` is left out."""
        one: i64 = 1
        faces: i64 = 0
        colours: i64 = 0
        numbers: i64 = 0
        beauties: i64 = 0
        different: i64 = 0
        for index in range(cards.size):
            if index == without:
                continue
            card = cards.at(index)
            face, colour = face_of(card), colour_of(card)
            if colours >> 3 * colour & 7 == 0:
                different += 1
            colours += one << 3 * colour
            faces += one << 3 * face
            if face < WARRIOR:
                numbers |= one << face
            elif card != TZQ:
                beauties += 1
        self._slots = slots
        self._faces = faces
        self._colours = colours
        self._numbers = numbers
        self._beauties = beauties
        self._different = different

    def of_face(self, card: i64) -> i64:
        """How many of the cards have this one's face."""
        return self._faces >> 3 * face_of(card) & 7

    def of_colour(self, card: i64) -> i64:
        return self._colours >> 3 * colour_of(card) & 7

    def gain(self, card: i64) -> i64:
        """With no slots to follow, exactly the points that the card adds, in `UNIT`s."""
        gain = self.colour_gain(colour_of(card))
        return gain if card == TZQ else gain + self.face_gain(face_of(card))

    def colour_gain(self, colour: i64) -> i64:
        rows = self._slots * (_ROWS * _COUNTS)
        of_colour = self._colours >> 3 * colour & 7
        gain = self._steps[rows + _RED + colour * _COUNTS + of_colour]
        if of_colour == 0:
            gain += self._steps[rows + _DIFFERENT_COLOURS + self._different]
        return gain

    def face_gain(self, face: i64) -> i64:
        """The part of a number's or a Beauty's gain that is the same in every colour."""
        one: i64 = 1
        rows = self._slots * (_ROWS * _COUNTS)
        of_face = self._faces >> 3 * face & 7
        if face < WARRIOR:
            held = self._slots * _NUMBER_MASKS + self._numbers
            gain = self._straights[held | one << face] - self._straights[held]
            return gain + self._steps[rows + of_face]
        gain = self._steps[rows + _ANY_BEAUTIES + self._beauties]
        return gain + self._steps[rows + _SAME_BEAUTY + of_face]

    def synergy(self, first: i64, second: i64) -> i64:
        """What two cards add together, beyond their two gains."""
        one: i64 = 1
        steps, rows = self._steps, self._slots * (_ROWS * _COUNTS)
        colour, other_colour = colour_of(first), colour_of(second)
        of_colour = self._colours >> 3 * colour & 7
        different = rows + _DIFFERENT_COLOURS + self._different
        extra: i64 = 0
        if colour == other_colour:
            group = rows + _RED + colour * _COUNTS + of_colour
            extra = steps[group + 1] - steps[group] - (i64(0) if of_colour else steps[different])
        elif of_colour | self._colours >> 3 * other_colour & 7 == 0:
            extra = steps[different + 1] - steps[different]
        face, other_face = face_of(first), face_of(second)
        group = rows + (self._faces >> 3 * face & 7)
        if face < WARRIOR and other_face < WARRIOR:
            straights, held = self._straights, self._slots * _NUMBER_MASKS + self._numbers
            with_first, with_second = held | one << face, held | one << other_face
            extra += straights[with_first | with_second] + straights[held]
            extra -= straights[with_first] + straights[with_second]
        elif is_beauty(first) and is_beauty(second):
            beauties = rows + _ANY_BEAUTIES + self._beauties
            extra += steps[beauties + 1] - steps[beauties]
            group += _SAME_BEAUTY
        else:
            return extra
        return extra + steps[group + 1] - steps[group] if face == other_face else extra

    # The worth of the cards with so many slots to fill. With none, these add up to their points.

    def worth(self, slots: i64) -> i64:
        worth = self.worth_of_numbers(slots) + self.worth_of_straight(slots)
        return worth + self.worth_of_beauties(slots) + self.worth_of_colours(slots)

    def worth_of_numbers(self, slots: i64) -> i64:
        rows = slots * (_ROWS * _COUNTS)
        worth: i64 = 0
        for face in range(i64(WARRIOR)):
            worth += self._groups[rows + (self._faces >> 3 * face & 7)]
        return worth

    def worth_of_straight(self, slots: i64) -> i64:
        return self._straights[slots * _NUMBER_MASKS + self._numbers]

    def worth_of_beauties(self, slots: i64) -> i64:
        rows = slots * (_ROWS * _COUNTS)
        worth = self._groups[rows + _ANY_BEAUTIES + self._beauties]
        for face in range(i64(WARRIOR), TZQ_FACE):
            worth += self._groups[rows + _SAME_BEAUTY + (self._faces >> 3 * face & 7)]
        return worth

    def worth_of_colours(self, slots: i64) -> i64:
        rows = slots * (_ROWS * _COUNTS)
        worth = self._groups[rows + _DIFFERENT_COLOURS + self._different]
        for colour in range(i64(BLACK + 1)):
            worth += self._groups[
                rows + _RED + colour * _COUNTS + (self._colours >> 3 * colour & 7)
            ]
        return worth
