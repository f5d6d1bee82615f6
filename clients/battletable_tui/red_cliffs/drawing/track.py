"""The score track: the levels, each side's score, and what its score cards would add."""

from textual.content import Content

from battletable_coach.red_cliffs.worth import score_outlook, side_worth
from battletable_tui.look.canvas import Canvas
from battletable_tui.look.text import clip, fit
from battletable_tui.red_cliffs.drawing.picture import Picture, has_teams, side_name

_EXPLAIN = ("levels",)
_NAME, _SUM = 11, 7


def draw_own_track(canvas: Canvas, x: int, y: int, picture: Picture) -> None:
    """Three rows, for the viewer's side or else the side whose turn it is."""
    scene, view = picture.scene, picture.view
    side = scene.seats[view.active_seat if scene.seat is None else scene.seat].side
    width = min(60, canvas.width - x - 1)
    rows = [_axis(picture, width), _bar(picture, side, width), _outlook(picture, side, width)]
    canvas.put_lines(x, y, rows, _EXPLAIN)


def draw_all_tracks(canvas: Canvas, x: int, y: int, picture: Picture) -> None:
    """At most eight rows."""
    scene, view = picture.scene, picture.view
    whole = min(80, canvas.width - x - 1)
    width = whole - _NAME - _SUM
    rows = [fit("Levels", _NAME).stylize("$muted") + _axis(picture, width)]
    for side in range(view.sides):
        coming = _coming(picture, side)
        total = Content.assemble((f" {view.scores[side]}", "bold"), f"+{coming}" if coming else "")
        name = fit(side_name(scene, side), _NAME - 1)
        rows.append(Content.assemble(name, " ", _bar(picture, side, width), clip(total, _SUM)))
    if scene.seat is not None and len(rows) < 7:
        rows += [Content(), _outlook(picture, scene.seats[scene.seat].side, whole)]
    canvas.put_lines(x, y, rows, _EXPLAIN)


def _coming(picture: Picture, side: int) -> int:
    return side_worth(picture.view, side) if picture.is_in_play else 0


def _column(picture: Picture, score: int, width: int) -> int:
    target = picture.view.target
    return round(min(score, target) * (width - 1) / target)


def _axis(picture: Picture, width: int) -> Content:
    """The levels whose numbers fit. Each ends above its place, and the target comes last."""
    target = picture.view.target
    goal, text = str(target), ""
    for level in picture.view.rules.levels:
        end = _column(picture, level, width) + 1
        gap = end - len(str(level)) - len(text)
        if level < target and gap >= bool(text) and end < width - len(goal):
            text += " " * gap + str(level)
    return Content.assemble((text.ljust(width - len(goal)), "$muted"), (goal, "bold"))


def _bar(picture: Picture, side: int, width: int) -> Content:
    view = picture.view
    score, coming = view.scores[side], _coming(picture, side)
    had = _column(picture, score, width) + bool(score)
    will = _column(picture, score + coming, width) + bool(score + coming)
    levels = {_column(picture, level, width) for level in (*view.rules.levels, view.target)}
    rest = "".join("┼" if column in levels else "─" for column in range(will, width))
    colour = f"$team-{side}" if has_teams(picture.scene) else "$secondary"
    return Content.assemble(("■" * had, colour), ("□" * (will - had), "$success"), (rest, "$faint"))


def _outlook(picture: Picture, side: int, width: int) -> Content:
    scene, view = picture.scene, picture.view
    total = view.scores[side] + _coming(picture, side)
    text = score_outlook(view, side) if picture.is_in_play else str(total)
    mine = Content("Team" if has_teams(scene) else "You")
    who = clip(side_name(scene, side), 10) if scene.seat is None else mine
    if who.cell_length + 2 + len(text) > width:
        text = text.replace(f" = {total}", "")
    return clip(Content.assemble(who, f": {text}").stylize_before("$muted"), width)
