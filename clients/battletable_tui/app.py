"""The Textual app: its settings, its commands, where it opens and how it ends."""

import getpass
from collections.abc import Iterable
from contextlib import AsyncExitStack
from functools import partial
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from battletable_client.folders import config_folder
from battletable_games.manifest import manifests
from battletable_games.plain_text import clean_text
from battletable_tui import errands
from battletable_tui.dialogs import Question
from battletable_tui.guarded_app import GuardedApp
from battletable_tui.help import Help, key_commands
from battletable_tui.launcher import Launcher
from battletable_tui.page import Page
from battletable_tui.settings import (
    LONGEST_NAME,
    LastTable,
    Settings,
    SettingsError,
    read_settings,
    write_settings,
)
from battletable_tui.start import Start


class QuitQuestion(Question):
    def __init__(self, warning: str) -> None:
        super().__init__("Quit?", warning, stay="Stay", quit="Quit")


class BattleTableApp(GuardedApp):
    TITLE = "Battle Table"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, system=True, priority=True),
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
        self.settings_path = config_folder() / "settings.toml"
        self.settings_fault = ""
        try:
            self.settings = read_settings(self.settings_path)
        except SettingsError as error:
            self.settings, self.settings_fault = Settings(), str(error)
        super().__init__(self.settings.theme, ascii_only or self.settings.ascii)
        self.launcher = launcher
        self.discovery = discovery
        #: Empty until the user has given one.
        self.chosen_name = name or self.settings.name
        #: What quitting would do to others. Empty: nothing.
        self.quit_warning = ""
        #: Why the app ended, to print once the screen is given back.
        self.fault = ""
        #: Unwound as the app ends.
        self.closers = AsyncExitStack()
        self.closers.push_async_callback(launcher.stop)
        self._opening = start
        self._table_after_tutorial: LastTable | None = None

    @property
    def player_name(self) -> str:
        return self.chosen_name or _login_name()

    def on_mount(self) -> None:
        if self.settings_fault:
            note = f"{self.settings_fault} It is left as it is, and the defaults are used."
            self.notify(note, title="Settings", severity="warning", timeout=20)
        self.open_first_page()

    def open_first_page(self) -> None:
        self.run_worker(errands.open_at(self, self._opening))

    async def on_unmount(self) -> None:
        await self.closers.aclose()

    def play_against(self, game_id: str, level: str, seats: int = 0) -> None:
        """Ask for this game to follow the tutorial that is open."""
        self._table_after_tutorial = LastTable(
            game_id, seats or manifests()[game_id].usual_shape.seats, 1, level
        )

    def first_offer_of_tutorial(self) -> bool:
        """True once in a user's life."""
        if self.settings.tutorial_offered or self.settings_fault:
            return False
        self.settings.tutorial_offered = True
        self.save_settings()
        return True

    async def learn(self, game_id: str) -> LastTable | None:
        """Show a tutorial, and return the game that the user asked for at its end, if any."""
        from battletable_tui.tutorial.screen import TutorialScreen

        self._table_after_tutorial = None
        await self.visit(TutorialScreen(game_id))
        return self._table_after_tutorial

    def call_attention(self) -> None:
        if self.settings.bell:
            self.bell()

    # Settings

    def save_settings(self) -> None:
        """A damaged file is left as it is, for its owner to mend."""
        if not self.settings_fault:
            try:
                write_settings(self.settings_path, self.settings)
            except SettingsError as error:
                self.settings_fault = str(error)
                self.notify(str(error), title="Settings", severity="warning")

    def choose_name(self, name: str) -> None:
        self.chosen_name = self.settings.name = clean_text(name, LONGEST_NAME).strip()
        self.save_settings()

    def choose_theme(self, theme: str) -> None:
        self.theme = self.settings.theme = theme
        self.save_settings()

    def choose_ascii(self, wanted: bool) -> None:
        self.ascii_only = self.settings.ascii = wanted
        self.save_settings()

    def choose_bell(self, wanted: bool) -> None:
        self.settings.bell = wanted
        self.save_settings()
        self.call_attention()

    # Commands

    def action_help(self) -> None:
        if isinstance(self.screen, Page):
            self.push_screen(Help(self.screen))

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
            ("Bell", self.settings.bell, self.choose_bell),
        ):
            yield SystemCommand(
                title, f"Turn it {'off' if now else 'on'}", partial(choose, not now)
            )
        yield SystemCommand("Quit Battle Table", "Back to the shell (^q)", self.action_quit)


def _login_name() -> str:
    try:
        return clean_text(getpass.getuser(), LONGEST_NAME).capitalize()
    except (OSError, KeyError, ImportError):  # an account with no name
        return "Player"
