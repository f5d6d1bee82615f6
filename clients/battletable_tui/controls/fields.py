"""A form of one-row fields. Up and down move between them, left and right change a choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from battletable_games.look_alikes import as_meant
from battletable_tui.look.canvas import clickable, target_of
from battletable_tui.look.text import clip, fit, plain

ValueT = TypeVar("ValueT")

LABEL_WIDTH = 13
YES_NO = (("no", False), ("yes", True))


class ChoiceField(Widget, Generic[ValueT], can_focus=True):
    """One of a few values: `Level   ◄ normal ►`."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "ChoiceField { height: 1; text-wrap: nowrap; pointer: pointer; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)", "Change", key_display="←→", tooltip="Change the setting"),
        Binding("left", "step(-1)", show=False),
        Binding("space", "step(1)", show=False),
    ]

    @dataclass
    class Changed(Message):
        choice: "ChoiceField[Any]"

        @property
        def control(self) -> Widget:
            return self.choice

    def __init__(
        self,
        label: str,
        options: Sequence[tuple[str, ValueT]],
        value: ValueT | None = None,
        *,
        id: str | None = None,
        note: str = "",
    ) -> None:
        super().__init__(id=id)
        self.label = label
        self.note = note
        self.offer(options, value)

    @property
    def value(self) -> ValueT:
        return self._options[self._index][1]

    def offer(self, options: Sequence[tuple[str, ValueT]], value: ValueT | None) -> None:
        """Show `value` if it is among the options, or else the first. Posts no message."""
        self._options = options
        self._index = next((n for n, (_, each) in enumerate(options) if each == value), 0)
        self.refresh()

    def choose(self, value: ValueT, label: str = "") -> None:
        """Show this value. If it is not among the options, it joins them under `label`."""
        known = any(each == value for _, each in self._options)
        self.offer(self._options if known else [*self._options, (label, value)], value)

    def action_step(self, step: int) -> None:
        self._index = (self._index + step) % len(self._options)
        self.refresh()
        self.post_message(self.Changed(self))

    def on_click(self, event: events.Click) -> None:
        if (target := target_of(event)) is not None:
            self.action_step(int(target[2]))

    def render(self) -> Content:
        text = clip(f" {self._options[self._index][0]} ", self.size.width - LABEL_WIDTH - 2)
        arrow = "bold $primary" if self.has_focus else "$faint"
        back, forth = ("step", self.label, -1), ("step", self.label, 1)
        return Content.assemble(
            fit(self.label, LABEL_WIDTH).stylize("bold" if self.has_focus else "$muted"),
            clickable(plain("◄", arrow), back),
            clickable(text.stylize("bold reverse $primary") if self.has_focus else text, forth),
            clickable(plain("►", arrow), forth),
        )


class TextField(HorizontalGroup):
    DEFAULT_CSS = """
    TextField {
        .label { width: auto; color: $muted; }
        .sign { width: 2; color: $faint; }
        Input { width: 1fr; }
        &:focus-within .label { color: $foreground; text-style: bold; }
        &:focus-within .sign { color: $primary; text-style: bold; }
    }
    """

    def __init__(
        self,
        label: str,
        value: str = "",
        *,
        id: str,
        longest: int,
        example: str = "",
        note: str = "",
        secret: bool = False,
    ) -> None:
        super().__init__(id=id)
        self.note = note
        self._label = label
        self.input = Input(
            placeholder=example,
            password=secret,
            max_length=longest,
            compact=True,
        )
        self._first_value = value

    @property
    def value(self) -> str:
        return as_meant(self.input.value)

    def compose(self) -> ComposeResult:
        yield Static(fit(self._label, LABEL_WIDTH), classes="label")
        yield Static(plain("›"), classes="sign")
        yield self.input

    def on_mount(self) -> None:
        self.input.value = self._first_value
        self.input.cursor_position = len(self._first_value)

    def on_click(self) -> None:
        self.input.focus()


class Form(VerticalGroup):
    """Shows the focused field's note, or a fault, in its `Note`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Move", key_display="↑↓", tooltip="Go to another field"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        fields = (
            n for n in event.widget.ancestors_with_self if isinstance(n, ChoiceField | TextField)
        )
        if (field := next(fields, None)) is not None:
            for note in self.query(Note):
                note.update(plain(field.note))


class Note(Static):
    DEFAULT_CSS = "Note { height: 2; color: $muted; }"

    def show_fault(self, fault: str) -> None:
        self.update(plain(f"✗ {fault}", "bold $error"))
