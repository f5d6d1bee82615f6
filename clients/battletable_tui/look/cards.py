"""Cards of either game. Each state has its own shape, so none rests on colour.

```
plain   cursor  picked  fitting dimmed  face down
╭───╮   ╭───╮   ╔═✓═╗   ┏━+━┓   ╭╌╌╌╮   ╭───╮
│B7 │   │B7 │   ║B7 ║   ┃B7 ┃   ╎B7 ╎   │░░░│
╰───╯   ╰▲▲▲╯   ╚═══╝   ┗━━━┛   ╰╌╌╌╯   ╰───╯
```
"""

from dataclasses import dataclass
from enum import Enum, Flag, auto

from textual.content import Content

from battletable_tui.look.text import fit, plain


@dataclass(frozen=True)
class Face:
    #: At most three cells, and enough to know the card by: "B7", "Rma", "10H".
    label: str
    #: A theme colour, such as "$card-red" or "$suit-clubs".
    colour: str = "$foreground"
    #: Up to two words of seven cells, for the middle of a large card.
    words: tuple[str, ...] = ()


FACE_DOWN = Face("░░░", "$muted")
#: A place with no card in it.
NO_CARD = Face("", "$faint")


class CardSize(Enum):
    COMPACT = (5, 3)
    LARGE = (9, 6)

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height


class Mark(Flag):
    NONE = 0
    CURSOR = auto()
    PICKED = auto()
    #: Can join what is picked, or can be chosen now.
    FITTING = auto()
    DIMMED = auto()


def draw_card(
    face: Face, size: CardSize = CardSize.COMPACT, marks: Mark = Mark.NONE
) -> list[Content]:
    """The card's lines, for `Canvas.put_lines`."""
    if face == NO_CARD and not marks & (Mark.PICKED | Mark.FITTING):
        marks |= Mark.DIMMED
    return frame_card(_inside(face, size, marks), face.colour, marks)


def frame_card(rows: list[Content], colour: str, marks: Mark = Mark.NONE) -> list[Content]:
    """A card of any size, around rows of equal width."""
    inner = rows[0].cell_length
    corners, level, upright, badge = _frame(marks)
    ink = "$muted" if Mark.DIMMED in marks else colour
    edge = "$faint" if Mark.DIMMED in marks else ink
    if Mark.PICKED in marks:
        edge = "bold $primary"
    foot = ("▲▲▲".center(inner, level), "bold $primary") if Mark.CURSOR in marks else None
    side = (upright, edge)
    return [
        Content.styled(corners[0] + badge.center(inner, level) + corners[1], edge),
        *(Content.assemble(side, row.stylize_before(ink), side) for row in rows),
        Content.assemble((corners[2], edge), foot or (level * inner, edge), (corners[3], edge)),
    ]


def draw_chip(face: Face, marks: Mark = Mark.NONE) -> Content:
    """A card on one row, five cells wide: ` B7  `, picked `[B7 ]`, fitting `+B7  `."""
    left, right = "  "
    if Mark.PICKED in marks:
        left, right = "[]"
    elif Mark.FITTING in marks:
        left = "+"
    elif Mark.DIMMED in marks:
        left, right = "()"
    style = "$muted" if Mark.DIMMED in marks else f"bold {face.colour}"
    label = fit(face.label, 3).stylize(f"{style} on {face.colour} 14%")
    if Mark.CURSOR in marks:
        label = fit(face.label, 3).stylize(f"{style} reverse")
    return Content.assemble((left, "$primary"), label, (right, "$primary"))


def card_word(face: Face) -> Content:
    """A card within a sentence."""
    return plain(face.label, f"bold {face.colour}")


def _frame(marks: Mark) -> tuple[str, str, str, str]:
    if Mark.PICKED in marks:
        return "╔╗╚╝", "═", "║", "✓"
    if Mark.FITTING in marks:
        return "┏┓┗┛", "━", "┃", "+"
    if Mark.DIMMED in marks:
        return "╭╮╰╯", "╌", "╎", ""
    return "╭╮╰╯", "─", "│", ""


def _inside(face: Face, size: CardSize, marks: Mark) -> list[Content]:
    inner = size.width - 2
    if face == FACE_DOWN:
        return [Content("░" * inner)] * (size.height - 2)
    weight = "bold reverse" if Mark.CURSOR in marks else "" if Mark.DIMMED in marks else "bold"
    corner = fit(face.label, inner).stylize(weight)
    if size is CardSize.COMPACT:
        return [corner]
    words = [fit(word, inner, "center") for word in (*face.words, "", "")[:2]]
    return [corner, *words, fit(face.label, inner, "right")]
