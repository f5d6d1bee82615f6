"""The footer: the keys of the moment, each of which can be clicked."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from battletable_tui.look.canvas import clickable, target_of

#: These actions keep their place at the right end, whatever else has to go.
_ALWAYS = ("back", "leave", "app.quit", "app.help")
_PALETTE = Binding("ctrl+p", "command_palette", "Commands")
_PALETTE_ROOM = 24


def live_bindings(screen: Screen[object]) -> list[Binding]:
    """One binding for each action that can be taken now, the focused widget's first."""
    by_action: dict[str, Binding] = {}
    for active in screen.active_bindings.values():
        if active.enabled and active.binding.description and not active.binding.system:
            by_action.setdefault(active.binding.action, active.binding)
    return list(by_action.values())


class KeyStrip(Widget):
    """Shows some of the screen's keys, and presses the one that is clicked."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.keys: list[Binding] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)
        self._follow(self.screen)

    def on_click(self, event: events.Click) -> None:
        if (target := target_of(event)) is not None:
            self.app.simulate_key(str(target[1]))

    def _follow(self, screen: Screen[object]) -> None:
        if (keys := live_bindings(screen)) != self.keys:
            self.keys = keys
            self.refresh()


class KeyBar(KeyStrip):
    """Textual's Footer mounts a widget for each key at every change, and cuts off the last keys."""

    DEFAULT_CSS = """
    KeyBar { dock: bottom; height: 1; background: $panel; text-wrap: nowrap; pointer: pointer; }
    """

    def render(self) -> Content:
        shown = [binding for binding in self.keys if binding.show]
        kept = (binding for action in _ALWAYS for binding in shown if binding.action == action)
        right = Content().join(map(self._entry, kept))
        room = self.size.width - right.cell_length
        left = Content()
        for binding in shown:
            entry = self._entry(binding)
            if binding.action not in _ALWAYS and left.cell_length + entry.cell_length <= room:
                left += entry
        if room - left.cell_length >= _PALETTE_ROOM:
            right = self._entry(_PALETTE) + right
            room = self.size.width - right.cell_length
        return left + " " * (room - left.cell_length) + right

    def _entry(self, binding: Binding) -> Content:
        key = self.app.get_key_display(binding)
        entry = Content.assemble(" ", (key, "bold $primary"), f" {binding.description} ")
        return clickable(entry, ("key", binding.key))
