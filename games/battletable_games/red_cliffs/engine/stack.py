"""Cards in an order: a hand, a pile or a seat's score cards.

A list would do, but compiled code must box each card that it puts in one, and resize it often.
"""

from collections.abc import Iterable, Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from battletable_games.red_cliffs.engine.cards import DECK_SIZE, NO_CARD

_EMPTY_SLOTS: Final = vec[u8]([0] * DECK_SIZE)


@final
@mypyc_attr(acyclic=True)
class Stack:
    """Has room for the whole deck. Its bottom card is at index 0. `stacked` makes one."""

    def __init__(self, slots: vec[u8], size: i64) -> None:
        self._slots: Final = slots
        self.size = size

    def at(self, index: i64) -> i64:
        """Unchecked: the index must be below `size`."""
        return i64(self._slots[index])

    def top(self) -> i64:
        return self.at(self.size - 1) if self.size else i64(NO_CARD)

    def find(self, card: i64) -> i64:
        """The index of the lowest such card, or -1."""
        for index in range(self.size):
            if self.at(index) == card:
                return index
        return -1

    def put(self, index: i64, card: i64) -> None:
        self._slots[index] = u8(card)

    def push(self, card: i64) -> None:
        self.put(self.size, card)
        self.size += 1

    def push_sorted(self, card: i64) -> None:
        """Into a stack that is sorted."""
        index = self.size
        while index > 0 and self.at(index - 1) > card:
            self.put(index, self.at(index - 1))
            index -= 1
        self.put(index, card)
        self.size += 1

    def pop(self) -> i64:
        return self.pop_at(self.size - 1)

    def pop_at(self, index: i64) -> i64:
        if index < 0:
            raise ValueError("the stack has no such card")
        card = self.at(index)
        self.size -= 1
        for place in range(index, self.size):
            self.put(place, self.at(place + 1))
        return card

    def remove(self, card: i64) -> None:
        self.pop_at(self.find(card))

    def swap(self, first: i64, second: i64) -> None:
        card = self.at(first)
        self.put(first, self.at(second))
        self.put(second, card)

    def cut(self, index: i64) -> None:
        """Move the cards from this index up to the bottom."""
        before = self._slots[:]
        moved = self.size - index
        for place in range(self.size):
            self._slots[place] = before[place + index if place < moved else place - moved]

    def clear(self) -> None:
        self.size = 0

    def move_onto(self, other: "Stack") -> None:
        for index in range(self.size):
            other.push(self.at(index))
        self.clear()

    def become(self, cards: Iterable[int]) -> None:
        self.clear()
        for card in cards:
            self.push(card)

    def copy(self) -> "Stack":
        return Stack(self._slots[:], self.size)

    def listed(self) -> list[int]:
        return [self.at(index) for index in range(self.size)]

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[int]:
        return iter(self.listed())

    def __eq__(self, other: object) -> bool:
        """Also equal to a list of the same cards."""
        return self.listed() == (other.listed() if isinstance(other, Stack) else other)

    def __repr__(self) -> str:
        return f"stacked({self.listed()})"


def stacked(cards: Iterable[int] = ()) -> Stack:
    stack = Stack(_EMPTY_SLOTS[:], 0)
    stack.become(cards)
    return stack
