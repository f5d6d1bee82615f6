"""The help that `?` shows, and the palette's commands. Both are read from the key bindings."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen

from battletable_tui.dialogs import Explanation
from battletable_tui.key_bar import live_bindings
from battletable_tui.look.text import as_content, fit
from battletable_tui.page import Page

_ARROWS = ("left", "right", "up", "down")
_EVERYWHERE = (("^p", "Search all commands"), ("^q", "Quit"))


class Help(Explanation):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "cancel", show=False)]

    def __init__(self, page: Page) -> None:
        sections = [("Keys", _key_table(page)), *page.help_sections()]
        parts = [
            Content.assemble(as_content(heading).stylize("bold $primary"), "\n", as_content(text))
            for heading, text in sections
        ]
        super().__init__("Help", Content("\n\n").join(parts))


def key_commands(screen: Screen[object]) -> Iterator[SystemCommand]:
    ours = [binding for binding in _declared(screen) if binding.key not in _ARROWS]
    for binding in live_bindings(screen):
        if binding in ours:
            key = screen.app.get_key_display(binding)
            press = partial(screen.app.simulate_key, binding.key)
            yield SystemCommand(binding.description, f"{binding.tooltip} ({key})".strip(), press)


def _key_table(page: Page) -> Content:
    keys: dict[str, list[str]] = {}
    for binding in filter(page.lists_key, _declared(page)):
        shown = keys.setdefault(binding.tooltip or binding.description, [])
        if (key := page.app.get_key_display(binding)) not in shown:
            shown.append(key)
    rows = [*((" ".join(shown), meaning) for meaning, shown in keys.items()), *_EVERYWHERE]
    return Content("\n").join(fit(key, 13).stylize("bold") + f" {text}" for key, text in rows)


def _declared(screen: Screen[Any]) -> Iterator[Binding]:
    """Our own described bindings, whether or not they apply now, the focused widget's first."""
    nodes: list[DOMNode] = screen.focused.ancestors_with_self if screen.focused else [screen]
    for node in nodes:
        for kind in type(node).__mro__:
            if node is not screen.app and kind.__module__.startswith("battletable_tui"):
                bindings = Binding.make_bindings(vars(kind).get("BINDINGS", ()))
                yield from (binding for binding in bindings if binding.description)
