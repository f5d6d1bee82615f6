"""The middle of the table: the draw pile, the Trash, piles A to C, and the Peng banner."""

from textual.content import Content

from battletable_coach.red_cliffs.spots import Spot
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import NO_CARD as NOTHING
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.cards import FACE_DOWN, NO_CARD, CardSize, Face, Mark, draw_card
from battletable_tui.look.text import fit
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.faces import face, word

_BROWSE = ("do", "piles")


def draw_small_piles(canvas: Canvas, y: int, picture: Picture) -> int:
    """Three rows. Returns the first free column."""
    view = picture.view
    for row, (name, size) in enumerate((("Draw", view.draw_pile_size), ("Trash", view.trash_size))):
        canvas.put(1, y + row, Content.styled(f"{name:<6}{size:>3}", "$muted"), _BROWSE)
    canvas.put(1, y + 2, button("a", "Piles", _BROWSE))
    for pile, cards in enumerate(view.piles):
        x = 13 + pile * 10
        canvas.put(x, y + 1, Content.styled(f" {PILE_LETTERS[pile]}", "bold"), ("pile", pile))
        canvas.put(x, y + 2, fit(str(len(cards) or ""), 2, "right").stylize("$muted"), _BROWSE)
        _draw_top(canvas, x + 3, y, picture, pile, CardSize.COMPACT)
    return 44


def draw_large_piles(canvas: Canvas, y: int, picture: Picture) -> int:
    """Eight rows. Returns the first free column."""
    view, size = picture.view, CardSize.LARGE
    canvas.put_lines(2, y, draw_card(FACE_DOWN if view.draw_pile_size else NO_CARD, size), _BROWSE)
    for row, (name, count) in enumerate(
        (("Draw", view.draw_pile_size), ("Trash", view.trash_size))
    ):
        label = Content.styled(f"{name:<6}{count:>3}", "$muted")
        canvas.put(2, y + size.height + row, label, _BROWSE)
    for pile, cards in enumerate(view.piles):
        x = 15 + pile * 11
        _draw_top(canvas, x, y, picture, pile, size)
        label = Content.assemble((PILE_LETTERS[pile], "bold"), (f" · {len(cards)}", "$muted"))
        canvas.put(x, y + size.height, fit(label, size.width, "center"), _BROWSE)
        under = Content(" ").join(map(word, reversed(cards[-3:-1]))).stylize("not bold")
        canvas.put(x, y + size.height + 1, fit(under, size.width, "center"), _BROWSE)
    return 50


def draw_peng_banner(canvas: Canvas, x: int, y: int, height: int, picture: Picture) -> None:
    piles = sorted({moves.pile_of(move) for move in picture.draft.of_kind(moves.PENG)})
    tops = [f"{face(picture.view.piles[p][-1]).label} on {PILE_LETTERS[p]}" for p in piles]
    rows = ["P E N G !", f"Claim {' or '.join(tops)}", "Press p"]
    above = (height - len(rows)) // 2
    rows = [""] * above + rows + [""] * (height - len(rows) - above)
    width = canvas.width - x - 1
    lines = [fit(row, width, "center").stylize("bold reverse $warning") for row in rows]
    canvas.put_lines(x, y, lines, ("do", "peng"))


def _draw_top(canvas: Canvas, x: int, y: int, picture: Picture, pile: int, size: CardSize) -> None:
    cards = picture.view.piles[pile]
    marks = picture.marks(Spot(pile, cards[-1] if cards else NOTHING))
    if cards:
        lines = draw_card(face(cards[-1]), size, marks)
    elif Mark.FITTING in marks:
        lines = draw_card(Face("", "$primary"), size, marks)
    else:
        lines = draw_card(NO_CARD, size, marks)
    canvas.put_lines(x, y, lines, ("pile", pile))
