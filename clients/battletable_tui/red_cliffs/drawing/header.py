"""The top row: whose turn it is, and anything out of the ordinary that just happened."""

from textual.content import Content

from battletable_coach.red_cliffs.recap import headline, scored_rounds
from battletable_games.red_cliffs.engine.view import Phase
from battletable_tui.look.canvas import Canvas, button
from battletable_tui.look.text import clip
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.painting import paint

LONGEST_NAME = 14


def draw_header(canvas: Canvas, picture: Picture) -> None:
    view = picture.view
    x = canvas.put(1, 0, _turn(picture))
    if view.last_lap and picture.is_in_play:
        x = canvas.put(x + 1, 0, Content.styled(" LAST LAP ", "bold reverse $error"))
    room = canvas.width - x - 3
    if picture.is_in_play and not picture.draft.is_peng and (news := _news(picture)):
        canvas.put(x + 2, 0, clip(news, room))
        room -= news.cell_length + 2
    if facts := next((each for each in _facts(picture) if each.cell_length <= room), None):
        canvas.put(canvas.width - 1 - facts.cell_length, 0, facts)


def _news(picture: Picture) -> Content | None:
    if (news := headline(picture.scene)) is None:
        return None
    line = paint(news.line, LONGEST_NAME)
    if news.flag:
        return Content.assemble((f" {news.flag} ", "bold reverse $warning"), " ", line)
    return line.stylize("$muted not bold") if news.is_old else line


def _facts(picture: Picture) -> list[Content]:
    """The fullest first. News leaves room for less."""
    scene, view = picture.scene, picture.view
    brief = Content.styled(f"Round {max(1, view.round)}", "$muted")
    forms = [brief + Content.styled(f" · first to {view.target}", "$muted"), brief]
    if not scored_rounds(scene):
        return forms
    key = "" if scene.replayed else "o"  # a replay has its own use for the key
    scores = button(key, "Scores", ("do", "scores"))
    return [*(Content.assemble(form, "  ", scores) for form in forms), *forms]


def _turn(picture: Picture) -> Content:
    scene, view = picture.scene, picture.view
    if not picture.is_in_play:
        states = {Phase.START: "Dealing", Phase.ROUND_END: "Round over", Phase.OVER: "Game over"}
        return Content.styled(states[view.phase], "bold")
    if view.active_seat == scene.seat:
        return Content.styled(" YOUR TURN ", "bold reverse $primary")
    return (clip(scene.seats[view.active_seat].name, LONGEST_NAME) + "'s turn").stylize("bold")
