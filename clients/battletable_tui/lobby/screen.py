"""A server's lobby: its tables as they come and go, and all about the one under the cursor."""

from contextlib import aclosing, suppress
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from battletable.v1.lobby_service_pb2 import GetStatusRequest
from battletable.v1.table_pb2 import Table
from battletable_client.errors import ClientError
from battletable_client.lobby import watch_tables
from battletable_client.retrying import Reconnected, Reconnecting
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box, Question, TextQuestion
from battletable_tui.flows import ask, run_flow
from battletable_tui.key_bar import KeyBar
from battletable_tui.live.details import table_name, table_row, table_sheet
from battletable_tui.live.notes import outage_words
from battletable_tui.live.server_session import ServerSession
from battletable_tui.lobby import entering
from battletable_tui.lobby.finished_games import show_finished_games
from battletable_tui.lobby.standings import show_standings
from battletable_tui.look.text import as_content, plain
from battletable_tui.page import InnerPage, TitleBar
from battletable_tui.table.prompt_line import PromptLine

_STATUS_SECONDS = 10
_WHY_NOT = {
    "sit": "That table has no free seat. Press a to ask for one.",
    "resume": "You have no seat at that table.",
    "ask": "That table has a free seat. Press Enter to take it.",
    "watch": "",
}


class LobbyScreen(InnerPage):
    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = "LobbyScreen #room { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "sit", "Sit down", priority=True, tooltip="Take a seat at the table"),
        Binding(
            "c", "resume", "Back to my seat", False, tooltip="Take your seat at the table again"
        ),
        Binding("w", "watch", "Watch", False, tooltip="Watch the table"),
        Binding("n", "new_table", "New table", tooltip="Set a table"),
        Binding("s", "standings", "Standings", tooltip="See who has done well here"),
        Binding("r", "finished", "Finished games", tooltip="See their scores, and replay them"),
        Binding("a", "ask", "Ask for a seat", False, tooltip="Ask for a bot's seat, or your own"),
        Binding("i", "by_id", "Table by id", False, tooltip="Go to a private table by its id"),
        Binding("k", "code", "Seat code", False, tooltip="Take over a seat, with its code"),
    ]

    def __init__(self, server: ServerSession, table_id: str | None = None) -> None:
        super().__init__()
        self.server = server
        self._first_table_id = table_id
        self._tables = Menu(table_row, lambda table: table.id, look_first=True)
        self._outage = self._storage_fault = ""
        self._sheet = Static()
        self._sheet_box = Box("Table", classes="filling")

    def compose(self) -> ComposeResult:
        yield TitleBar(self.server.connection.server.name, f"You are {self.app.player_name}")
        with Horizontal(id="room"):
            with Box("Tables", classes="filling"):
                yield self._tables
                yield KeyButtons("new_table", "by_id")
                yield KeyButtons("code", "standings")
            with self._sheet_box:
                with VerticalScroll():
                    yield self._sheet
                yield KeyButtons("resume")
                yield KeyButtons("sit", "ask", "watch")
        yield PromptLine()
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_outage("")
        self.run_worker(self._follow())
        self.set_interval(_STATUS_SECONDS, self._ask_for_status)
        if self._first_table_id:
            run_flow(self, entering.go_to_table(self.app, self.server, self._first_table_id))
        else:
            run_flow(self, entering.offer_empty_seat(self.app, self.server))

    def why_not(self, action: str) -> str:
        if action not in _WHY_NOT:
            return ""
        if (table := self._tables.current) is None:
            return "There is no table yet. Press n to set one."
        return "" if action in entering.ways_in(self.server, table) else _WHY_NOT[action]

    def input_began(self) -> None:
        self.query_one(PromptLine).clear_fault()

    def show_fault(self, fault: str | Content) -> None:
        self.query_one(PromptLine).show_fault(as_content(fault))

    def on_screen_resume(self) -> None:
        self.refresh_bindings()
        self._ask_for_status()

    def _ask_for_status(self) -> None:
        async def ask_server() -> None:
            connection = self.server.connection
            with suppress(ClientError):  # an outage shows through the list of tables
                status = await connection.call(connection.lobby.GetStatus, GetStatusRequest())
                self._storage_fault = status.storage_fault
                self._show_outage(self._outage)

        if self.is_active:
            self.run_worker(ask_server, group="status", exclusive=True)

    async def _follow(self) -> None:
        try:
            async with aclosing(watch_tables(self.server.connection)) as lists:
                async for news in lists:
                    match news:
                        case Reconnecting(cause):
                            self._show_outage(outage_words(cause))
                        case Reconnected():
                            self._show_outage("")
                        case _:
                            self._tables.show(news)
                            self._show_table()
        except ClientError as error:
            self._show_outage(f"The list is out of date. {error}")

    def _show_outage(self, outage: str) -> None:
        self._outage, line = outage, self.query_one(PromptLine)
        fault = self._storage_fault and f"The server cannot store games. {self._storage_fault}"
        invitation = plain(self.server.invitation, "bold $foreground")
        others = "".join(f", or {address}" for address in self.server.shared_addresses[1:3])
        line.show(Content.assemble("Friends get here with ", invitation, others), None)
        line.show_notice(plain(outage or fault) or None)

    @on(Menu.OptionHighlighted)
    def _show_table(self) -> None:
        table = self._tables.current
        self._sheet_box.border_title = plain(table_name(table) if table else "Table")
        nothing = plain("There is no table yet.\nPress n to set one, or wait for a friend's.")
        self._sheet.update(table_sheet(table) if table else nothing)
        self.refresh_bindings()

    @on(Menu.OptionSelected)
    def _choose(self) -> None:
        if (table := self._tables.current) is not None:
            self._enter(table, next(iter(entering.ways_in(self.server, table))))

    def action_sit(self) -> None:
        self._enter(self._tables.current, "sit")

    def action_resume(self) -> None:
        self._enter(self._tables.current, "resume")

    def action_watch(self) -> None:
        self._enter(self._tables.current, "watch")

    def action_ask(self) -> None:
        self._enter(self._tables.current, "ask")

    def action_code(self) -> None:
        run_flow(self, entering.use_code(self.app, self.server))

    def action_standings(self) -> None:
        run_flow(self, show_standings(self.app, self.server.connection))

    def action_finished(self) -> None:
        run_flow(self, show_finished_games(self.app, self.server.connection))

    def _enter(self, table: Table | None, way: str) -> None:
        if table is not None:
            run_flow(self, entering.enter(self.app, self.server, table, way))

    def action_new_table(self) -> None:
        from battletable_tui.lobby.new_table import set_table  # rules files are slow to import

        run_flow(self, set_table(self.app, self.server))

    def action_by_id(self) -> None:
        async def ask_and_go() -> None:
            question = TextQuestion("Table by id", "Its host can read you the table's id.")
            await entering.go_to_table(self.app, self.server, await ask(self.app, question))

        run_flow(self, ask_and_go())

    def action_back(self) -> None:
        async def leave() -> None:
            if warning := self.app.quit_warning:
                question = Question("Stop hosting?", warning, stay="Stay", stop="Stop the server")
                if await ask(self.app, question) != "stop":
                    return
            self.close()

        run_flow(self, leave())
