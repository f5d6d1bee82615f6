"""Draws a canvas, redoing only the rows that changed. A key mostly changes two or three."""

from collections.abc import Hashable, Sequence

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual


class Rows(Visual):
    def __init__(self) -> None:
        self.rows: Sequence[Content] = ()
        self._drawn: dict[Hashable, Strip] = {}

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        before, self._drawn = self._drawn, {}
        strips = []
        for row in self.rows[:height] if width else ():
            key = row.plain, tuple(row.spans), width, style  # the style differs with the theme
            if (strip := before.get(key)) is None:
                strip = row.render_strips(width, 1, style, options)[0]
            self._drawn[key] = strip
            strips.append(strip)
        return strips

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self.rows)
