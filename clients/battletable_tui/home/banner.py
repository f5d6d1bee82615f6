"""The product's name, drawn as a row of cards."""

from itertools import cycle

from textual.content import Content
from textual.widget import Widget

from battletable_tui.look.canvas import Canvas
from battletable_tui.look.cards import frame_card
from battletable_tui.look.text import fit

_NAME = "BATTLE TABLE"
_GAP = 3
_COLOURS = ("$card-red", "$card-blue", "$card-green", "$card-white", "$primary")


class Banner(Widget):
    ALLOW_SELECT = False

    def render(self) -> Content:
        canvas = Canvas(*self.size)
        inner, margin = (5, 1) if canvas.height >= 8 and canvas.width >= 90 else (3, 0)
        blank, colours = [fit("", inner)] * margin, cycle(_COLOURS)
        x = (canvas.width - (inner + 2) * (len(_NAME) - 1) - _GAP) // 2
        for letter in _NAME:
            if letter == " ":
                x += _GAP
            else:
                rows = [*blank, fit(letter, inner, "center").stylize("bold"), *blank]
                x = canvas.put_lines(x, 0, frame_card(rows, next(colours)))
        motto = Content.styled("Two card games with hidden hands", "$muted")
        canvas.centre(3 + 2 * margin, motto)
        return canvas.content()
