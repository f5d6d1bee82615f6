"""`Stack` against its plain twin, the list."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battletable_games.red_cliffs.engine.cards import NO_CARD, deck
from battletable_games.red_cliffs.engine.stack import stacked

CARD = st.sampled_from(deck(with_event=True))
CARDS = st.lists(CARD, min_size=1, max_size=20)
INDEX = st.integers(0, 99)


@given(CARDS, st.lists(st.tuples(st.integers(0, 5), CARD, INDEX, INDEX), max_size=30))
def test_any_changes_leave_it_like_a_list(cards, changes):
    stack = stacked(cards)
    for change, card, first, second in changes:
        first, second = (index % max(len(cards), 1) for index in (first, second))
        if change == 0 or not cards:
            stack.push(card)
            cards.append(card)
        elif change == 1:
            assert stack.pop() == cards.pop()
        elif change == 2:
            assert stack.pop_at(first) == cards.pop(first)
        elif change == 3:
            stack.remove(cards[first])
            cards.remove(cards[first])
        elif change == 4:
            stack.swap(first, second)
            cards[first], cards[second] = cards[second], cards[first]
        else:
            stack.cut(first)
            cards = cards[first:] + cards[:first]
        assert stack.listed() == cards
        assert stack.top() == (cards[-1] if cards else NO_CARD)
        assert stack.find(card) == (cards.index(card) if card in cards else -1)


@given(CARDS)
def test_sorted_pushes_sort(cards):
    stack = stacked()
    for card in cards:
        stack.push_sorted(card)
    assert stack.listed() == sorted(cards)


@given(CARDS, CARDS)
def test_a_copy_is_left_behind_when_the_cards_move(cards, below):
    stack, other = stacked(cards), stacked(below)
    twin = stack.copy()
    stack.move_onto(other)
    stack.push(0)
    assert (stack.listed(), other.listed(), twin.listed()) == ([0], below + cards, cards)


def test_it_equals_only_the_same_cards_in_the_same_order():
    assert stacked([1, 2]) == stacked([1, 2]) == [1, 2]
    assert stacked([1, 2]) != stacked([2, 1])
    assert stacked([1, 2]) != [1]


def test_a_card_that_is_not_there_cannot_be_taken():
    with pytest.raises(ValueError, match="no such card"):
        stacked([1]).remove(2)
    with pytest.raises(ValueError, match="no such card"):
        stacked().pop()
