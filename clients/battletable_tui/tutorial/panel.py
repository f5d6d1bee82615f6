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
class Leaf:
    """What the panel says at one step."""

    titles: tuple[str, ...]
    #: The lesson's place among `titles`.
    number: int
    text: str
    task: str = ""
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

    def __init__(self, leaf: Leaf) -> None:
        super().__init__()
        self.leaf = leaf

    def show(self, leaf: Leaf) -> None:
        self.leaf = leaf
        self.refresh(layout=True)

    def lines(self, width: int) -> list[Content]:
        leaf = self.leaf
        text = Content.from_markup(leaf.text)
        if leaf.objects:
            text = Content.assemble(("✗ ", "bold $error"), text)
        body = [row for line in text.split("\n") for row in line.wrap(width) or [line]]
        if leaf.onward:
            foot = [button("⏎", leaf.onward, ("key", "enter"))]
        else:
            task = Content.from_markup(f"► {leaf.task}" if leaf.task else "")
            foot = task.stylize_before("bold $primary").wrap(width)
        title = plain(leaf.titles[leaf.number], "bold $secondary")
        count = Content.styled(f"Lesson {leaf.number + 1} of {len(leaf.titles)} ", "$muted")
        progress = count + self._dots()
        if width < _ONE_ROW_HEADING:
            return [progress, title, Content(), *body, Content(), *foot]
        spare = [Content()] * (ROWS - 1 - len(body) - len(foot))
        return [fit(title, width - progress.cell_length) + progress, *body, *spare, *foot]

    def _dots(self) -> Content:
        done, ahead = self.leaf.number + 1, len(self.leaf.titles) - self.leaf.number - 1
        return Content.assemble(
            clickable(Content.styled("‹ ", "bold $primary"), ("key", "less_than_sign")),
            ("●" * done, "$secondary"),
            ("○" * ahead, "$muted"),
            clickable(Content.styled(" ›", "bold $primary"), ("key", "greater_than_sign")),
        )
