"""The footer: the keys of the moment, each of which can be clicked."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from battletable_tui.look.canvas import clickable, target_of

#: Kept at the right end, whatever else has to go.
_ALWAYS = ("q", "question_mark")


def live_bindings(screen: Screen[object]) -> list[Binding]:
    """One binding for each action that can be taken now, the focused widget's first."""
    by_action: dict[str, Binding] = {}
    for active in screen.active_bindings.values():
        if active.enabled and active.binding.description and not active.binding.system:
            by_action.setdefault(active.binding.action, active.binding)
    return list(by_action.values())


class KeyBar(Widget):
    """Textual's Footer mounts a widget for each key at every change, and cuts off the last keys."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    KeyBar { dock: bottom; height: 1; background: $panel; text-wrap: nowrap; pointer: pointer; }
    """

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        shown = [binding for binding in live_bindings(self.screen) if binding.show]
        right = Content().join(self._entry(b) for key in _ALWAYS for b in shown if b.key == key)
        room = self.size.width - right.cell_length
        left = Content()
        for binding in shown:
            entry = self._entry(binding)
            if binding.key not in _ALWAYS and left.cell_length + entry.cell_length <= room:
                left += entry
        return left + " " * (room - left.cell_length) + right

    def on_click(self, event: events.Click) -> None:
        if (target := target_of(event)) is not None:
            self.app.simulate_key(str(target[1]))

    def _entry(self, binding: Binding) -> Content:
        key = self.app.get_key_display(binding)
        entry = Content.assemble(" ", (key, "bold $primary"), f" {binding.description} ")
        return clickable(entry, ("key", binding.key))
