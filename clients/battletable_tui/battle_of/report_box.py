"""Draws a report beside the lanes. A roomy one has cards in its sums, and a compact one words."""

from textual.content import Content

from battletable_coach.battle_of.report import Report, Sum, report_on
from battletable_coach.battle_of.spots import OWN
from battletable_tui.battle_of.card_art import face_of, word
from battletable_tui.battle_of.painting import paint
from battletable_tui.battle_of.picture import Picture
from battletable_tui.battle_of.sides import SEEN
from battletable_tui.look.canvas import Canvas, clickable
from battletable_tui.look.cards import FACE_DOWN, Face, Mark, draw_card
from battletable_tui.look.text import clip, fit

_LONGEST_NAME = 11
_TO_COME = Face(" ? ", "$muted")


def draw_report(canvas: Canvas, picture: Picture) -> None:
    layout, report = picture.layout, report_on(picture.scene, picture.draft, picture.events)
    x, y = layout.report_left, layout.enemy_line
    width = layout.left + layout.width - 1 - x
    height = layout.own_line + layout.card_height - y
    title = Content.styled(report.title, "bold")
    canvas.box(x, y, width, height, title, "$primary" if report.title == "Skirmish" else "$faint")
    # Each sum stands on the side of its own line.
    report.sums.sort(key=lambda side: side.seat == picture.seat_of(OWN))
    canvas.put_lines(x + 2, y + 1, _lines(report, width - 4, height - 2, layout.roomy))


def _lines(report: Report, width: int, height: int, roomy: bool) -> list[Content]:
    blocks = [_sum_lines(side, width, roomy) for side in report.sums]
    remarks = [paint(remark, _LONGEST_NAME).wrap(width) for remark in report.remarks]
    blocks += [[row for rows in remarks for row in rows]] if report.sums else remarks
    spaced = [line for block in blocks for line in (Content(), *block)]
    for lines in (spaced if roomy else spaced[1:], spaced[1:]):
        if len(lines) <= height:
            return lines
    return [line for block in blocks for line in block][:height]


def _sum_lines(side: Sum, width: int, roomy: bool) -> list[Content]:
    heading = paint(side.heading, _LONGEST_NAME).stylize_before("$muted")
    note = Content.styled(side.note, "$secondary")
    total = Content.styled(f"= {side.total}" if side.total else "", "bold")
    if not roomy:
        row = _words(side, width - total.cell_length - 1)
        return [heading, fit(row, width - total.cell_length) + total, *([note] if note else [])]
    cards = [
        [clickable(line, (SEEN, card)) for line in draw_card(face_of(card))] for card in side.cards
    ]
    cards += [draw_card(FACE_DOWN)] * side.face_down
    cards += [draw_card(_TO_COME, marks=Mark.DIMMED)] * side.to_come
    top, middle, bottom = (
        Content(joint).join(card[row] for card in cards) for row, joint in enumerate(" + ")
    )
    heading = clip(heading, width - note.cell_length - 1)
    heading += fit(note, width - heading.cell_length, "right")
    return [heading, top, middle + fit(total, width - middle.cell_length, "right"), bottom]


def _words(side: Sum, room: int) -> Content:
    parts = [clickable(word(card), (SEEN, card)) for card in side.cards]
    parts += [Content.styled("░░", "$muted")] * side.face_down
    parts += [Content.styled("?", "$muted")] * side.to_come
    airy = Content(" + ").join(parts)
    return airy if airy.cell_length <= room else Content("+").join(parts)
