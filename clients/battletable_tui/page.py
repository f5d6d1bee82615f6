"""What all pages have in common, and all dialogs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.worker import Worker

from battletable_tui.base_app import BaseApp
from battletable_tui.closable import ClosableScreen
from battletable_tui.key_reasons import KeyReasons
from battletable_tui.look.text import as_content, clip

ResultT = TypeVar("ResultT")


class Page(KeyReasons, ClosableScreen[None]):
    """A whole screen. It composes a `KeyBar`, and mostly a `TitleBar`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "app.help", "Help", tooltip="Show the keys and the rules"),
    ]

    if TYPE_CHECKING:

        @property
        def app(self) -> BaseApp: ...  # type: ignore[override]

    def __init__(self) -> None:
        super().__init__()
        self.flow: Worker[None] | None = None

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        """What `?` shows besides the keys: headings and their text."""
        return ()

    def lists_key(self, binding: Binding) -> bool:
        """Whether `?` lists a key. Mostly it lists even those that do not apply just now."""
        return True

    def show_fault(self, fault: str | Content) -> None:
        self.notify(as_content(fault).plain, severity="warning")

    def on_key(self, event: events.Key) -> None:
        active = self.active_bindings.get(event.key)
        if active is None or active.binding.action in ("scroll_left", "scroll_right"):
            self.explain_key(event.key)

    def explain_key(self, key: str) -> None:
        for node in (self, self.focused):
            if isinstance(node, KeyReasons):
                for binding, reason in node.reasons_against(key):
                    if self.lists_key(binding):
                        return self.show_fault(reason)
        return None


class InnerPage(Page):
    """A page that one comes back from."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back", tooltip="Go back"),
        Binding("q", "back", show=False),
    ]

    def action_back(self) -> None:
        self.close()


class Dialog(ClosableScreen[ResultT], ModalScreen[ResultT]):
    """A box over a page. Escape, or a click outside, dismisses it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Close")]

    answer: ResultT | None = None

    def action_cancel(self) -> None:
        self.finish(None)

    def finish(self, result: ResultT | None) -> None:
        if self.app.screen is self:  # a second key may arrive before the box is gone
            self.answer = result
            self.dismiss(result)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and event.chain == 1:  # not the double click that opened it
            self.action_cancel()


class TitleBar(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "TitleBar { dock: top; height: 1; background: $panel; text-wrap: nowrap; }"

    def __init__(self, heading: str = "", note: str | Content = "") -> None:
        super().__init__()
        self._heading = heading
        self._note = as_content(note)

    def show(self, heading: str, note: str | Content = "") -> None:
        self._heading, self._note = heading, as_content(note)
        self.refresh()

    def render(self) -> Content:
        note = clip(self._note, self.size.width // 2).stylize_before("$muted")
        room = self.size.width - note.cell_length - 2
        left = Content.assemble((" Battle Table", "bold $primary"))
        if self._heading:
            left = Content.assemble(left, (" › ", "$muted"), as_content(self._heading))
        left = clip(left, room)
        return Content.assemble(left, " " * (room + 1 - left.cell_length), note)
