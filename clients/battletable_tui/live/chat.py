"""A table's chat: its lines, and the line that one types in."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Input

from battletable.v1.table_pb2 import ChatLine
from battletable_client.errors import ClientError
from battletable_client.table_client import TableClient
from battletable_tui.look.text import clip, plain

_LONGEST_LINE = 200


def chat_line(line: ChatLine) -> Content:
    name = Content.assemble(clip(line.name, 16), ": ").stylize("bold $secondary")
    return name + plain(line.text, "$secondary")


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

    class Done(Message):
        pass

    def __init__(self, client: TableClient) -> None:
        hint = "Say something. Enter sends it, and Escape goes back."
        super().__init__(placeholder=hint, max_length=_LONGEST_LINE, compact=True)
        self.select_on_focus = False
        self._client = client

    def open(self) -> None:
        self.display = True
        self.focus()

    def action_done(self) -> None:
        self.post_message(self.Done())

    def on_blur(self) -> None:
        if self.app.app_focus and self.screen.is_active:
            self.display = False

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.value = ""
        self.action_done()
        if event.value.strip():
            self.run_worker(self._say(event.value.strip()))

    async def _say(self, text: str) -> None:
        try:
            await self._client.say(text)
        except ClientError as error:
            self.value = self.value or text
            self.notify(str(error), title="Not sent", severity="error")
