"""A round's scores: each seat's by category, each side's sum, and the fall back to a level."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest

from textual.content import Content

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.red_cliffs.engine.events import RoundScored, SeatScore
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.words.cards import category_name
from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.cards import CardSize, draw_card
from battletable_tui.look.painter import points
from battletable_tui.look.text import clip, fit, plain
from battletable_tui.red_cliffs.drawing.picture import has_teams, seat_name, side_name
from battletable_tui.red_cliffs.faces import face, words

_NAME, _CARDS, _POINTS = 14, 24, 4
_SUM_AT = _NAME + 1 + _CARDS + _POINTS + 2
_WIDEST = 100


class Detail(Enum):
    """From the most rows to the fewest."""

    CARDS = auto()
    CATEGORY_ROWS = auto()
    SPACED = auto()
    UNSPACED = auto()
    #: Two rows for each seat, so that nine fit the smallest board.
    TIGHT = auto()
    #: No categories, for when a panel has taken rows from the board.
    BARE = auto()


def draw_sheet(canvas: Canvas, scene: CliffsScene, rounds: Sequence[RoundScored], at: int) -> None:
    """As much detail as there are rows for."""
    scored = rounds[at]
    width = min(_WIDEST, canvas.width - 2)
    rows: list[Content] = []
    for detail in Detail:
        rows = [
            row
            for side in range(len(scored.sides))
            for row in _side_rows(scene, scored, side, width, detail)
        ]
        if len(rows) <= canvas.height - 2:
            break
    canvas.put(1, 0, Content.styled(f" ROUND {scored.round} SCORES ", "bold reverse $secondary"))
    note = f"First to {scene.view.target}. Between rounds, scores fall back to a level."
    note = "The game is over." if _is_final(scene, scored) else note
    canvas.put(20, 0, clip(note, canvas.width - 21).stylize("$muted"))
    canvas.put_lines(1, 1 + (len(rows) < canvas.height - 2), rows)
    x = canvas.put(1, canvas.height - 1, button("esc", "Back to the table", ("do", "scores")))
    left, right = ("", "") if scene.replayed else ("←", "→")  # a replay steps with the arrows
    if at > 0:
        x = canvas.put(x + 1, canvas.height - 1, button(left, "Earlier", ("round", -1)))
    if at < len(rounds) - 1:
        x = canvas.put(x + 1, canvas.height - 1, button(right, "Later", ("round", 1)))
    levels = " ".join(str(level) for level in scene.rules.levels if level < scene.view.target)
    levels_line = fit(f"Levels: {levels}", width - x, "right").stylize("$muted")
    canvas.put(x + 1, canvas.height - 1, levels_line, ("levels",))


def _is_final(scene: CliffsScene, scored: RoundScored) -> bool:
    return scene.view.phase is Phase.OVER and scored.round == scene.view.round


def _side_rows(
    scene: CliffsScene, scored: RoundScored, side: int, width: int, detail: Detail
) -> list[Content]:
    """A team's sum gets a row above its members if there is room, and else follows the first."""
    is_headed, rows = has_teams(scene) and detail.value < Detail.TIGHT.value, []
    label = "Team " if has_teams(scene) and not is_headed else "Score "
    total = Content.styled(label, "$muted") + _side_sum(scene, scored, side)
    if is_headed:
        title = side_name(scene, side).stylize("bold")
        rule = Content.styled(" " + "─" * (_SUM_AT - title.cell_length - 2), "$faint")
        rows, total = [clip(Content.assemble(title, rule, " ", total), width)], Content()
    for seat in range(side, len(scored.seats), len(scored.sides)):
        score = scored.seats[seat]
        head = Content.assemble(
            fit(seat_name(scene, seat), _NAME),
            " ",
            fit("" if detail is Detail.CARDS else words(sorted(score.cards)), _CARDS),
            fit(points(score.points), _POINTS, "right"),
            "  ",
            total if seat == side else "",
        )
        rows += [clip(row, width) for row in (head, *_details(scene, seat, score, width, detail))]
    return [*rows, Content()] if detail.value <= Detail.SPACED.value else rows


def _details(
    scene: CliffsScene, seat: int, score: SeatScore, width: int, detail: Detail
) -> list[Content]:
    groups = _groups(scene, seat, score)
    if detail is Detail.BARE:
        return []
    if detail is Detail.CATEGORY_ROWS:
        return [Content("  ") + row for row in _category_rows(groups)]
    if detail is not Detail.CARDS:
        return [_categories_in_one_row(groups, width)]
    cards = [draw_card(face(card), CardSize.COMPACT) for card in sorted(score.cards)]
    art = [Content().join(card[row] for card in cards) for row in range(3)]
    rows = zip_longest(art, _category_rows(groups), fillvalue=Content())
    return [Content("  ") + fit(left, 32) + right for left, right in rows]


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
    return rows or [Content.styled("Nothing goes together", "$muted")]


def _categories_in_one_row(groups: Sequence[tuple[str, Content, int]], width: int) -> Content:
    text = " · ".join(f"{name} {worth}" for name, _, worth in groups) or "Nothing goes together"
    if len(text) > width - 2:
        text = text.replace("Different colours", "Colours").replace(" · ", ", ")
    return clip(plain(f"  {text}", "$muted"), width)


def _side_sum(scene: CliffsScene, scored: RoundScored, side: int) -> Content:
    score = scored.sides[side]
    total = score.before + score.gained
    is_level = scene.rules.level_at(total) == total
    verb = " falls to " if score.after < total else " stays at " if is_level else " held at "
    outcome = Content.assemble((verb, "$muted"), (str(score.after), "bold"))
    if _is_final(scene, scored):
        won = side == scene.view.winning_side
        outcome = Content(" ") + Content.styled(" WINS " if won else "", "bold reverse $success")
    return Content.assemble(
        f"{score.before:>2} + {score.gained:>2} = ",
        (f"{total:>2}", "bold"),
        outcome,
    )
