"""A panel beside the board or under it, as tall as its lines."""

from textual import events
from textual.content import Content
from textual.widget import Widget

from battletable_tui.look.canvas import target_of


class Panel(Widget):
    """A click on a `("key", name)` target presses that key."""

    ALLOW_SELECT = False

    def lines(self, width: int) -> list[Content]:
        raise NotImplementedError

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Content:
        return Content("\n").join(self.lines(max(1, self.size.width)))

    def on_click(self, event: events.Click) -> None:
        match target_of(event):
            case ("key", str(key)):
                self.app.simulate_key(key)
