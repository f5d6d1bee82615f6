"""Buttons for a page's main keys, shown only while they apply."""

from textual import events
from textual.content import Content
from textual.widget import Widget

from battletable_tui.key_bar import live_bindings
from battletable_tui.look.canvas import button, target_of


class Actions(Widget):
    """Each button presses its key, so there is nothing to focus."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Actions { height: 1; text-wrap: nowrap; pointer: pointer; }"

    def __init__(self, *actions: str) -> None:
        super().__init__()
        self._actions = actions

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        live = {binding.action: binding for binding in live_bindings(self.screen)}
        offered = (live[action] for action in self._actions if action in live)
        return Content(" ").join(
            button(self.app.get_key_display(each), each.description, ("key", each.key))
            for each in offered
        )

    def on_click(self, event: events.Click) -> None:
        if (target := target_of(event)) is not None:
            self.app.simulate_key(str(target[1]))
