"""The offers under the hand: choices at the left, in pages if need be; commands at the right."""

from collections.abc import Sequence

from textual.content import Content

from battletable_coach.red_cliffs.recap import recap
from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.text import as_content, clip
from battletable_tui.red_cliffs.drawing.header import LONGEST_NAME
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.explaining import glance
from battletable_tui.red_cliffs.offers import Offer
from battletable_tui.red_cliffs.painting import paint

_COMMANDS = 18
_MORE = 10
_RECAP = 5

#: Each offer's column and row.
_Page = list[tuple[int, int, Offer]]


def draw_tray(canvas: Canvas, y: int, rows: int, picture: Picture) -> None:
    offers = picture.offers
    width = canvas.width - 3 - (_COMMANDS if offers.commands else 0)
    for row, offer in enumerate(offers.commands):
        canvas.put(canvas.width - _COMMANDS, y + row, _button(offer, picture))
    if not picture.cursor:
        lines = [paint(line, LONGEST_NAME) for line in recap(picture.scene, min(rows, _RECAP))]
        lines[:-1] = [line.stylize_before("$muted") for line in lines[:-1]]
        canvas.put_lines(2, y, [clip(line, width) for line in lines])
    elif offers.upright:
        for row, offer in enumerate(offers.choices):
            x = canvas.put(2, y + row, _button(offer, picture))
            note = as_content(offer.note).stylize_before("$muted")
            canvas.put(x + 2, y + row, clip(note, width - x))
    else:
        above = _heading_rows(picture, width, rows)
        lines = _heading(picture).wrap(width)
        last = clip(Content(" ").join(lines[above - 1 :]), width)
        canvas.put_lines(2, y, [*lines[: above - 1], last])
        if offers.choices:
            _draw_choices(canvas, y + above, width, rows - above, picture)


def _heading(picture: Picture) -> Content:
    offers = picture.offers
    notes = [o.note for o in (*offers.choices, *offers.commands) if _is_current(o, picture)]
    heading = as_content(next(filter(None, notes), offers.heading))
    return heading or glance(picture.scene, picture.cursor).stylize_before("$muted")


def _heading_rows(picture: Picture, width: int, rows: int) -> int:
    """The same wherever the cursor is, so that the choices stay in their places."""
    offers = picture.offers
    if not offers.choices:
        return rows
    texts = [offers.heading, *(offer.note for offer in offers.choices)]
    is_long = any(as_content(text).cell_length > width for text in texts)
    return 2 if is_long and len(_pages(offers.choices, picture, width, rows - 2, 0)) == 1 else 1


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
