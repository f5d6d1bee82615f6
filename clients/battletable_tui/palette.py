"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette

from battletable_tui.closable import ClosableScreen
from battletable_tui.paging import fails_in


class Palette(CommandPalette, ClosableScreen[None]):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command_list" or not any(
            fails_in(commands, parameters[0]) for commands in self.query(CommandList)
        )

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Two quick keys dismiss Textual's twice, and the second time closes another screen."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()
