"""Draws the two lines of units, and the front between them."""

from textual.content import Content

from battletable_coach.battle_of.drafts.attacking import Attacking
from battletable_coach.battle_of.recollection import lane_news, news_word
from battletable_coach.battle_of.spots import ENEMY, OWN, Spot
from battletable_games.battle_of.engine import events as told
from battletable_games.battle_of.engine.cards import NO_CARD, set_of
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.units import has_advantage, helping_royal
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.notation import format_card
from battletable_games.state import Event
from battletable_tui.battle_of.card_art import draw_back, draw_gap, draw_unit, with_key
from battletable_tui.battle_of.picture import Picture
from battletable_tui.look.canvas import Canvas
from battletable_tui.look.cards import Mark
from battletable_tui.look.text import fit


def draw_lanes(canvas: Canvas, picture: Picture) -> None:
    layout, news = picture.layout, lane_news(picture.events)
    for row, y in ((ENEMY, layout.enemy_line), (OWN, layout.own_line)):
        for lane in range(LANES):
            spot = Spot(row, lane)
            lines = _card(picture, spot, news.get((picture.seat_of(row), lane)))
            if picture.numbered_row == row:
                lines = with_key(lines, lane + 1)
            canvas.put_lines(layout.lane_left(lane), y, lines, tuple(spot))
    _draw_front(canvas, picture)
    if layout.front_rows > 1:
        reach = layout.front_rows // 2
        for spot, note in _notes(picture, news).items():
            y = layout.front + (reach if spot.row == OWN else -reach)
            canvas.put(layout.lane_left(spot.at), y, fit(note, layout.card_width, "center"))


def _card(picture: Picture, spot: Spot, news: Event | None) -> list[Content]:
    layout, marks, line = picture.layout, picture.marks(spot), picture.line(spot.row)
    pending, unit = picture.draft.pending_units().get(spot), line[spot.at]
    if pending is not None:
        return draw_unit(pending, layout, marks & Mark.CURSOR | Mark.PICKED)
    if unit != NO_CARD:
        fighters = _fighters(picture)
        if fighters and not picture.draft.aims and spot not in fighters:
            marks |= Mark.DIMMED
        return draw_unit(unit, layout, marks, helping_royal(unit, set_of(line)))
    view = picture.view
    if view.phase is Phase.DEPLOY and view.armies[picture.seat_of(spot.row)].deployed:
        return draw_back(layout, marks)
    match news:
        case told.PointScored(target=card):
            return draw_gap(layout, marks, f"✗ {format_card(card)}", "taken")
        case told.Regrouped(unit=card):
            return draw_gap(layout, marks, format_card(card), "in hand")
    return draw_gap(layout, marks)


def _fighters(picture: Picture) -> tuple[Spot, ...]:
    """The attacker's and the defender's places, in a skirmish."""
    view = picture.view
    if view.attacker is None or view.defender is None:
        return ()
    rows = (OWN, ENEMY) if view.active_seat == picture.seat_of(OWN) else (ENEMY, OWN)
    return Spot(rows[0], view.attacker.lane), Spot(rows[1], view.defender.lane)


def _threat(picture: Picture) -> tuple[Spot, list[Spot]] | None:
    """The unit that attacks or is being considered, and what it reaches."""
    draft, cursor = picture.draft, picture.selection.cursor
    if fighters := _fighters(picture):
        return fighters[0], [fighters[1]]
    if isinstance(draft, Attacking):
        unit = draft.picked[0] if draft.picked else cursor
        if unit is not None and unit.row == OWN and (targets := draft.targets(unit.at)):
            return unit, [Spot(ENEMY, lane) for lane in targets]
    return None


def _draw_front(canvas: Canvas, picture: Picture) -> None:
    layout, y = picture.layout, picture.layout.front
    length = layout.lane_left(LANES - 1) + layout.card_width - layout.lane_left(0)
    canvas.put(layout.lane_left(0), y, Content.styled("╌" * length, "$faint"))
    for lane in range(LANES):
        canvas.put(layout.lane_middle(lane) - 1, y, Content.styled(f" {lane + 1} ", "$muted"))
    if (threat := _threat(picture)) is None:
        return
    unit, targets = threat
    upward, start = unit.row == OWN, layout.lane_middle(unit.at)
    tip, strong = ("▲", "bold $primary") if upward else ("▼", "bold $warning")
    aimed = [spot for spot in targets if spot in picture.draft.picked or _fighters(picture)]
    styles = {target: strong if target in aimed else "$secondary" for target in targets}
    for target, style in styles.items():
        if (end := layout.lane_middle(target.at)) != start:
            corner = ("╭╮" if upward else "╰╯")[end < start] if len(targets) == 1 else "┬"
            canvas.put(min(start, end), y, Content.styled("─" * abs(end - start), style))
            canvas.put(start, y, Content.styled(corner, style))
    for target, style in styles.items():
        head = Content.styled(tip * 3 if target in aimed else tip, style)
        canvas.put(layout.lane_middle(target.at) - head.cell_length // 2, y, head)
    if layout.front_rows > 3:
        tail = Content.styled("│", strong if aimed else "$secondary")
        canvas.put(start, y + (1 if upward else -1), tail)


def _notes(picture: Picture, news: dict[tuple[int, int], Event]) -> dict[Spot, Content]:
    """A word for each unit that has one: on the fight at hand, or else on what just happened."""
    if threat := _threat(picture):
        unit, targets = threat
        notes = {target: _standing(picture, target, unit) for target in targets}
        aimed = [spot for spot in targets if spot in picture.draft.picked] or targets
        if len(aimed) == 1:
            notes[unit] = _standing(picture, unit, aimed[0])
    else:
        facing = [(Spot(OWN, lane), Spot(ENEMY, lane)) for lane in range(LANES)]
        notes = {
            spot: Content.styled("advantage", "$muted")
            for pair in facing
            for spot, foe in (pair, pair[::-1])
            if _has_advantage(picture, spot, foe)
        }
    for (seat, lane), event in news.items():
        spot = Spot(OWN if seat == picture.seat_of(OWN) else ENEMY, lane)
        # The report names the advantage in a skirmish too, but only a note tells of an arrow.
        urgent = isinstance(event, told.ArrowShot) and _fighters(picture)
        if (text := news_word(event)) and (urgent or not (threat and spot in notes)):
            notes[spot] = Content.styled(text, "italic $secondary")
    return notes


def _has_advantage(picture: Picture, spot: Spot, foe: Spot) -> bool:
    pending_units = picture.draft.pending_units()
    unit, other = (pending_units.get(at, picture.line(at.row)[at.at]) for at in (spot, foe))
    return NO_CARD not in (unit, other) and has_advantage(unit, other)


def _standing(picture: Picture, spot: Spot, foe: Spot) -> Content:
    good, bad = ("$success", "$warning") if spot.row == OWN else ("$warning", "$success")
    if _has_advantage(picture, spot, foe):
        return Content.styled("advantage", f"bold {good}")
    if _has_advantage(picture, foe, spot):
        return Content.styled("outmatched", bad)
    return Content.styled("even", "$muted")
