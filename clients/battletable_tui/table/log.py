"""What has happened, and what was said."""

from collections.abc import Sequence

from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from battletable_tui.dialogs import Explanation
from battletable_tui.look.text import clip


class Ticker(Widget):
    """The newest lines that fit. A click asks for all of them."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Ticker { height: 1fr; padding: 0 1; text-wrap: nowrap; }"

    class Opened(Message):
        pass

    def __init__(self, heading: str, *, id: str) -> None:
        super().__init__(id=id)
        self.border_title = heading
        self._lines: Sequence[Content] = ()

    def show(self, lines: Sequence[Content]) -> None:
        self._lines = lines
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        rows: list[Content] = []
        for line in reversed(self._lines):
            if (room := height - len(rows)) <= 0:
                break
            first, *rest = line.wrap(max(1, width - 1)) or [line]
            wrapped = [first, *(" " + row for row in rest)]
            if len(wrapped) > room:  # its start says more than its end
                wrapped[room - 1 :] = [clip(Content().join(wrapped[room - 1 :]), width)]
            rows = wrapped + rows
        return Content("\n").join(rows)

    def on_click(self) -> None:
        self.post_message(self.Opened())


class WholeLog(Explanation):
    def __init__(self, lines: Sequence[Content]) -> None:
        super().__init__("Log", Content("\n").join(lines) or "Nothing has happened yet.")

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).anchor()
