"""Buttons for a page's main keys, shown only while they apply."""

from textual.content import Content

from battletable_tui.key_bar import KeyStrip
from battletable_tui.look.canvas import button


class KeyButtons(KeyStrip):
    """Each button presses its key, so there is nothing to focus."""

    DEFAULT_CSS = "KeyButtons { height: 1; text-wrap: nowrap; pointer: pointer; }"

    def __init__(self, *actions: str) -> None:
        super().__init__()
        self._actions = actions

    def render(self) -> Content:
        live = {binding.action: binding for binding in self.keys}
        offered = (live[action] for action in self._actions if action in live)
        return Content(" ").join(
            button(self.app.get_key_display(each), each.description, ("key", each.key))
            for each in offered
        )
