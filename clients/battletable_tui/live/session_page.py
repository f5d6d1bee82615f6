"""What the waiting room and the table share: the chat, the commands, and giving way to the next."""

import time

from textual import on
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Input

from battletable.v1.table_pb2 import ChatLine
from battletable_games.records.record import Record
from battletable_tui.flows import run_flow
from battletable_tui.live import commands
from battletable_tui.live.chat import ChatInput
from battletable_tui.live.details import request_words
from battletable_tui.live.table_session import ChatDraft, TableSession
from battletable_tui.page import Page

#: A page puts these among its own keys, where it wants them in the footer.
SESSION_KEYS = (
    Binding("t", "talk", "Talk", priority=True, tooltip="Say something to the table"),
    Binding("g", "manage", "Manage", tooltip="Seats, another device, the host's commands"),
)


class SessionPage(Page):
    """A subclass sets `session` before anything else, and composes `chat_input`."""

    session: TableSession

    class Changed(Message):
        pass

    class TypingTaken(Message):
        """Follows the last key that went to the chat line."""

    def __init__(self) -> None:
        super().__init__()
        self.chat_input = ChatInput(self.session)
        #: The user is in a review, which nothing at the table interrupts.
        self.reviewing = False
        self._giving_way = False
        self._lines_heard = len(self.session.chat)
        self._requests_heard: set[int] = set()
        # Old lines are sent again just after joining, and are no news.
        self._caught_up_at = time.monotonic() + 1

    def on_mount(self) -> None:
        draft = self.session.draft
        self.chat_input.value, self.chat_input.cursor_position = draft.text, draft.cursor
        if draft.is_open:
            self.chat_input.open()
        self.app.call_later(self.app.release_keys)
        self.session.changed = lambda: self.post_message(self.Changed())
        self.session.changed()

    # For a page to fill in

    def what_is_next(self) -> str:
        """Says what has begun elsewhere, once this page has had its turn."""
        return ""

    def show_news(self, fresh_lines: list[ChatLine]) -> None:
        """`fresh_lines` are what others have just said, and the table's own notices."""

    # News

    @on(Changed)
    def _take_news(self) -> None:
        session = self.session
        if news := self.what_is_next():
            self._give_way(news)
            return
        unheard, self._lines_heard = session.chat[self._lines_heard :], len(session.chat)
        caught_up = time.monotonic() > self._caught_up_at
        self.show_news([line for line, _ in unheard if caught_up and not session.is_own(line)])
        for request in session.requests:
            if request.id not in self._requests_heard:
                self._requests_heard.add(request.id)
                self.notify(f"{request_words(session.table, request)} Press g.", timeout=15)
                self.app.call_attention()
        self.refresh_bindings()

    def _give_way(self, news: str) -> None:
        if self._giving_way:
            return
        self._giving_way = True
        if self.reviewing:
            self.notify(f"{news} Leave the review when you are ready.", timeout=15)
            self.app.call_attention()
        else:
            self.app.call_later(self._stop_typing)

    def _stop_typing(self) -> None:
        """Keys from now on wait for the next page. Earlier ones are still on their way."""
        if not self.closed.is_set():
            self.app.hold_keys()
            self.chat_input.post_message(self.TypingTaken())

    @on(TypingTaken)
    def _close_after_typing(self) -> None:
        def close() -> None:
            line, typing = self.chat_input, isinstance(self.app.focused, Input)
            self.session.draft = ChatDraft(line.value, line.cursor_position, typing)
            self.close()

        self.app.call_later(close)

    # Keys

    def why_not(self, action: str) -> str:
        session = self.session
        if action == "talk" and session.server.private:
            return "There are only bots here."
        if action == "talk" and session.own_seat is None and not session.table.spectators_talk:
            return "Spectators can talk once the host allows it."
        if action == "manage" and not commands.on_offer(session):
            return "There is nothing for you to manage now."
        return super().why_not(action)

    def action_talk(self) -> None:
        self.chat_input.open()

    def action_manage(self) -> None:
        run_flow(self, commands.choose_and_run(self.app, self.session))

    def review(self, record: Record, seat: int | None) -> None:
        from battletable_tui.review.replay import ReplayScreen
        from battletable_tui.review.screen import ReviewScreen

        async def visit() -> None:
            self.reviewing = True
            await self.app.visit(
                ReplayScreen(record) if seat is None else ReviewScreen(record, seat)
            )
            self.reviewing = self._giving_way = False
            self.session.changed()

        run_flow(self, visit())
