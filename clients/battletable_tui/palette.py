"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette

from battletable_tui.closable import ClosableScreen


class Palette(CommandPalette, ClosableScreen[None]):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """Two quick keys dismiss Textual's twice, and the second time closes another screen."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()
