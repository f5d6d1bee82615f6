"""Draws the games' neutral text in a terminal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from textual.content import Content

from battletable_games import prose as parts
from battletable_games.prose import Prose, Tone
from battletable_tui.look.text import clip, fit, plain

_STYLES = {
    Tone.STRONG: "bold",
    Tone.QUIET: "$muted",
    Tone.TITLE: "bold $secondary",
    Tone.GOOD: "bold $success",
    Tone.BAD: "bold $warning",
    Tone.CAUTION: "$warning",
}
_EVERY_BOARDS_CONTROLS = {
    "confirm": "Enter",
    "back": "Esc",
    "help": "?",
    "hint": "h",
    "review": "v",
}
_LABEL_CELLS, _FIGURE_CELLS = 20, 4


@dataclass(frozen=True)
class Painter:
    #: The theme colour of a `CardName`'s label.
    card_colour: Callable[[str], str]
    #: The words for each `ControlName` of one game, as `marked` reads them.
    controls: Mapping[str, str]

    def __call__(self, prose: Prose, longest_name: int = 24) -> Content:
        match prose:
            case str():
                return plain(prose)
            case tuple():
                return Content.assemble(*(self(part, longest_name) for part in prose))
            case parts.Toned(inner, tone):
                return self(inner, longest_name).stylize_before(_STYLES[tone])
            case parts.CardName(label):
                return plain(label, f"bold {self.card_colour(label)}")
            case parts.SeatName(name):
                return clip(name, longest_name)
            case parts.ControlName(control):
                words = _EVERY_BOARDS_CONTROLS.get(control) or self.controls[control]
                return self(parts.marked(words))
            case parts.Gain(number):
                return points(number)
            case parts.FigureRow(label, figures, remark, indented):
                cells = [f"{'' if n is None else n:>{_FIGURE_CELLS}}" for n in figures]
                row = Content.assemble(fit("  " * indented + label, _LABEL_CELLS), *cells)
                return row + self(("  ", remark) if remark else "")


def points(number: int) -> Content:
    """A gain, which stands out unless it is nothing."""
    style = "bold $success" if number > 0 else "bold $error" if number else "$muted"
    return Content.styled(f"{number:+}", style)
