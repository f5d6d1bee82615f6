"""The table screen of a game on a server: chat, cover, outages, leaving, and the game's end."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from battletable.v1.lobby_service_pb2 import StartRematchRequest
from battletable_client.errors import ClientError
from battletable_games.scene import AnyScene, LogEntry
from battletable_tui.dialogs import Question
from battletable_tui.flows import ask, run_flow, waiting
from battletable_tui.live.chat import ChatInput, chat_line
from battletable_tui.live.details import table_details, table_name
from battletable_tui.live.ending import Ending, result_line
from battletable_tui.live.table_session import TIME_RAN_OUT, TableSession
from battletable_tui.look.text import plain
from battletable_tui.page import TitleBar
from battletable_tui.table.log import Ticker
from battletable_tui.table.screen import TICKER_LINES, TableScreen


class LiveTableScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "reclaim", "Take seat back", tooltip="Take your seat back from a bot"),
        Binding("r", "rematch", "Rematch", priority=True, tooltip="After the game: play again"),
        Binding("v", "review", "Review", priority=True, tooltip="After the game: go through it"),
        Binding("t", "talk", "Talk", tooltip="Say something to the table"),
    ]

    class Changed(Message):
        pass

    def __init__(self, session: TableSession) -> None:
        super().__init__(session, table_name(session.table, session.server.private))
        self.session = session
        self._chat_input = ChatInput(session.client)
        self._chat = Ticker("Chat", id="chat")
        self._lines_heard = len(session.chat)
        # Old lines are sent again just after joining, and deserve no toast.
        self._caught_up_at = time.monotonic() + 1
        self._ending: Ending | None = None

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._chat_input

    def on_mount(self) -> None:
        self.query_one("#aside").mount(self._chat)
        self.session.changed = lambda: self.post_message(self.Changed())
        self.post_message(self.Changed())

    async def show(self, scene: AnyScene) -> None:
        before = self.scene
        await super().show(scene)
        if before is not None:
            self._tell_what_was_missed(before, scene)
        if scene.winners is not None and self._ending is None:
            self._ending = Ending(self.session)
            self.app.call_attention()
            if self.app.held_keys is not None:
                self.app.held_keys.prompt_appeared()
            await self.show_panel(self._ending)
        self.post_message(self.Changed())

    def log_lines(self, most: int | None = None) -> list[Content]:
        lines = super().log_lines(most)
        if most and self.has_class("-wide"):  # the chat has a box of its own
            return lines
        first = len(self.scene.history if self.scene else ()) - len(lines)
        for said in reversed(self.session.chat):
            if said.after >= first:
                lines.insert(said.after - first, chat_line(said.line))
        return lines

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        details = table_details(self.session.table, solo=self.session.server.private)
        return [*super().help_sections(), ("This table", details)]

    def input_began(self) -> None:
        super().input_began()
        if self._is_covered:
            self.action_reclaim()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        session, typing = self.session, self.focused is self._chat_input
        match action:
            case "reclaim":
                return self._is_covered
            case "rematch":
                return bool(self._ending) and session.is_host and not (session.fault or typing)
            case "review":
                return session.record is not None and not typing
            case "talk":
                return session.own_seat is not None and not session.server.private
            case "skip_wait" if not session.is_alone:
                return False
        return super().check_action(action, parameters)

    # News

    @property
    def _is_covered(self) -> bool:
        seat = self.session.own_seat
        return seat is not None and seat.covered and not self.session.is_over

    @on(Changed)
    def _take_news(self) -> None:
        session = self.session
        if session.client.rematch is not None or (
            session.fault is not None and not session.is_over
        ):
            self.close()
            return
        watchers = session.table.spectators
        self.query_one(TitleBar).show(self.heading, f"{watchers} watching" if watchers else "")
        self.show_notice(self._notice())
        self._show_chat()
        if self._ending is not None:
            self._ending.refresh(layout=True)
        self.refresh_bindings()

    def _tell_what_was_missed(self, before: AnyScene, scene: AnyScene) -> None:
        if LogEntry(None, TIME_RAN_OUT) in scene.history[len(before.history) :]:
            self.notify(TIME_RAN_OUT, severity="warning")
        seat = scene.seat
        if seat is not None and before.seats[seat].covered and not scene.seats[seat].covered:
            self.notify("You have your seat back. The log (l) shows what the bot did for you.")

    def _notice(self) -> str | Content | None:
        if self.scene is not None and self.scene.winners is not None:
            won = self.scene.seat in self.scene.winners
            return plain(result_line(self.scene), "$success" if won else "")
        if self.session.outage:
            return self.session.outage
        if self._is_covered:
            return "A bot is playing for you. Press any key to take your seat back."
        return None

    def _show_chat(self) -> None:
        chat = self.session.chat
        self._chat.set_class(not self.session.server.private, "-wanted")
        self._chat.show([chat_line(said.line) for said in chat[-TICKER_LINES:]])
        unheard, self._lines_heard = chat[self._lines_heard :], len(chat)
        if unheard:
            self.show_log()
        if self.has_class("-wide") or time.monotonic() < self._caught_up_at:
            return
        for line, _ in unheard[-2:]:
            if line.seat != self.session.client.seat:
                self.notify(chat_line(line).plain)

    # Keys

    def action_talk(self) -> None:
        self._chat_input.open()

    @on(ChatInput.Done)
    def _back_to_board(self) -> None:
        self.set_focus(self.board)

    def action_reclaim(self) -> None:
        async def reclaim() -> None:
            with suppress(ClientError):  # the notice stays, and the next key tries again
                await self.session.client.reclaim()

        self.run_worker(reclaim(), group="reclaim", exclusive=True)

    def action_review(self) -> None:
        from battletable_tui.review.replay import ReplayScreen
        from battletable_tui.review.screen import ReviewScreen

        if (record := self.session.record) is not None:
            seat = self.session.client.seat
            page = ReplayScreen(record) if seat is None else ReviewScreen(record, seat)
            self.app.push_screen(page)

    def action_rematch(self) -> None:
        client = self.session.client
        run_flow(self, client.call(client.connection.lobby.StartRematch, StartRematchRequest()))

    def action_leave(self) -> None:
        run_flow(self, self._leave())

    async def _leave(self) -> None:
        session = self.session
        if session.own_seat is None:
            pass
        elif session.is_over:
            with suppress(ClientError):  # leaving only hands on the host's role
                await waiting(self.app, "Leaving", session.leave())
        elif (answer := await ask(self.app, _leaving_question(session))) == "stay":
            return
        elif answer == "give_up":
            await waiting(self.app, "Leaving", session.leave())
        self.close()


def _leaving_question(session: TableSession) -> Question:
    if session.is_alone:
        text = "A saved game waits for you, under Continue on the home screen. "
        text += "One that you abandon is gone for good."
        keep, give_up = "Save and leave", "Abandon it"
    else:
        text = "If you step away, a bot plays for you until you come back. "
        text += "A seat that you give up is the bot's for good."
        keep, give_up = "Step away", "Give up my seat"
    return Question("Leave the table?", text, keep=keep, give_up=give_up, stay="Stay")
