"""A graph of one's chances over a game, in block characters."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping

from textual.content import Content

from battletable_tui.look.canvas import Canvas

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 5


class Graph:
    """Points are numbered from 0, and spread evenly over the width. Each column can be clicked."""

    def __init__(self, canvas: Canvas, x: int, y: int, width: int, height: int, points: int):
        self._canvas = canvas
        self._left, self._top = x + _AXIS, y
        self._width, self._height = width - _AXIS, height
        self._last = max(1, points - 1)

    def column_of(self, point: int) -> int:
        return self._left + round(point * (self._width - 1) / self._last)

    def label_columns(self, points: Iterable[int]) -> dict[int, int]:
        """A column near each point for a one-digit label, so that no two touch."""
        columns, free = {}, self._left
        for point in sorted(points):
            columns[point] = max(free, self.column_of(point))
            free = columns[point] + 2
        free = self._left + self._width - 1
        for point in reversed(columns):
            columns[point] = min(free, columns[point])
            free = columns[point] - 2
        return columns

    def draw(self, chances: Mapping[int, float], even: float, chosen: int | None) -> None:
        """`even` is the chance that every side starts with. Missing points are bridged."""
        known = sorted(chances)
        positions = [column * self._last / (self._width - 1) for column in range(self._width)]
        values = [_bridged(chances, known, position) for position in positions]
        marked = None if chosen is None else self.column_of(chosen) - self._left
        even_row = min(self._height - 1, int(even * self._height))
        labels = {0: "0%", self._height - 1: "100%", even_row: f"{even:.0%}"}
        for row in range(self._height):
            y = self._top + self._height - 1 - row
            label = Content.styled(f"{labels.get(row, ''):>4}", "$muted")
            self._canvas.put(self._left - _AXIS, y, label)
            cells = [
                self._cell(value, row, even, row == even_row, column == marked)
                for column, value in enumerate(values)
            ]
            self._canvas.put(self._left, y, Content.assemble(*cells), ("graph",))

    def point_at(self, column: int) -> int:
        share = (column - self._left) / (self._width - 1)
        return round(min(1.0, max(0.0, share)) * self._last)

    def _cell(
        self, value: float | None, row: int, even: float, ruled: bool, chosen: bool
    ) -> tuple[str, str]:
        filled = 0 if value is None else max(1, round(value * self._height * 8)) - 8 * row
        if value is None or filled <= 0:
            return ("│", "$primary") if chosen else ("╌" if ruled else " ", "$faint")
        colour = "$primary" if chosen else "$secondary" if value >= even else "$secondary 45%"
        return _EIGHTHS[min(8, filled)], colour


def _bridged(chances: Mapping[int, float], known: list[int], position: float) -> float | None:
    after = bisect_left(known, position)
    if after == len(known) or (after == 0 and known[0] > position):
        return None
    if known[after] == position:
        return chances[known[after]]
    left, right = known[after - 1], known[after]
    return chances[left] + (chances[right] - chances[left]) * (position - left) / (right - left)
