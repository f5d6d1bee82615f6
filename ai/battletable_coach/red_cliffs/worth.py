"""What score cards are worth now, and what one more would add. The game does the sums."""

from collections.abc import Sequence
from itertools import combinations

from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, colour_of, face_of, is_number
from battletable_games.red_cliffs.engine.rulebook import rulebook
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS, Category, sizes_of
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.engine.sets import is_set
from battletable_games.red_cliffs.engine.stack import stacked
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.words.cards import category_name


def side_worth(view: RedCliffsView, side: int) -> int:
    return sum(view.worth_of(seat) for seat in range(side, view.seats, view.sides))


def score_outlook(view: RedCliffsView, side: int) -> str:
    """Where its score cards would take a side, as in "6 + 2 = 8, 2 short of 10"."""
    score, coming = view.scores[side], side_worth(view, side)
    total = score + coming
    members = [view.powers_of(seat) for seat in range(side, view.seats, view.sides)]
    ahead = min([view.target, *(level for level in view.rules.levels if level > total)])
    text = f"{score} + {coming} = {total}" if coming else str(score)
    if total >= view.target:
        return f"{text}, reaches {view.target}"
    if rulebook(view.rules).fallen_back(total, members) < total:
        return f"{text}, {ahead - total} short of {ahead}"
    return f"{text}, next level {ahead}" if ahead < view.target else f"{text}, target {ahead}"


def gain(view: RedCliffsView, card: int, instead_of: int | None = None) -> int:
    """The points that the viewer would add by making this a score card."""
    return points_of(view, view.seat, _with(view, card, instead_of)) - view.worth_of(view.seat)


def points_of(view: RedCliffsView, seat: int, scored: Sequence[int]) -> int:
    """What the seat would earn with these score cards."""
    return rulebook(view.rules).round_points(stacked(scored), view.powers_of(seat))


def added_points(view: RedCliffsView, seat: int, scored: Sequence[int], card: int) -> int:
    """What the card would add to these score cards of a seat. 0 if there is no room for it."""
    if len(scored) >= MOST_SCORE_CARDS:
        return 0
    return points_of(view, seat, [*scored, card]) - points_of(view, seat, scored)


def gain_words(view: RedCliffsView, card: int, instead_of: int | None = None) -> str:
    """Where those points come from, as in "Same number +2, Blue +2"."""
    before, after = view.score_cards[view.seat], _with(view, card, instead_of)
    changes = dict.fromkeys(map(category_name, Category), 0)
    for sign, cards in ((-1, before), (1, after)):
        for line in score_lines(cards, view.rules):
            changes[category_name(line.category)] += sign * line.points
    bonus = view.powers_of(view.seat).bonus
    changes["Command card"] = bonus(len(after)) - bonus(len(before))
    return ", ".join(f"{name} {points:+}" for name, points in changes.items() if points)


def prospect(view: RedCliffsView, card: int) -> str:
    """What a card that adds nothing yet would bring within reach, if anything."""
    cards = _with(view, card, None)
    if len(cards) >= MOST_SCORE_CARDS:
        return ""
    faces = {face_of(kept) for kept in cards if is_number(kept)}
    windows = [set(range(low, low + 4)) for low in range(7)]
    run = max((len(faces & w) for w in windows if face_of(card) in w), default=0)
    alike = sum(colour_of(kept) == colour_of(card) for kept in cards)
    colours = len({colour_of(kept) for kept in cards})
    colour = Category(Category.RED.value + colour_of(card))
    nearly = [
        (run, Category.STRAIGHT),
        (alike, colour),
        (colours if alike == 1 else 0, Category.DIFFERENT_COLOURS),
    ]
    names = [category_name(kind) for count, kind in nearly if count + 1 == sizes_of(kind)[0]]
    return f"one card short of {' or '.join(names)}" if names else ""


def partners(view: RedCliffsView, move: int) -> list[int]:
    """The cards left in the hand after this set that share a face or colour with the one kept."""
    kept, rest = moves.kept_of(move), list(view.hand)
    for card in moves.cards_of(move)[: 3 if moves.pile_of(move) == FROM_HAND else 2]:
        rest.remove(card)
    return [c for c in rest if face_of(c) == face_of(kept) or colour_of(c) == colour_of(kept)]


def completes_a_set(view: RedCliffsView, card: int) -> bool:
    """Whether the card is a set with two of the viewer's hand."""
    table = view.powers_of(view.seat).sets
    return any(is_set(table, *pair, card) for pair in combinations(view.hand, 2))


def _with(view: RedCliffsView, card: int, instead_of: int | None) -> list[int]:
    cards = [*view.score_cards[view.seat], card]
    if instead_of is not None:
        cards.remove(instead_of)
    return cards
