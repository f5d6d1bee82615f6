"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette

from battletable_tui.page import Layer


class Palette(CommandPalette, Layer[None]):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """Two quick keys dismiss Textual's twice, and the second time closes another screen."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()
