"""The table screen of a game on a server: pauses, cover, outages, leaving, and the game's end."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from battletable.v1.table_pb2 import ChatLine
from battletable_client.errors import ClientError
from battletable_games.scene import AnyScene, LogEntry
from battletable_tui.dialogs import Question
from battletable_tui.flows import ask, run_flow, waiting
from battletable_tui.live.chat import chat_line
from battletable_tui.live.details import request_words, table_details, table_name
from battletable_tui.live.ending import Ending, result_line
from battletable_tui.live.notes import pause_words
from battletable_tui.live.session_page import SESSION_KEYS, SessionPage
from battletable_tui.live.table_session import TIME_RAN_OUT, TableSession
from battletable_tui.look.text import plain
from battletable_tui.page import TitleBar
from battletable_tui.table.log import Ticker
from battletable_tui.table.screen import TICKER_LINES, TableScreen

#: The server asks for no more than one sign of life in this time.
_SIGN_OF_LIFE_SECONDS = 20


class LiveTableScreen(TableScreen, SessionPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "reclaim", "Take seat back", tooltip="Take your seat back from a bot"),
        Binding("r", "rematch", "Rematch", priority=True, tooltip="After the game: play again"),
        Binding("v", "review", "Review", priority=True, tooltip="After the game: go through it"),
        Binding("u", "take_back", "Take back", tooltip="Alone with bots: undo your last move"),
        *SESSION_KEYS,
        Binding("w", "pause", "Pause", tooltip="Pause the game for everybody, or go on"),
        Binding("w", "resume", "Go on", tooltip="Pause the game for everybody, or go on"),
    ]

    def __init__(self, session: TableSession) -> None:
        self.session = session
        super().__init__(session, table_name(session.table, session.server.private))
        self._chat = Ticker("Chat", id="chat")
        self._ending: Ending | None = None
        self._was_paused = session.table.paused
        self._lines_logged = 0
        self._next_sign_of_life = 0.0

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.chat_input

    def on_mount(self) -> None:
        self.query_one("#aside").mount(self._chat)

    async def show(self, scene: AnyScene) -> None:
        before = self.scene
        await super().show(scene)
        self.chat_input.returns_to = self.board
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
        chat_is_apart = most and self.has_class("-wide")
        first = len(self.scene.history if self.scene else ()) - len(lines)
        for said in reversed(self.session.chat):
            if said.after >= first and (said.line.notice or not chat_is_apart):
                lines.insert(said.after - first, chat_line(said.line))
        return lines

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        details = table_details(self.session.table, solo=self.session.server.private)
        return [*super().help_sections(), ("This table", details)]

    def input_began(self) -> None:
        super().input_began()
        due = self._awaits_any_key or time.monotonic() > self._next_sign_of_life
        if due and self.session.own_seat is not None and self.session.is_playing:
            self.action_reclaim()

    def explain_key(self, key: str) -> None:
        if not self._awaits_any_key:
            super().explain_key(key)

    def why_not(self, action: str) -> str:
        session = self.session
        match action:
            case "reclaim" if not self._is_covered:
                return "No bot is playing for you."
            case "rematch" | "review" if self._ending is None:
                return "That is for after the game."
            case "rematch" if not session.is_host or session.fault:
                return str(session.fault or "Only the host can call a rematch.")
            case "review" if session.record is None:
                return "The game's record has not come."
            case "pause" | "resume" if session.own_seat is None or not session.is_playing:
                return "Only a player can pause, while the game is on."
            case "pause" if session.table.paused:
                return "The game is paused."
            case "pause" if session.server.private:
                return "The bots wait for you as long as you like."
            case "resume" if not session.table.paused:
                return "The game is not paused."
            case "take_back" if not (
                session.is_playing and session.own_seat and session.table.take_backs
            ):
                return "A move can be taken back only in a game that you play alone with bots."
            case "skip_wait" if not session.is_alone:
                return "Only somebody who is alone with bots can skip the wait."
        return super().why_not(action)

    # News

    @property
    def _is_covered(self) -> bool:
        seat = self.session.own_seat
        return seat is not None and seat.covered and not self.session.is_over

    @property
    def _awaits_any_key(self) -> bool:
        table = self.session.table
        return self._is_covered or (table.paused and not table.paused_by)

    def what_is_next(self) -> str:
        session = self.session
        if session.client.rematch is not None:
            return "A rematch is gathering."
        gone = session.has_ended and (session.left or not session.is_over)
        return "You are no longer at the table." if gone else ""

    def show_news(self, fresh_lines: list[ChatLine]) -> None:
        session, table = self.session, self.session.table
        watchers = f"{table.spectators} watching" if table.spectators else ""
        marks = filter(None, ("practice" * table.practice, watchers))
        self.query_one(TitleBar).show(self.heading, ", ".join(marks))
        self.show_notice(self._notice())
        said = [chat_line(line) for line, _ in session.chat if not line.notice]
        self._chat.set_class(not session.server.private, "-wanted")
        self._chat.show(said[-TICKER_LINES:])
        if len(session.chat) != self._lines_logged:
            self._lines_logged = len(session.chat)
            self.show_log()
        for line in fresh_lines[-2:]:
            if not (line.notice or self.has_class("-wide")):
                self.notify(chat_line(line).plain)
        if table.paused != self._was_paused:
            self._was_paused = table.paused
            self.app.call_attention()
        if self._ending is not None:
            self._ending.refresh(layout=True)

    def _tell_what_was_missed(self, before: AnyScene, scene: AnyScene) -> None:
        if LogEntry(None, TIME_RAN_OUT) in scene.history[len(before.history) :]:
            self.notify(TIME_RAN_OUT, severity="warning")
        seat = scene.seat
        if seat is not None and before.seats[seat].covered and not scene.seats[seat].covered:
            self.notify("You have your seat back. The log (l) shows what the bot did for you.")

    def _notice(self) -> str | Content | None:
        session, scene = self.session, self.scene
        if scene is not None and scene.winners is not None:
            line = result_line(scene, session.client.update.result)
            return plain(line, "$success" if scene.seat in scene.winners else "")
        if session.trouble:
            return session.trouble
        if session.requests and not (scene and scene.prompt):
            return f"{request_words(session.table, session.requests[0])} Press g."
        if session.table.paused:
            return pause_words(session.table, seated=session.own_seat is not None)
        if self._is_covered:
            return "A bot is playing for you. Press any key to take your seat back."
        return None

    # Keys

    def action_reclaim(self) -> None:
        async def reclaim() -> None:
            with suppress(ClientError):  # the notice stays, and the next key tries again
                await self.session.client.reclaim()

        self._next_sign_of_life = time.monotonic() + _SIGN_OF_LIFE_SECONDS
        self.run_worker(reclaim, group="reclaim", exclusive=True)

    def action_pause(self) -> None:
        run_flow(self, self.session.client.pause())

    def action_resume(self) -> None:
        run_flow(self, self.session.client.resume())

    def action_take_back(self) -> None:
        async def take_back() -> None:
            if not self.session.table.practice:
                text = "The game is then marked as practice, and counts in no standings."
                question = Question("Take your move back?", text, yes="Take it back", no="No")
                if await ask(self.app, question) != "yes":
                    return
            await self.session.client.take_back()

        run_flow(self, take_back())

    def action_review(self) -> None:
        if self.session.record is not None:
            self.review(self.session.record, self.session.client.seat)

    def action_rematch(self) -> None:
        run_flow(self, self.session.client.start_rematch(gather=not self.session.server.private))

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
