"""A round's scores: each seat's by category, each side's sum, and the fall back to a level."""

from collections.abc import Sequence

from textual.content import Content

from battletable_games.red_cliffs.card_words import category_name
from battletable_games.red_cliffs.events import RoundScored, SeatScore
from battletable_games.red_cliffs.view import Phase
from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.cards import CardSize, draw_card
from battletable_tui.look.text import clip, fit, plain
from battletable_tui.red_cliffs.drawing.picture import has_teams, seat_name
from battletable_tui.red_cliffs.faces import face, points, words
from battletable_tui.red_cliffs.places import CliffsScene

_NAME, _CARDS, _POINTS = 14, 24, 4
_WIDEST = 100


def draw_sheet(canvas: Canvas, scene: CliffsScene, rounds: Sequence[RoundScored], at: int) -> None:
    """As much detail as there are rows for."""
    scored = rounds[at]
    width = min(_WIDEST, canvas.width - 2)
    order = sorted(range(len(scored.seats)), key=lambda seat: scene.seats[seat].side)
    rows: list[Content] = []
    for detail in (4, 3, 2, 1, 0):
        rows = [row for seat in order for row in _seat_rows(scene, scored, seat, width, detail)]
        if len(rows) <= canvas.height - 2:
            break
    canvas.put(1, 0, Content.styled(f" ROUND {scored.round} SCORES ", "bold reverse $secondary"))
    note = f"First to {scene.view.target}. Between rounds, scores fall back to a level."
    note = "" if _is_final(scene, scored) else note
    canvas.put(20, 0, clip(note, canvas.width - 21).stylize("$muted"))
    canvas.put_lines(1, 1 + (len(rows) < canvas.height - 2), rows)
    x = canvas.put(1, canvas.height - 1, button("⏎", "Back to the table", ("do", "scores")))
    if at > 0:
        x = canvas.put(x + 1, canvas.height - 1, button("←", "Earlier", ("round", -1)))
    if at < len(rounds) - 1:
        x = canvas.put(x + 1, canvas.height - 1, button("→", "Later", ("round", 1)))
    levels = " ".join(str(level) for level in scene.rules.levels if level < scene.view.target)
    levels_line = fit(f"Levels: {levels}", width - x, "right").stylize("$muted")
    canvas.put(x + 1, canvas.height - 1, levels_line, ("levels",))


def _is_final(scene: CliffsScene, scored: RoundScored) -> bool:
    return scene.view.phase is Phase.OVER and scored.round == scene.view.round


def _seat_rows(
    scene: CliffsScene, scored: RoundScored, seat: int, width: int, detail: int
) -> list[Content]:
    """0: one row. 1: categories on a second. 2: a gap too. 3: a row each. 4: cards as cards."""
    score, side = scored.seats[seat], scene.seats[seat].side
    total = _side_sum(scene, scored, side) if seat == side else Content()
    head = Content.assemble(
        fit(seat_name(scene, seat), _NAME),
        " ",
        fit(words(sorted(score.cards)) if detail < 4 else "", _CARDS),
        fit(points(score.points), _POINTS, "right"),
        "  ",
    )
    rows = [clip(head + total, width)]
    groups = _groups(scene, seat, score)
    if detail == 4:
        cards = [draw_card(face(card), CardSize.COMPACT) for card in sorted(score.cards)]
        art = [Content().join(card[row] for card in cards) for row in range(3)]
        told = _category_rows(groups)
        for row in range(max(len(art), len(told))):
            left, right = (part[row] if row < len(part) else Content() for part in (art, told))
            rows.append(clip(Content("  ") + fit(left, 32) + right, width))
    elif detail == 3:
        rows += [clip(Content("  ") + row, width) for row in _category_rows(groups)]
    elif detail:
        rows.append(_categories_in_one_row(groups, width))
    return [*rows, Content()] if detail > 1 else rows


def _groups(scene: CliffsScene, seat: int, score: SeatScore) -> list[tuple[str, Content, int]]:
    groups = [(category_name(n.category), words(n.cards), n.points) for n in score.lines]
    if score.bonus and (command := scene.view.command_of(seat)):
        groups.append((clip(command.name, 17).plain, Content(), score.bonus))
    return groups


def _category_rows(groups: Sequence[tuple[str, Content, int]]) -> list[Content]:
    rows = [
        Content.assemble(fit(name, 18), fit(str(worth), 2, "right"), "  ", cards)
        for name, cards, worth in groups
    ]
    return rows or [Content.styled("No category", "$muted")]


def _categories_in_one_row(groups: Sequence[tuple[str, Content, int]], width: int) -> Content:
    text = " · ".join(f"{name} {worth}" for name, _, worth in groups) or "No category"
    if len(text) > width - 2:
        text = text.replace("Different colours", "Colours").replace(" · ", ", ")
    return clip(plain(f"  {text}", "$muted"), width)


def _side_sum(scene: CliffsScene, scored: RoundScored, side: int) -> Content:
    score = scored.sides[side]
    total = score.before + score.gained
    outcome = Content.assemble((" falls to " if score.after < total else " stays ", "$muted"))
    outcome += Content.styled(str(score.after), "bold")
    if _is_final(scene, scored):
        won = side == scene.view.winning_side
        outcome = Content(" ") + Content.styled(" WINS " if won else "", "bold reverse $success")
    return Content.assemble(
        ("Team " if has_teams(scene) else "", f"$team-{side % 4}"),
        f"{score.before:>2} + {score.gained:>2} = ",
        (f"{total:>2}", "bold"),
        outcome,
    )
