"""What score cards earn (RC-32, RC-33): by category for people, and in one quick sum for bots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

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
from battletable_games.red_cliffs.engine.rules import Category, Rules, sizes_of
from battletable_games.red_cliffs.engine.stack import Stack


@dataclass(frozen=True)
class ScoreLine:
    category: Category
    #: For a straight, one card for each number; for different colours, one for each colour.
    cards: tuple[int, ...]
    points: int


def score_lines(cards: Sequence[int], rules: Rules) -> list[ScoreLine]:
    """Each group of up to six cards that earns points, in the order of the score table."""
    lines = []
    for category, group in _groups(sorted(cards)):
        sizes = sizes_of(category)
        if len(group) in sizes:
            points = rules.score_table[category.value][sizes.index(len(group))]
            if points:
                lines.append(ScoreLine(category, tuple(group), points))
    return lines


def _groups(cards: list[int]) -> list[tuple[Category, list[int]]]:
    by_face = [[card for card in cards if face_of(card) == face] for face in range(TZQ_FACE)]
    by_colour = [[card for card in cards if colour_of(card) == c] for c in range(BLACK + 1)]
    groups = [(Category.SAME_NUMBER, group) for group in by_face[:WARRIOR]]
    groups += [(Category.SAME_BEAUTY, group) for group in by_face[WARRIOR:]]
    groups.append((Category.ANY_BEAUTIES, [card for card in cards if is_beauty(card)]))
    groups += [(Category(Category.RED.value + c), group) for c, group in enumerate(by_colour)]
    groups.append((Category.DIFFERENT_COLOURS, [group[0] for group in by_colour if group]))
    groups.append((Category.STRAIGHT, _longest_run(by_face[:WARRIOR])))
    return groups


def _longest_run(by_number: list[list[int]]) -> list[int]:
    longest: list[int] = []
    run: list[int] = []
    for group in by_number:
        run = [*run, group[0]] if group else []
        if len(run) > len(longest):
            longest = run
    return longest


# A tally counts up to seven cards in one integer, with three bits for each face and then for each
# colour. Tallies add and subtract, so a policy can try a card without building a list.
_COLOURS_AT: Final = 42
# Where each category's row starts in a `points_table`.
_ROW: Final = 8
_SAME_BEAUTY: Final = 1 * _ROW
_ANY_BEAUTIES: Final = 2 * _ROW
_RED: Final = 3 * _ROW
_DIFFERENT_COLOURS: Final = 8 * _ROW
_STRAIGHT: Final = 9 * _ROW


def points_table(rules: Rules) -> bytes:
    """The score table, laid out for `tally_points`."""
    table = [0] * (_ROW * len(rules.score_table))
    for index, row in enumerate(rules.score_table):
        for size, points in zip(sizes_of(Category(index)), row, strict=True):
            table[index * _ROW + size] = points
    return bytes(table)


def card_tally(card: i64) -> i64:
    one: i64 = 1
    colour = one << (_COLOURS_AT + 3 * colour_of(card))
    return colour if card == TZQ else colour + (one << 3 * face_of(card))


def tally_of(cards: Stack) -> i64:
    tally: i64 = 0
    for index in range(cards.size):
        tally += card_tally(cards.at(index))
    return tally


def tally_points(tally: i64, table: bytes) -> i64:
    """The sum of the `score_lines` of the cards that the tally counts."""
    points: i64 = 0
    run: i64 = 0
    longest: i64 = 0
    for _ in range(i64(WARRIOR)):
        count = tally & 7
        tally >>= 3
        run = run + 1 if count else i64(0)
        if run > longest:
            longest = run
        if count > 1:
            points += i64(table[count])
    beauties: i64 = 0
    for _ in range(i64(TZQ_FACE - WARRIOR)):
        count = tally & 7
        tally >>= 3
        beauties += count
        if count > 1:
            points += i64(table[_SAME_BEAUTY + count])
    colours: i64 = 0
    for colour in range(i64(BLACK + 1)):
        count = tally & 7
        tally >>= 3
        if count:
            colours += 1
            points += i64(table[_RED + colour * _ROW + count])
    points += i64(table[_ANY_BEAUTIES + beauties])
    points += i64(table[_DIFFERENT_COLOURS + colours])
    return points + i64(table[_STRAIGHT + longest])
