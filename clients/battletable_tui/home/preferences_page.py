"""The settings, each of which takes effect and is saved as it is changed."""

from textual import on
from textual.app import ComposeResult
from textual.widgets import Input, Static

from battletable_tui.controls.fields import YES_NO, ChoiceField, Form, Note, TextField
from battletable_tui.dialogs import Box
from battletable_tui.key_bar import KeyBar
from battletable_tui.look.text import plain
from battletable_tui.look.themes import THEMES
from battletable_tui.page import InnerPage, TitleBar
from battletable_tui.preferences import LONGEST_NAME


class PreferencesPage(InnerPage):
    DEFAULT_CLASSES = "centred"

    def compose(self) -> ComposeResult:
        app = self.app
        yield TitleBar("Settings")
        with Form(), Box("Settings"):
            yield TextField(
                "Name",
                app.chosen_name,
                id="name",
                longest=LONGEST_NAME,
                example=app.player_name,
                note="What the others at a table call you.",
            )
            yield ChoiceField("Theme", [(name, name) for name in THEMES], app.theme, id="theme")
            yield ChoiceField(
                "ASCII only",
                YES_NO,
                app.ascii_only,
                id="ascii",
                note="For a terminal or a font that cannot draw lines and arrows.",
            )
            yield ChoiceField(
                "Bell",
                YES_NO,
                app.preferences.bell,
                id="bell",
                note="Rings at your turn, at a Peng, and at news in a waiting room.",
            )
            yield Note()
            if app.preferences_fault:
                yield Static(plain(f"Changes are not saved. {app.preferences_fault}", "$warning"))
        yield KeyBar()

    @on(Input.Changed)
    def _rename(self, event: Input.Changed) -> None:
        if event.value.strip() != self.app.chosen_name:
            self.app.choose_name(event.value)

    @on(Input.Submitted)
    def _move_on(self) -> None:
        self.focus_next()

    @on(ChoiceField.Changed)
    def _change(self, event: ChoiceField.Changed) -> None:
        match event.choice.id:
            case "theme":
                self.app.choose_theme(event.choice.value)
            case "ascii":
                self.app.choose_ascii(event.choice.value)
            case "bell":
                self.app.choose_bell(event.choice.value)
