"""A box that asks for one of several lines."""

from collections.abc import Sequence

from textual.app import ComposeResult

from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box, Buttons
from battletable_tui.look.text import fit
from battletable_tui.page import Dialog


class ListQuestion(Dialog[int]):
    """Dismissed with the index of the chosen line."""

    def __init__(self, heading: str, lines: Sequence[str]) -> None:
        super().__init__()
        self._heading = heading
        self._lines = lines
        self._menu: Menu[str] = Menu(fit)

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            yield self._menu
            yield Buttons(cancel="Cancel")

    def on_mount(self) -> None:
        self._menu.show(self._lines)

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.finish(event.option_index)

    def on_button_pressed(self) -> None:
        self.finish(None)
