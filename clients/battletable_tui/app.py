"""The Textual app: its settings, its commands, and where it opens."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from battletable_client.folders import config_folder
from battletable_tui.guarded_app import GuardedApp
from battletable_tui.help import Help, key_commands
from battletable_tui.launcher import Launcher
from battletable_tui.page import Page
from battletable_tui.settings import Settings, SettingsError, read_settings, write_settings
from battletable_tui.start import Start


class BattleTableApp(GuardedApp):
    TITLE = "Battle Table"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, system=True),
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
        self._settings_fault = ""
        try:
            self.settings = read_settings(self.settings_path)
        except SettingsError as error:
            self.settings, self._settings_fault = Settings(), str(error)
        super().__init__(self.settings.theme, ascii_only or self.settings.ascii)
        self.launcher = launcher
        self.discovery = discovery
        self._opening = start
        self._given_name = name

    def on_mount(self) -> None:
        self.open_first_page()

    def open_first_page(self) -> None:
        pass

    def save_settings(self) -> None:
        """A damaged file is left as it is, for its owner to mend."""
        if not self._settings_fault:
            try:
                write_settings(self.settings_path, self.settings)
            except SettingsError as error:
                self._settings_fault = str(error)
                self.notify(str(error), title="Settings", severity="warning")

    def call_attention(self) -> None:
        if self.settings.bell:
            self.bell()

    def close_page(self, page: Page) -> None:
        while page in self.screen_stack:
            self.pop_screen()
        if len(self.screen_stack) == 1:
            self.exit()

    def action_help(self) -> None:
        if isinstance(self.screen, Page):
            self.push_screen(Help(self.screen))

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        yield from key_commands(screen)
