"""The lesson's words, beside the board or under it."""

from dataclasses import dataclass

from textual.content import Content

from battletable_tui.look.canvas import button, clickable
from battletable_tui.look.text import fit, plain
from battletable_tui.table.panel import Panel

#: A heading, four rows of text, and the task.
ROWS = 6
_ONE_ROW_HEADING = 60


@dataclass(frozen=True)
class PanelText:
    """What the panel says at one step."""

    titles: tuple[str, ...]
    #: The lesson's place among `titles`.
    number: int
    text: Content
    task: Content | None = None
    #: The text tells why a move was wrong.
    objects: bool = False
    #: The label of the button that goes on from a text to read.
    onward: str = ""


class LessonPanel(Panel):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    LessonPanel { height: 6; padding: 0 1; background: $surface; text-wrap: nowrap; }
    TableScreen.-wide LessonPanel { height: auto; border: round $secondary; }
    """

    def __init__(self, said: PanelText) -> None:
        super().__init__()
        self.said = said

    def show(self, said: PanelText) -> None:
        self.said = said
        self.refresh(layout=True)

    def lines(self, width: int) -> list[Content]:
        said = self.said
        text = said.text
        if said.objects:
            text = Content.assemble(("✗ ", "bold $error"), text)
        body = [row for line in text.split("\n") for row in line.wrap(width) or [line]]
        if said.onward:
            foot = [button("⏎", said.onward, ("key", "enter"))]
        else:
            task = Content("► ") + said.task if said.task else Content()
            foot = task.stylize_before("bold $primary").wrap(width)
        title = plain(said.titles[said.number], "bold $secondary")
        count = Content.styled(f"Lesson {said.number + 1} of {len(said.titles)} ", "$muted")
        progress = count + self._dots()
        if width < _ONE_ROW_HEADING:
            return [progress, title, Content(), *body, Content(), *foot]
        spare = [Content()] * (ROWS - 1 - len(body) - len(foot))
        return [fit(title, width - progress.cell_length) + progress, *body, *spare, *foot]

    def _dots(self) -> Content:
        done, ahead = self.said.number + 1, len(self.said.titles) - self.said.number - 1
        return Content.assemble(
            clickable(Content.styled("‹ ", "bold $primary"), ("key", "less_than_sign")),
            ("●" * done, "$secondary"),
            ("○" * ahead, "$muted"),
            clickable(Content.styled(" ›", "bold $primary"), ("key", "greater_than_sign")),
        )
