"""A table's chat: its lines, and the line that one types in."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from battletable.v1.table_pb2 import ChatLine
from battletable_client.errors import ClientError
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import clip, plain

_LONGEST_LINE = 200


def chat_line(line: ChatLine) -> Content:
    if line.notice:
        return plain(f"• {line.text}", "$warning")
    # A spectator's name ends by saying so, and that must not be cut off.
    name = plain(line.name) if line.spectator else clip(line.name, 16)
    return (name + ": ").stylize("bold $secondary") + plain(line.text, "$secondary")


class ChatInput(Input):
    """Covers the footer while it has the focus. A line that is refused is not lost."""

    DEFAULT_CSS = """
    ChatInput {
        display: none;
        dock: bottom;
        layer: above;
        width: 100%;
        background: $secondary 25%;
        &:focus { background: $secondary 25%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "done", show=False)]

    def __init__(self, session: TableSession) -> None:
        hint = "Say something. Enter sends it, and Escape goes back."
        super().__init__(placeholder=hint, max_length=_LONGEST_LINE, compact=True)
        self.select_on_focus = False
        #: What has the focus when this has not.
        self.returns_to: Widget | None = None
        self._session = session

    def open(self) -> None:
        """At once, so that the very next key is text."""
        self.display = True
        self.screen.set_focus(self)

    def action_done(self) -> None:
        self.screen.set_focus(self.returns_to)

    def on_blur(self) -> None:
        if self.screen.focused is not self and self.app.app_focus and self.screen.is_active:
            self.display = False

    async def action_submit(self) -> None:
        text, self.value = self.value.strip(), ""
        self.action_done()
        if text:
            self.app.run_worker(self._say(text))  # it may outlast the page

    async def _say(self, text: str) -> None:
        try:
            await self._session.client.say(text, self.app.player_name)  # type: ignore[attr-defined]
        except ClientError as error:
            if self.is_attached:
                self.value = self.value or text
            self.app.notify(str(error), title="Not sent", severity="error")
