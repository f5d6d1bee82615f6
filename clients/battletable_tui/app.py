"""The Textual app: where it opens, its commands, and how it ends."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Input

from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Question
from battletable_tui.flows import FAULTS, GivenUpError
from battletable_tui.help import Help, key_commands
from battletable_tui.launcher import Launcher
from battletable_tui.page import Page
from battletable_tui.start import OpenGame, OpenHome, OpenLobby, OpenReplay, Start

if TYPE_CHECKING:
    from battletable_games.records.record import Record


class QuitQuestion(Question):
    def __init__(self, warning: str) -> None:
        super().__init__("Quit?", warning, stay="Stay", quit="Quit")


class BattleTableApp(BaseApp):
    TITLE = "Battle Table"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "copy_or_quit", show=False, system=True, priority=True),
    ]

    def __init__(
        self,
        launcher: Launcher,
        start: Start,
        *,
        name: str | None = None,
        ascii_only: bool = False,
        discovery: bool = True,
    ) -> None:
        super().__init__(launcher, name, ascii_only, discovery)
        #: Why the app ended, to print once the screen is given back.
        self.fault = ""
        self._opening = start

    def on_mount(self) -> None:
        self.open_first_page()

    def open_first_page(self) -> None:
        self.run_worker(self._run_to_the_end())

    async def _run_to_the_end(self) -> None:
        """The app ends when its first flow does."""
        try:
            await self._first_flow()
        except FAULTS as fault:
            self.fault = str(fault)
        except GivenUpError:
            pass
        self.exit(return_code=1 if self.fault else 0)

    async def _first_flow(self) -> None:
        match self._opening:
            case OpenHome():
                from battletable_tui.home.screen import HomeScreen

                await self.visit(HomeScreen())
            case OpenGame(request):
                from battletable_tui.home.solo import play_or_continue

                await play_or_continue(self, request)
            case OpenLobby() as start:
                from battletable_tui.lobby.joining import join

                await join(self, start)
            case OpenReplay(record):
                from battletable_tui.review.replay import ReplayScreen

                await self.visit(ReplayScreen(record))

    async def practise(self, record: "Record", moment: int, seat: int, level: str) -> None:
        from battletable_tui.home.solo import play_from

        await play_from(self, record, moment, seat, level)

    # Commands

    def action_help(self) -> None:
        if isinstance(self.screen, Page):
            self.push_screen(Help(self.screen))

    async def action_copy_or_quit(self) -> None:
        """Copying ends the selection, so the next Ctrl+C quits."""
        field, selected = self.focused, self.screen.get_selected_text()
        if selected:
            self.screen.clear_selection()
        elif isinstance(field, Input) and field.selected_text:
            selected = "" if field.password else field.selected_text
            field.cursor_position = field.selection.end
        else:
            await self.action_quit()
            return
        if selected:
            self.copy_to_clipboard(selected)
        self.notify(f"{'Copied' if selected else 'A password is not copied'}. Ctrl+C again quits.")

    async def action_quit(self) -> None:
        def answered(answer: str | None) -> None:
            if answer == "quit":
                self.exit()

        if self.quit_warning and not isinstance(self.screen, QuitQuestion):
            self.push_screen(QuitQuestion(self.quit_warning), answered)
        else:
            self.exit()

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        yield from key_commands(screen)
        theme = "light" if self.current_theme.dark else "dark"
        yield SystemCommand("Theme", f"Use the {theme} theme", partial(self.choose_theme, theme))
        for title, now, choose in (
            ("ASCII mode", self.ascii_only, self.choose_ascii),
            ("Bell", self.preferences.bell, self.choose_bell),
        ):
            yield SystemCommand(
                title, f"Turn it {'off' if now else 'on'}", partial(choose, not now)
            )
        yield SystemCommand("Quit Battle Table", "Back to the shell (^q)", self.action_quit)
