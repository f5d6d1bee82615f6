"""Shares out the rows. The hand and the offers keep to the bottom, next to the prompt line."""

from textual.content import Content

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_tui.look.canvas import Canvas
from battletable_tui.look.cards import CardSize
from battletable_tui.look.text import clip
from battletable_tui.red_cliffs.drawing import piles, seats, track
from battletable_tui.red_cliffs.drawing.hand import draw_hand
from battletable_tui.red_cliffs.drawing.header import draw_header
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.drawing.tray import draw_tray
from battletable_tui.red_cliffs.explaining import glance

_HEADER, _TRAY = 1, 3
_SMALL_PILES, _LARGE_PILES = 3, 8


def least_rows(scene: CliffsScene) -> int:
    return _HEADER + scene.view.seats + _SMALL_PILES + _own_rows(scene, CardSize.COMPACT)


def draw_table(canvas: Canvas, picture: Picture, *, roomy: bool) -> None:
    scene, count = picture.scene, picture.view.seats
    size = CardSize.LARGE if roomy else CardSize.COMPACT
    middle = _LARGE_PILES if roomy else _SMALL_PILES
    spare = canvas.height - _HEADER - count - middle - _own_rows(scene, size)

    def take(rows: int) -> int:
        """Some of the spare rows, or none if there are too few."""
        nonlocal spare
        rows = rows if rows <= spare else 0
        spare -= rows
        return rows

    boxed = roomy and take(seats.box_rows(picture) - count) > 0
    second_rows = not boxed and bool(scene.open_views) and take(count) > 0
    headings = 0 if boxed else take(1)
    hand_rule = 0
    if scene.seat is not None:
        hand_rule = take(len(_command_lines(picture, canvas.width))) or take(1)
    piles_rule = take(1)
    take(1)  # for the offers, which get whatever is left at the bottom
    hand_gap, top_gap = take(1), take(1)

    draw_header(canvas, picture)
    y = _HEADER + top_gap
    if headings:
        seats.draw_headings(canvas, y, picture, second_rows=second_rows)
    if boxed:
        y = seats.draw_boxes(canvas, y, picture)
    else:
        y = seats.draw_rows(canvas, y + headings, picture, second_rows=second_rows)
    y += spare // 2
    if piles_rule and not boxed:
        _draw_rule(canvas, y, "Piles")
    y += piles_rule
    _draw_middle(canvas, y, middle, picture)
    y += middle + hand_gap + (spare - spare // 2 if scene.seat is not None else 0)
    if hand_rule:
        _draw_own_rule(canvas, y, hand_rule, picture)
    if scene.seat is not None:
        draw_hand(canvas, y + hand_rule, picture, size)
        y += hand_rule + size.height + 1
    draw_tray(canvas, y, max(canvas.height - y, 1 if scene.seat is None else _TRAY), picture)


def _own_rows(scene: CliffsScene, size: CardSize) -> int:
    """The hand and the offers. A spectator has neither, only a row about what the cursor is on."""
    return 1 if scene.seat is None else size.height + 1 + _TRAY


def _draw_middle(canvas: Canvas, y: int, rows: int, picture: Picture) -> None:
    large = rows == _LARGE_PILES
    x = (piles.draw_large_piles if large else piles.draw_small_piles)(canvas, y, picture)
    if picture.draft.is_peng:
        piles.draw_peng_banner(canvas, x, y, min(rows, 7), picture)
    else:
        (track.draw_all_tracks if large else track.draw_own_track)(canvas, x, y, picture)


def _command_lines(picture: Picture, width: int) -> list[Content]:
    """The player's own Command card in full, on at least one row."""
    lines = glance(picture.scene, ("seat", picture.view.seat)).wrap(width - 6)
    return [line.rstrip() for line in lines] or [Content()]


def _draw_own_rule(canvas: Canvas, y: int, rows: int, picture: Picture) -> None:
    """It reminds the player of their Command card, which may need the title's room."""
    seat, lines = picture.view.seat, _command_lines(picture, canvas.width)
    if len(lines) > rows and (command := picture.view.command_of(seat)):
        # Half a rule would mislead.
        lines = [clip(command.name, 30) + ": click to read it, or press ?"]
    width = max(line.cell_length for line in lines)
    _draw_rule(canvas, y, "Your hand" if width <= canvas.width - 18 else "")
    if width:
        padded = [Content.assemble(" ", line, " ").stylize("$muted") for line in lines]
        canvas.put_lines(canvas.width - 4 - width, y, padded, ("command", seat))


def _draw_rule(canvas: Canvas, y: int, title: str) -> None:
    canvas.put(1, y, Content.styled("─" * (canvas.width - 2), "$faint"))
    if title:
        canvas.put(2, y, Content.styled(f" {title} ", "$muted"))
