"""Positions written down for a network, a row each, so that it can rate many in one call."""

from collections.abc import Callable
from typing import Any, TypeAlias, final

from librt.vecs import extend, vec
from mypy_extensions import i16, i64

#: From the rows, how many they are and the slots of each: an output for each row.
RunRows: TypeAlias = Callable[[Any, int, int], list[float]]


@final
class Rows:
    """Each slot of a row names one input that is on, or holds 0.

    Inputs are numbered in the order in which they are written, so every row must write the same
    fields in the same order.
    """

    def __init__(self, slots: i64) -> None:
        self.slots = slots
        self.count: i64 = 0
        #: The number of the next field's first input. After a row, the number of inputs.
        self.inputs: i64 = 1
        self.cells = vec[i16]([0] * (16 * slots))
        self._cell: i64 = 0

    def clear(self) -> None:
        self.count = 0

    def begin(self) -> None:
        self._cell = self.count * self.slots
        self.count += 1
        self.inputs = 1
        if self._cell == len(self.cells):
            self.cells = extend(self.cells, self.cells[:])

    def number(self, value: i64, least: i64, most: i64) -> None:
        """A field with an input for each value. One beyond its range counts as the nearest."""
        self.member(min(max(value, least), most) - least)
        self.inputs += most - least + 1

    def member(self, index: i64) -> None:
        """A slot of a field that has several, or with -1 an empty one. `end_set` ends the field."""
        self.cells[self._cell] = i16(self.inputs + index) if index >= 0 else i16(0)
        self._cell += 1

    def skip(self, slots: i64) -> None:
        for _ in range(slots):
            self.member(-1)

    def end_set(self, size: i64) -> None:
        self.inputs += size

    def end(self) -> None:
        """Leave the row's other slots empty."""
        self.skip(self.count * self.slots - self._cell)

    def last(self) -> bytes:
        start = (self.count - 1) * self.slots
        return bytes(memoryview(self.cells[start : start + self.slots]))

    def run(self, network: RunRows) -> list[float]:
        return network(self.cells, self.count, self.slots)
