"""Small boxes that tell or ask one thing."""

from typing import ClassVar

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Input, Static

from battletable_games.look_alikes import as_meant
from battletable_tui.look.text import as_content, plain
from battletable_tui.page import Dialog

#: Columns that brackets, frames, padding and margins take.
_AROUND_A_LABEL, _AROUND_A_BOX = 8, 6


class Box(VerticalGroup):
    """A framed group with a heading."""

    def __init__(self, heading: str, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.border_title = plain(heading)


class Buttons(HorizontalGroup):
    """A row of buttons, given as `id=label`. The first is the usual one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Move", key_display="↑↓", tooltip="Go to another field"),
        Binding("right", "app.focus_next", show=False),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("space", "press", show=False),
    ]

    def __init__(self, **labels: str) -> None:
        super().__init__(*(flat_button(label, name) for name, label in labels.items()))

    def action_press(self) -> None:
        if isinstance(self.app.focused, Button):
            self.app.focused.press()


def flat_button(label: str, name: str) -> Button:
    """The brackets show that it is a button where there is no colour."""
    button = Button(plain(f"[ {label} ]"), id=name, compact=True)
    button.active_effect_duration = 0
    return button


class Explanation(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,q,i", "cancel", show=False)]

    def __init__(self, heading: str, body: str | Content) -> None:
        super().__init__()
        self._heading = heading
        self._body = as_content(body)

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            with VerticalScroll(classes="reading"):
                yield Static(self._body)
            yield Buttons(close="Close")

    def on_button_pressed(self) -> None:
        self.finish(None)


class Question(Dialog[str]):
    """Dismissed with the id of the chosen button."""

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
    ]

    def __init__(self, heading: str, body: str | Content, **answers: str) -> None:
        super().__init__()
        self._heading = heading
        self._body = as_content(body)
        self._answers = answers

    def compose(self) -> ComposeResult:
        with Box(self._heading) as box:
            row = sum(cell_len(label) + _AROUND_A_LABEL for label in self._answers.values())
            box.styles.min_width = row + _AROUND_A_BOX
            with VerticalScroll(classes="reading", can_focus=False):
                yield Static(self._body)
            yield Buttons(**self._answers)

    def action_turn_page(self, pages: int) -> None:
        text = self.query_one(VerticalScroll)
        text.scroll_relative(y=pages * text.size.height, animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.finish(event.button.id)


class BusyDialog(Dialog[None]):
    """Says what the app is busy with. Dismissing it gives that up."""

    AUTO_FOCUS = ""  # the key that started the wait may still be down

    def __init__(self, doing: str) -> None:
        super().__init__()
        self._doing = doing

    def compose(self) -> ComposeResult:
        with Box("One moment"):
            yield Static(plain(f"{self._doing}…"))
            yield Buttons(cancel="Cancel")

    def on_button_pressed(self) -> None:
        self.finish(None)


class TextQuestion(Dialog[str]):
    """Dismissed with the text, which is not empty."""

    def __init__(
        self, heading: str, body: str, value: str = "", *, longest: int = 300, secret: bool = False
    ) -> None:
        super().__init__()
        self._value = value
        self._longest = longest
        self._heading = heading
        self._body = body
        self._secret = secret

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            yield Static(plain(self._body))
            yield Input(self._value, password=self._secret, max_length=self._longest)
            yield Buttons(ok="OK", cancel="Cancel")

    @on(Input.Submitted)
    @on(Button.Pressed, "#ok")
    def _accept(self) -> None:
        if text := as_meant(self.query_one(Input).value):
            self.finish(text)

    @on(Button.Pressed, "#cancel")
    def _cancel(self) -> None:
        self.finish(None)
