"""The offers under the hand: choices at the left, in pages if need be; commands at the right."""

from collections.abc import Sequence

from textual.content import Content

from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.text import as_content, clip
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.explanations import glance
from battletable_tui.red_cliffs.offers import Offer

_COMMANDS = 18
_MORE = 10

#: Each offer's column and row.
_Page = list[tuple[int, int, Offer]]


def draw_tray(canvas: Canvas, y: int, rows: int, picture: Picture) -> None:
    offers = picture.offers
    width = canvas.width - 3 - (_COMMANDS if offers.commands else 0)
    for row, offer in enumerate(offers.commands):
        canvas.put(canvas.width - 1 - _COMMANDS + 1, y + row, _button(offer, picture))
    if offers.upright:
        for row, offer in enumerate(offers.choices):
            x = canvas.put(2, y + row, _button(offer, picture))
            note = as_content(offer.note).stylize_before("$muted")
            canvas.put(x + 2, y + row, clip(note, width - x))
        return
    current = next(
        (o for o in (*offers.choices, *offers.commands) if _is_current(o, picture)), None
    )
    heading = as_content((current and current.note) or offers.heading)
    lines = (heading or glance(picture.scene, picture.cursor).stylize_before("$muted")).wrap(width)
    most = 1 if offers.choices and rows <= 3 else 2 if offers.choices else rows
    if len(lines) > most:
        lines = [*lines[: most - 1], clip(Content(" ").join(lines[most - 1 :]), width)]
    canvas.put_lines(2, y, lines)
    used = max(1, len(lines))
    if offers.choices:
        _draw_choices(canvas, y + used, width, rows - used, picture)


def _draw_choices(canvas: Canvas, y: int, width: int, rows: int, picture: Picture) -> None:
    choices = picture.offers.choices
    pages = _pages(choices, picture, width, rows, 0)
    if len(pages) > 1:
        pages = _pages(choices, picture, width, rows, _MORE)
    shown = [any(_is_current(offer, picture) for *_, offer in page) for page in pages]
    number = shown.index(True) if True in shown else 0
    for x, row, offer in pages[number]:
        canvas.put(2 + x, y + row, _button(offer, picture))
    if len(pages) > 1:
        following = pages[(number + 1) % len(pages)][0][2]
        more = button("", f"{number + 1}/{len(pages)} ›", ("more", *following.target))
        canvas.put(2 + width - more.cell_length, y + rows - 1, more)


def _pages(
    choices: Sequence[Offer], picture: Picture, width: int, rows: int, kept_free: int
) -> list[_Page]:
    """`kept_free` columns end each page's last row."""
    pages: list[_Page] = [[]]
    x = row = 0
    for offer in choices:
        length = _button(offer, picture).cell_length
        if x and x + length > width - (kept_free if row == rows - 1 else 0):
            x, row = 0, (row + 1) % rows
            if row == 0:
                pages.append([])
        pages[-1].append((x, row, offer))
        x += length + 1
    return pages


def _is_current(offer: Offer, picture: Picture) -> bool:
    return offer.target == picture.cursor


def _button(offer: Offer, picture: Picture) -> Content:
    return button(offer.key, offer.label, offer.target, current=_is_current(offer, picture))
