"""What every page may ask of the app. It knows no page, so that all of them can import it."""

import getpass
from contextlib import AsyncExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from battletable_client.folders import config_folder
from battletable_games.plain_text import clean_text
from battletable_tui.guarded_app import GuardedApp
from battletable_tui.launcher import Launcher
from battletable_tui.preferences import (
    LONGEST_NAME,
    Preferences,
    PreferencesError,
    read_preferences,
    write_preferences,
)

if TYPE_CHECKING:
    from battletable_ai.worker_pool import WorkerPool
    from battletable_games.records.record import Record


class BaseApp(GuardedApp):
    def __init__(
        self, launcher: Launcher, name: str | None, ascii_only: bool, discovery: bool
    ) -> None:
        self.preferences_path = config_folder() / "settings.toml"
        self.preferences_fault = ""
        try:
            self.preferences = read_preferences(self.preferences_path)
        except PreferencesError as error:
            self.preferences, self.preferences_fault = Preferences(), str(error)
        super().__init__(self.preferences.theme, ascii_only or self.preferences.ascii)
        self.launcher = launcher
        self.discovery = discovery
        #: Empty until the user has given one.
        self.chosen_name = name or self.preferences.name
        #: What quitting would do to others. Empty: nothing.
        self.quit_warning = ""
        #: Unwound as the app ends.
        self._closers = AsyncExitStack()
        self._closers.push_async_callback(launcher.stop)

    @property
    def player_name(self) -> str:
        return self.chosen_name or _login_name()

    @cached_property
    def search_pool(self) -> "WorkerPool":
        """For hints and reviews. Its workers end with the app."""
        from battletable_coach.searches import search_pool  # too slow for the first screen

        pool = search_pool()
        self._closers.push_async_callback(pool.close)
        return pool

    def on_mount(self) -> None:
        if self.preferences_fault:
            note = f"{self.preferences_fault} It is left as it is, and the defaults are used."
            self.notify(note, title="Settings", severity="warning", timeout=20)

    async def on_unmount(self) -> None:
        await self._closers.aclose()

    def first_offer_of_tutorial(self) -> bool:
        """True once in a user's life."""
        if self.preferences.tutorial_offered or self.preferences_fault:
            return False
        self.preferences.tutorial_offered = True
        self.save_preferences()
        return True

    async def practise(self, record: "Record", moment: int, seat: int, level: str) -> None:
        """Play on from a record. A review cannot do that itself, since tables open reviews."""
        raise NotImplementedError

    def call_attention(self) -> None:
        if self.preferences.bell:
            self.bell()

    # Preferences

    def save_preferences(self) -> None:
        """A damaged file is left as it is, for its owner to mend."""
        if not self.preferences_fault:
            try:
                write_preferences(self.preferences_path, self.preferences)
            except PreferencesError as error:
                self.preferences_fault = str(error)
                self.notify(str(error), title="Settings", severity="warning")

    def choose_name(self, name: str) -> None:
        self.chosen_name = self.preferences.name = clean_text(name, LONGEST_NAME).strip()
        self.save_preferences()

    def choose_theme(self, theme: str) -> None:
        self.theme = self.preferences.theme = theme
        self.save_preferences()

    def choose_ascii(self, wanted: bool) -> None:
        self.ascii_only = self.preferences.ascii = wanted
        self.save_preferences()

    def choose_bell(self, wanted: bool) -> None:
        self.preferences.bell = wanted
        self.save_preferences()
        self.call_attention()


def _login_name() -> str:
    try:
        return clean_text(getpass.getuser(), LONGEST_NAME).capitalize()
    except (OSError, KeyError, ImportError):  # an account with no name
        return "Player"
